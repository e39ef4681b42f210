"""The viewer's server. `consumers/test_chromium.py` has the page."""

import json
import threading
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

from benchmarks.exploring import exact, free_positions, rooms
from omnix_sdk.viewer import Server, Session

ROOM = next(rooms(1))
JSON = {"Content-Type": "application/json"}


@contextmanager
def serving(path, pipe):
    with Server(Session(path, lambda: pipe, {})) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def server(tmp_path_factory, nano):
    folder = tmp_path_factory.mktemp("room")
    exact(ROOM, 128).save(folder)
    with serving(folder, nano) as running:
        yield running


def ask(server, path, body=None, headers=()):
    connection = HTTPConnection(*server.server_address, timeout=30)
    connection.request("GET" if body is None else "POST", path, body, dict(headers))
    response = connection.getresponse()
    return response.status, response.read()


def finish(server, action, **body):
    assert ask(server, action, json.dumps(body), JSON)[0] == 202
    for _ in range(1200):
        if not (state := json.loads(ask(server, "/state")[1]))["job"]["running"]:
            return state
        time.sleep(0.05)
    pytest.fail("The job did not end.")


def test_it_listens_on_loopback_and_serves_its_own_files_only(server):
    assert server.server_address[0] == "127.0.0.1"
    for path in "/", "/three/build/three.core.js", "/maps/normal":
        assert ask(server, path)[0] == 200
    for path in "/../server.py", "/%2e%2e/server.py", "/maps/../rgb.png", "/three/", "/maps/x":
        assert ask(server, path)[0] == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "other.test"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_origins_are_refused(server, headers):
    assert ask(server, "/state", headers=headers)[0] == 403
    assert ask(server, "/reconstruct", "{}", JSON | headers)[0] == 403


def test_bad_requests_are_refused(server):
    assert ask(server, "/reconstruct", "{}", {"Content-Type": "text/plain"})[0] == 403
    for body in "{", "[1]", '{"position": "here"}', " " * 2000:
        assert ask(server, "/explore", body, JSON)[0] == 400


def test_it_builds_fills_and_survives_a_bad_position(server):
    assert finish(server, "/reconstruct")["origin"][1] == pytest.approx(ROOM.camera[1], abs=0.03)
    assert "inside or behind" in finish(server, "/explore", position=[0, -1, 0])["job"]["error"]
    assert finish(server, "/explore", position=free_positions(ROOM, 1)[0].tolist())["revision"] == 2
    assert b"guessed_1_surface" in ask(server, "/scene.glb")[1]
