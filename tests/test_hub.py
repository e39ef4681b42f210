"""Loading from the Hub, against a mock of it on the loopback interface."""

import hashlib
import json
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import numpy as np
import pytest
from huggingface_hub import constants

from omnix_sdk import OmniXError, Pipeline
from tests.conftest import PANORAMA, QUICK, omnix

BASE, ADAPTERS, COMMIT = "black-forest-labs/FLUX.1-dev", "KevinHuang/OmniX", "a" * 40


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(urlsplit(self.path).path).removeprefix("/api/models")
        repo, action, name = re.fullmatch(r"/([^/]+/[^/]+)/?(\w*)/?[^/]*/?(.*)", path).groups()
        folder = self.server.repos.get(repo)
        if folder is None:
            self.reply(401, b"", {"X-Error-Code": "RepoNotFound"})
        elif action == "tree":
            files = [file for file in folder.rglob("*") if file.is_file()]
            entries = [
                {
                    "type": "file",
                    "path": f.relative_to(folder).as_posix(),
                    "size": f.stat().st_size,
                    "oid": "0",
                }
                for f in files
            ]
            self.reply(200, json.dumps(entries).encode())
        elif action != "resolve" and not path.endswith("auth-check"):
            self.reply(200, json.dumps({"id": repo, "sha": COMMIT}).encode())
        elif repo in self.server.gated:
            self.reply(401, b"", {"X-Error-Code": "GatedRepo"})
        elif action != "resolve":
            self.reply(200, b"")
        else:
            self.server.fetched.add(name)
            body = (folder / name).read_bytes()
            self.reply(200, body, {"X-Repo-Commit": COMMIT, "ETag": hashlib.sha1(body).hexdigest()})

    do_HEAD = do_GET

    def reply(self, status, body, headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(sharded_model, tmp_path, monkeypatch):
    for unwanted in "flux1-dev.safetensors", "vae/old.bin", "text_encoder/model.fp16.safetensors":
        (sharded_model / "flux" / unwanted).write_text("not needed")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.repos = {BASE: sharded_model / "flux", ADAPTERS: sharded_model / "adapters"}
        server.gated, server.fetched = set(), set()
        url = f"http://127.0.0.1:{server.server_port}"
        for name, value in {
            "ENDPOINT": url,
            "HUGGINGFACE_CO_URL_TEMPLATE": url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "cache"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        }.items():
            monkeypatch.setattr(constants, name, value)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def distance(pipe):
    return pipe.perceive(PANORAMA, "distance", **QUICK).distance


def test_the_default_is_the_released_model_and_only_its_needed_files(hub, tiny):
    np.testing.assert_array_equal(distance(Pipeline.from_pretrained(device="cpu")), distance(tiny))
    tasks = {name.split("/")[0] for name in hub.fetched if "lora" in name}
    assert tasks == {"rgb_to_depth"}
    assert not [name for name in hub.fetched if re.search("flux1-dev|fp16|bin$", name)]


def test_cached_files_load_offline(hub, monkeypatch):
    online = distance(Pipeline.from_pretrained(device="cpu"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    pipe = Pipeline.from_pretrained(device="cpu")
    np.testing.assert_array_equal(distance(pipe), online)
    with pytest.raises(OmniXError, match=f"Cannot download {ADAPTERS}"):
        pipe.perceive(PANORAMA, "albedo", **QUICK)


def test_a_gated_repository_gives_the_steps(hub):
    hub.gated.add(BASE)
    with pytest.raises(OmniXError, match=f"gated.*huggingface.co/{BASE}.*HF_TOKEN"):
        Pipeline.from_pretrained()


def test_the_first_download_says_its_size_and_licence_beforehand(hub, caplog):
    caplog.handler.addFilter(lambda record: not any("safetensors" in x[-11:] for x in hub.fetched))
    Pipeline.from_pretrained(device="cpu")
    assert re.search(r"\d MB are yet to download.*Non-Commercial", caplog.text)
    caplog.handler.filters.clear()
    caplog.clear()
    Pipeline.from_pretrained(device="cpu")
    assert "download" not in caplog.text


def test_the_doctor_reports_access_and_size_without_downloading(hub, capsys):
    hub.gated.add(BASE)
    assert omnix("doctor") == 0
    report = capsys.readouterr().out
    assert re.search(f"{BASE} is gated.*settings/tokens", report)
    assert re.search(f"{ADAPTERS}: access granted.*MB are yet to download", report)
    assert not hub.fetched


def test_an_unknown_repository_is_named(hub):
    with pytest.raises(OmniXError, match="nobody/nothing is neither"):
        Pipeline.from_pretrained(base="nobody/nothing")


def test_a_task_that_the_hub_lacks_is_named(hub):
    shutil.rmtree(hub.repos[ADAPTERS] / "rgb_to_depth")
    with pytest.raises(OmniXError, match="pano2depth"):
        distance(Pipeline.from_pretrained())
