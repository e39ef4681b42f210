"""Every snippet in the README and the docs runs. One marked `skip` needs what CI lacks."""

import os
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from benchmarks.exploring import exact, rooms
from omnix_sdk import Panorama, masks
from tests.consumers.conftest import ROOT, run

SNIPPET = re.compile(r"^```(python|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    x
    for x in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if SNIPPET.search(x.read_text("utf-8"))
]


@pytest.fixture
def workshop(tmp_path, monkeypatch):
    """A folder with the files that the manual takes for granted."""
    monkeypatch.chdir(tmp_path)
    room = exact(next(rooms(1)), 128)
    for name in "room.jpg", "panorama.jpg", "panoramas/a.jpg", "panoramas/b.jpg":
        Panorama(room.rgb).save(name)
    for name in "photo.jpg", "left.jpg", "right.jpg":
        shutil.copy(ROOT / "examples/room.jpg", name)
    np.save("metres.npy", room.distance)
    Image.fromarray(masks.tripod(40, 128)).save("mask.png")
    Path("prompts.txt").write_text("a bright kitchen\n")
    for name in "examples", ".venv":
        Path(name).symlink_to(ROOT / name)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.usefixtures("workshop")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_page_s_snippets_run_in_order(page):
    names, before = {}, set(Path().iterdir())
    for language, code in SNIPPET.findall(page.read_text("utf-8")):
        if language == "python":
            exec(code, names)
        else:
            run("bash", "-e", "-c", code)
    assert names or set(Path().iterdir()) > before


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [
                    re.sub(r"[^\w -]", "", x).lower().replace(" ", "-") for x in headings
                ]
