import os
import shutil
import signal
import subprocess
import sys
import time

import fsspec
import numpy as np
import psutil
import pytest
from PIL import Image

from omnix_sdk import Panorama, Scene
from tests.conftest import PANORAMA, PHOTO, QUICK, TINY, omnix

ALBEDO = [*TINY, "--maps", "albedo"]


def write_inputs(folder, count):
    folder.mkdir()
    pixels = np.asarray(Image.open(PANORAMA))
    for index in range(count):
        Image.fromarray(np.roll(pixels, index, axis=1)).save(folder / f"{index:03}.png")
    return folder


def results(folder):
    return sorted(path.name for path in folder.glob("[!.]*"))


def test_it_reports_a_bad_file_goes_on_and_resumes(tiny, tmp_path, capsys, caplog):
    inputs, out = write_inputs(tmp_path / "in", 4), tmp_path / "out"
    (inputs / "002.png").write_bytes(b"broken")
    (inputs / "notes.md").write_text("not an image")
    assert omnix("batch", inputs, "-o", out, *ALBEDO) == 1
    assert "002.png is not an image" in caplog.text
    assert results(out) == ["000", "001", "003"]
    shutil.copy(inputs / "000.png", inputs / "002.png")
    shutil.copy(inputs / "000.png", inputs / "003.png")
    assert omnix("batch", inputs, "-o", out, *ALBEDO) == 0
    assert "2 made, 2 kept" in capsys.readouterr().out
    expected = tiny.perceive(inputs / "000.png", "albedo", **QUICK).albedo
    np.testing.assert_array_equal(Panorama.open(out / "003").albedo, expected)


def test_it_keeps_out_of_other_folders_and_other_settings(tmp_path, capsys):
    inputs = write_inputs(tmp_path / "in", 1)
    assert omnix("batch", inputs, "-o", inputs, *ALBEDO) == 1
    assert omnix("batch", inputs, "-o", tmp_path / "out", *ALBEDO) == 0
    assert omnix("batch", inputs, "-o", tmp_path / "out", *ALBEDO, "--seed", 1) == 1
    errors = capsys.readouterr().err
    assert "holds other files" in errors
    assert "another seed" in errors


def test_prompts_and_lists_as_windows_saves_them(tmp_path):
    (tmp_path / "prompts.txt").write_bytes("\ufeffa café\r\n\r\n../../hall: $(x)\r\n".encode())
    assert omnix("batch", tmp_path / "prompts.txt", "--prompts", "-o", tmp_path / "a", *TINY) == 0
    prompts = {Panorama.open(x).history[0]["prompt"] for x in (tmp_path / "a").glob("[!.]*")}
    assert prompts == {"a café", "../../hall: $(x)"}
    shutil.copy(PHOTO, tmp_path / "photo.png")
    (tmp_path / "list.txt").write_text(f'photo.png\n"{PHOTO}"\n')
    assert (
        omnix("batch", tmp_path / "list.txt", "--verb", "generate", "-o", tmp_path / "b", *TINY)
        == 0
    )
    assert len(results(tmp_path / "b")) == 2


@pytest.mark.parametrize(
    ("options", "name"), [(["--verb", "reconstruct"], "room.glb"), ([], "room")]
)
def test_paths_go_through_fsspec(tmp_path, options, name, capsys):
    remote, root = fsspec.filesystem("memory"), f"memory://{tmp_path.name}"
    remote.pipe_file(f"{root}/in/room.png", PANORAMA.read_bytes())
    for _ in range(2):
        assert omnix("batch", f"{root}/in", "-o", f"{root}/out", *options, *TINY) == 0
    assert "0 made, 1 kept" in capsys.readouterr().out
    remote.get(f"{root}/out/{name}", str(tmp_path / name), recursive=True)
    opened = Scene.open(tmp_path / name).panorama if options else Panorama.open(tmp_path / name)
    assert len(opened.maps) == 5


@pytest.mark.skipif(sys.platform != "linux", reason="kills process groups")
def test_ray_survives_a_killed_worker_and_a_killed_driver(tiny, tmp_path):
    inputs, out = write_inputs(tmp_path / "in", 200), tmp_path / "out"
    (inputs / "050.png").write_bytes(b"broken")
    words = ["batch", inputs, "-o", out, *ALBEDO, "--ray", "--workers"]
    command = [sys.executable, "-m", "omnix_sdk", *map(str, words)]
    driver = subprocess.Popen([*command, "2"], start_new_session=True)

    def wait_for(count):
        deadline = time.monotonic() + 300
        while len(results(out)) < count:
            assert driver.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.05)

    family = []
    try:
        wait_for(10)
        family = psutil.Process(driver.pid).children(recursive=True)
        listening = {
            x.laddr.ip for p in family for x in p.net_connections() if x.status == "LISTEN"
        }
        assert listening <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
        next(x for x in family if "MapWorker" in " ".join(x.cmdline())).kill()
        wait_for(len(results(out)) + 60)
        family = psutil.Process(driver.pid).children(recursive=True)
    finally:
        os.kill(driver.pid, signal.SIGKILL)
        driver.wait()
        for process in psutil.wait_procs(family, timeout=3)[1]:
            process.kill()
    assert len(results(out)) < 199

    resumed = subprocess.run([*command, "1"], capture_output=True, text=True, timeout=600)
    assert "050.png is not an image" in resumed.stderr
    assert results(out) == [f"{index:03}" for index in range(200) if index != 50]
    assert not (out / ".omnix-batch/drafts").exists()
    found = {name: Panorama.open(out / name).albedo for name in results(out)}
    # The panoramas repeat after 128, so these pairs were made by two workers and by one.
    for index in 0, 1, 2, 60, 71:
        np.testing.assert_array_equal(found[f"{index:03}"], found[f"{index + 128:03}"])
    np.testing.assert_allclose(
        found["199"], tiny.perceive(inputs / "199.png", "albedo", **QUICK).albedo, atol=1e-4
    )
