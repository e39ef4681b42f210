import json
import tempfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from omnix_sdk import OmniXError, Panorama
from omnix_sdk.maps import CHANNELS
from tests.conftest import SHARED, needs_shared

RGB = np.random.default_rng(0).integers(256, size=(8, 16, 3), dtype=np.uint8)
ONES = np.ones((4, 8), np.float32)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@given(
    heights=st.dictionaries(st.sampled_from(list(CHANNELS)), st.integers(1, 9)),
    metric=st.booleans(),
    marked=st.booleans(),
)
def test_a_folder_round_trips_exactly(heights, metric, marked):
    rng = np.random.default_rng(0)
    maps = {name: rng.random((h, 2 * h, *CHANNELS[name])) for name, h in heights.items()}
    if "distance" in maps:
        maps["distance"][0, :2] = np.inf, np.nan
    if marked:
        maps |= {"unknown": rng.random((8, 16)) < 0.3, "extra": {"heat": ONES}}
    saved = Panorama(RGB, **maps, metric=metric, history=[{"prompt": 'a "café" 厨房\n', "seed": 3}])
    with tempfile.TemporaryDirectory() as folder:
        saved.save(folder)
        np.testing.assert_equal(vars(Panorama.open(folder)), vars(saved))


def test_a_version_1_folder_opens(tmp_path):
    Panorama(RGB).save(tmp_path / "rgb.png")
    np.save(tmp_path / "distance.npy", 3 * ONES)
    manifest = """{"format": "omnix-panorama", "version": 1, "maps": ["distance"],
                   "metric": true, "history": []}"""
    (tmp_path / "panorama.json").write_text(manifest)
    expected = Panorama(RGB, distance=3 * ONES, metric=True)
    np.testing.assert_equal(vars(Panorama.open(tmp_path)), vars(expected))


def test_saving_again_drops_old_maps_and_keeps_other_files(tmp_path):
    Panorama(RGB, distance=ONES).save(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    replace(Panorama.open(tmp_path), distance=None).save(tmp_path)
    assert contents(tmp_path).keys() == {"notes.txt", "panorama.json", "rgb.png", "sheet.png"}


def test_a_stranger_s_file_is_not_overwritten(tmp_path):
    (tmp_path / "rgb.png").write_text("mine")
    with pytest.raises(OmniXError, match="would be overwritten"):
        Panorama(RGB).save(tmp_path)
    assert contents(tmp_path) == {"rgb.png": b"mine"}


def test_a_failed_save_changes_nothing(tmp_path, monkeypatch):
    Panorama(RGB, distance=ONES).save(tmp_path)
    before = contents(tmp_path)

    def fail(*args, **kwargs):
        raise OSError("No space left on device")

    monkeypatch.setattr(np, "save", fail)
    for folder in tmp_path, tmp_path / "new":
        with pytest.raises(OmniXError, match="No space"):
            Panorama(255 - RGB, distance=2 * ONES).save(folder)
    assert contents(tmp_path) == before


def test_an_image_file_never_drops_maps(tmp_path):
    with pytest.raises(OmniXError, match="lose the maps"):
        Panorama(RGB, distance=ONES).save(tmp_path / "room.png")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2, "maps": None}, "Upgrade"),
        ({"version": None}, "'version'"),
        ({"metric": "yes"}, "'metric'"),
        ({"maps": ["../secret"]}, "unknown map"),
        ({"maps": ["albedo"]}, "albedo.npy"),
    ],
)
def test_a_damaged_manifest_is_explained(tmp_path, change, message):
    Panorama(RGB).save(tmp_path)
    path = tmp_path / "panorama.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(OmniXError, match=message):
        Panorama.open(tmp_path)


def test_no_pickle_is_loaded(tmp_path):
    np.save(tmp_path / "distance.npy", ONES.astype(object), allow_pickle=True)
    with pytest.raises(OmniXError, match="Python objects"):
        Panorama(RGB, distance=tmp_path / "distance.npy")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"rgb": RGB[:, :11]}, "11 x 8.*use generate"),
        ({"normal": ONES}, "H x W x 3"),
        ({"distance": ONES.T}, "twice as wide"),
        ({"distance": -ONES}, "negative"),
        ({"distance": ONES.astype(np.uint16)}, "unit"),
        ({"distance": "depth.exr"}, "no file depth.exr"),
        ({"extra": {"../x": ONES}}, "cannot name a map"),
        ({"roughness": 2 * ONES}, r"\[0, 1\]"),
    ],
)
def test_bad_fields_are_refused(fields, message):
    with pytest.raises(OmniXError, match=message):
        Panorama(**{"rgb": RGB, **fields})


def test_arrays_are_not_shared_with_the_caller():
    panorama = Panorama(RGB, distance=ONES, roughness=ONES)
    assert not np.shares_memory(panorama.rgb, RGB)
    assert not any(np.shares_memory(values, ONES) for values in panorama.maps.values())


@needs_shared
def test_a_camera_s_file_opens_at_its_own_size():
    assert Panorama.open(SHARED / "inputs/camera-resized.jpg").rgb.shape == (625, 1250, 3)
