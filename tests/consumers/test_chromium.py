"""The viewer's page in a real browser. Screenshots go to out/viewer."""

import io
import shutil
import time

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from benchmarks.exploring import exact
from omnix_sdk import Panorama, Scene, equirect
from tests.consumers.conftest import ROOT
from tests.test_viewer import ROOM, serving

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        page, problems = browser.new_page(viewport={"width": 900, "height": 560}), []
        page.set_default_timeout(120_000)
        page.on("pageerror", problems.append)
        page.on(
            "console", lambda message: message.type == "error" and problems.append(message.text)
        )
        page.on("request", lambda x: "//127.0.0.1:" in x.url or problems.append(x.url))
        yield page
        browser.close()
    assert not problems


def look(page, name):
    page.wait_for_timeout(400)
    picture = page.screenshot(path=ROOT / f"out/viewer/{name}.png")
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), float)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def value(page, expression):
    return page.evaluate(f"import('./main.js').then(({{ camera, room }}) => {expression})")


def wait_until(page, condition):
    deadline = time.monotonic() + 120
    while not value(page, condition):
        assert time.monotonic() < deadline, condition
        page.wait_for_timeout(50)


def test_looking_around_a_panorama_and_its_maps(page, tmp_path):
    rays, folder = equirect.rays(64), tmp_path / "<img src=x>"
    Panorama((rays + 1) / 2, normal=-rays).save(folder)
    with serving(folder, None) as server:
        page.goto(server.url)
        page.wait_for_selector("body[data-revision]")
        expect(page.locator("#name")).to_have_text("<img src=x>")
        ahead = look(page, "ahead")
        np.testing.assert_allclose(ahead[280, 450], (128, 128, 0), atol=8)
        assert ahead[280, 800, 0] > 190 > 65 > ahead[280, 100, 0]
        drag(page, (800, 280), (128, 280))
        np.testing.assert_allclose(look(page, "right")[280, 450], (255, 128, 128), atol=8)
        page.get_by_role("button", name="normal").click()
        np.testing.assert_allclose(look(page, "normal")[280, 450], (0, 128, 128), atol=8)


def test_walking_lighting_dropping_filling_and_downloading(page, tmp_path, nano):
    exact(ROOM, 256).save(tmp_path / "room")
    with serving(tmp_path / "room", nano) as server:
        page.goto(server.url)
        page.wait_for_selector("body[data-revision]")
        look(page, "panorama")
        page.click("#show-scene")
        page.wait_for_selector("body[data-revision='1']")
        before = look(page, "scene")
        assert 40 < before[60:500].mean() < 220

        x, y, _ = value(page, "room.lamp.position.clone().project(camera).toArray()")
        drag(page, (450 * (1 + x), 280 * (1 - y)), (200, 350))
        assert value(page, "[room.lamp.position.x < -0.3, camera.rotation.y]") == [True, 0]
        assert np.abs(look(page, "relit") - before).mean() > 1

        page.click("#drop")
        wait_until(page, "!room.balls[0].userData.velocity")
        assert 0.07 < value(page, "room.balls[0].position.y") < 1.2

        page.keyboard.down("d")
        wait_until(page, "camera.position.x > 0.6")
        page.keyboard.up("d")
        drag(page, (700, 400), (750, 280))
        holes = (look(page, "walked")[60:500].max(axis=-1) == 0).mean()
        page.click("#fill")
        expect(page.locator("#progress")).to_be_visible()
        page.wait_for_selector("body[data-revision='2']")
        assert (look(page, "filled")[60:500].max(axis=-1) == 0).mean() < holes / 4
        page.click("#guesses")
        look(page, "marked")
        with page.expect_download() as download:
            page.click("#download")
        download.value.save_as(tmp_path / download.value.suggested_filename)
        assert len(Scene.open(tmp_path / "room.glb").guesses) == 1
