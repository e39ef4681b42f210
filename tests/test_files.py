"""Files as cameras, renderers and editors write them."""

import subprocess
import sys

import numpy as np
import OpenImageIO
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from omnix_sdk import OmniXError, Panorama, Photo, equirect, gpano, images, photo
from tests.conftest import SHARED, needs_shared

RAYS = equirect.rays(64)
RGB = images.to_bytes((RAYS + 1) / 2)
METRES = np.linspace(0.5, 9, 64 * 128, dtype=np.float32).reshape(64, 128)


def write_floats(path, values, channels=None):
    values = np.atleast_3d(values).astype(np.float32)
    spec = OpenImageIO.ImageSpec(*values.shape[1::-1], values.shape[2], "float")
    spec.channelnames = channels or spec.channelnames
    file = OpenImageIO.ImageOutput.create(str(path))
    assert file.open(str(path), spec)
    file.write_image(values)
    file.close()
    return path


def tagged(path, pixels, elements=False, **tags):
    attributes = "" if elements else " ".join(f'GPano:{k}="{v}"' for k, v in tags.items())
    children = "".join(f"<GPano:{k}>{v}</GPano:{k}>" for k, v in tags.items()) * elements
    xmp = f"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="r"><rdf:Description
        xmlns:GPano="{gpano.NAMESPACE}" {attributes}>{children}</rdf:Description>
        </rdf:RDF></x:xmpmeta>"""
    Image.fromarray(pixels).save(path, xmp=xmp.encode(), lossless=True)
    return path


def crop_tags(left, top, width, height, scale=10):
    sizes = 128, 64, width, height, left, top
    names = [f"{x}{side}" for x in ("FullPano", "CroppedAreaImage") for side in ("Width", "Height")]
    names += ["CroppedAreaLeft", "CroppedAreaTop"]
    return {f"{name}Pixels": scale * size for name, size in zip(names, sizes, strict=True)}


@pytest.mark.parametrize("name", ["a.heic", "a.jpg"])
def test_heic_opens_whatever_its_name(tmp_path, name):
    pillow_heif.from_pillow(Image.fromarray(RGB)).save(tmp_path / name, quality=95)
    assert np.abs(Panorama.open(tmp_path / name).rgb - RGB.astype(int)).mean() < 2


@pytest.mark.parametrize("suffix", [".hdr", ".exr"])
def test_linear_light_is_exposed_whatever_its_scale(tmp_path, suffix):
    light = (RAYS + 1.1) ** 2
    light[5, 5] = 1e5
    dim, bright = (
        Panorama.open(write_floats(tmp_path / f"{k}{suffix}", k * light)).rgb for k in (1 / 64, 64)
    )
    np.testing.assert_allclose(dim, bright.astype(int), atol=2)
    assert 90 < np.median(dim) < 150


def test_an_exr_within_white_is_only_encoded(tmp_path):
    linear = ((RGB / 255 + 0.055) / 1.055) ** 2.4
    rgb = Panorama.open(write_floats(tmp_path / "a.exr", linear)).rgb
    np.testing.assert_array_equal(rgb[RGB > 10], RGB[RGB > 10])


@pytest.mark.parametrize("suffix", [".hdr", ".exr"])
@pytest.mark.parametrize("kept", [3, 60, 3000])
def test_a_truncated_float_file_is_named(tmp_path, suffix, kept):
    path = write_floats(tmp_path / f"cut{suffix}", RAYS + 1)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(OmniXError, match="cut"):
        Panorama.open(path)


@given(
    left=st.integers(0, 127),
    top=st.integers(0, 30),
    width=st.integers(40, 128),
    elements=st.booleans(),
)
def test_a_crop_with_stale_sizes_lands_where_it_came_from(
    tmp_path_factory, left, top, width, elements
):
    path, known = tmp_path_factory.getbasetemp() / "crop.webp", np.zeros((64, 128), bool)
    known[top : top + 30, (left + np.arange(width)) % 128] = True
    pixels = np.roll(RGB, -left, axis=1)[top : top + 30, :width]
    opened = Panorama.open(tagged(path, pixels, elements, **crop_tags(left, top, width, 30)))
    np.testing.assert_array_equal(opened.unknown, ~known)
    np.testing.assert_array_equal(opened.rgb[known], RGB[known])


def test_tags_that_contradict_the_image_are_refused(tmp_path):
    with pytest.raises(OmniXError, match="GPano tags describe"):
        Panorama.open(tagged(tmp_path / "a.webp", RGB[:40, :50], **crop_tags(0, 0, 128, 30)))


@pytest.mark.parametrize(
    ("tags", "in_the_file", "in_the_world"),
    [
        ({"PosePitchDegrees": 30}, (0, 0, -1), (0, 0.5, -0.866)),
        ({"PoseRollDegrees": 30}, (1, 0, 0), (0.866, -0.5, 0)),
    ],
)
def test_pitch_and_roll_are_levelled_with_the_maps(tmp_path, tags, in_the_file, in_the_world):
    opened = Panorama(tagged(tmp_path / "a.webp", RGB, **tags), normal=RAYS)
    pixel = equirect.pixel_of(np.array(in_the_world), 64)
    np.testing.assert_allclose(opened.rgb[pixel] / 127.5 - 1, in_the_file, atol=0.05)
    np.testing.assert_allclose(opened.normal, RAYS, atol=0.05)


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp", ".tif"])
def test_a_saved_image_has_gpano_tags_its_crop_and_no_position(tmp_path, suffix):
    exif, unknown = Image.Exif(), np.zeros((64, 128), bool)
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (48, 51, 30)
    Image.fromarray(RGB).save(tmp_path / "source.jpg", exif=exif)
    unknown[48:] = True
    Panorama(tmp_path / "source.jpg", unknown=unknown).save(tmp_path / f"saved{suffix}")
    with Image.open(tmp_path / f"saved{suffix}") as saved:
        assert gpano.tags_of(saved)["ProjectionType"] == "equirectangular"
        assert not saved.getexif().get_ifd(ExifTags.IFD.GPSInfo)
    np.testing.assert_array_equal(Panorama.open(tmp_path / f"saved{suffix}").unknown, unknown)


def test_distance_files_agree(tmp_path):
    expected = METRES.copy()
    expected[0, :2] = np.nan, np.inf
    np.save(tmp_path / "a.npy", np.nan_to_num(expected, posinf=1e10))
    Image.fromarray(np.nan_to_num(expected * 1000, posinf=65535).round().astype("u2")).save(
        tmp_path / "a.png"
    )
    layers = np.dstack([RAYS, np.nan_to_num(expected, posinf=1e10)])
    write_floats(tmp_path / "a.exr", layers, ("View.R", "View.G", "View.B", "View.Depth.Z"))
    write_floats(tmp_path / "b.exr", np.dstack([expected] * 3))
    for name, unit in {"a.npy": "m", "a.png": "mm", "a.exr": "m", "b.exr": 1}.items():
        opened = Panorama(RGB, distance=tmp_path / name, distance_unit=unit)
        np.testing.assert_allclose(opened.distance, expected, atol=6e-4)
        assert opened.metric
    with pytest.raises(OmniXError, match="distance_unit"):
        Panorama(RGB, distance=tmp_path / "a.png", metric=True)


def test_a_picture_of_distance_is_refused(tmp_path):
    Image.fromarray(RGB).save(tmp_path / "a.png")
    with pytest.raises(OmniXError, match="8 bits"):
        Panorama(RGB, distance=tmp_path / "a.png", distance_unit="mm")


def test_the_field_of_view_comes_from_the_sensor_s_size(tmp_path):
    exif, tag = Image.Exif(), ExifTags.Base
    exif.get_ifd(ExifTags.IFD.Exif).update(
        {
            tag.FocalLength: 18.0,
            tag.ExifImageWidth: 6000,
            tag.ExifImageHeight: 4000,
            tag.FocalPlaneXResolution: 6000 / 3.6,
            tag.FocalPlaneResolutionUnit: 3,
        }
    )
    Image.new("RGB", (60, 40)).save(tmp_path / "a.jpg", exif=exif)
    assert photo.field_of_view(images.read_image(tmp_path / "a.jpg")) == pytest.approx(90, abs=0.01)


@given(yaw=st.floats(-180, 180), pitch=st.floats(-90, 90), fov=st.floats(30, 120))
def test_a_photo_lands_where_it_was_taken(yaw, pitch, fov):
    picture = (equirect.photo_rays(48, 64, fov) @ equirect.rotation(yaw, pitch).T + 1) / 2
    projected = photo.project_photos(
        photo.read_request("", Photo(picture, yaw, pitch, fov), None)[1], 64
    )
    seen = (projected != 0.5).any(axis=-1)
    assert seen[
        equirect.pixel_of(
            equirect.direction(np.array(yaw / 360 + 0.5), np.array(0.5 - pitch / 180)), 64
        )
    ]
    np.testing.assert_allclose(projected[seen], (RAYS[seen] + 1) / 2, atol=0.03)


def test_a_panorama_given_as_a_photo_is_refused(tmp_path):
    Panorama(RGB).save(tmp_path / "a.jpg")
    with pytest.raises(OmniXError, match=r"tagged as a 360° panorama.*perceive"):
        photo.read_request("", tmp_path / "a.jpg", 90)
    assert photo.read_request("", RGB, 100)[1][0].fov == 100


def test_a_result_shows_itself_in_a_notebook():
    assert Panorama(RGB, distance=METRES)._repr_png_().startswith(b"\x89PNG")


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_the_limit_holds_under_a_cap_on_memory(tmp_path):
    Image.new("L", (16384, 8192), 90).save(tmp_path / "largest.jpg")
    Image.new("1", (16400, 8200)).save(tmp_path / "larger.png")
    (tmp_path / "larger.hdr").write_bytes(
        b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16000 +X 32000\n"
    )
    tagged(tmp_path / "larger.webp", RGB[:4, :8], **crop_tags(0, 0, 0.008, 0.004, 10**6))
    script = """
import resource, sys
from omnix_sdk import OmniXError, Panorama
for path in sys.argv[1:]:
    resource.setrlimit(resource.RLIMIT_DATA, (2**31 if "largest" in path else 2**29, 2**31))
    try:
        print(Panorama.open(path))
    except OmniXError as error:
        print(error)
"""
    paths = sorted(tmp_path.iterdir())
    result = subprocess.run([sys.executable, "-c", script, *paths], capture_output=True, text=True)
    *refusals, opened = result.stdout.splitlines()
    assert ["limit" in line for line in refusals] == [True] * 3
    assert "16384 x 8192" in opened


@needs_shared
@pytest.mark.parametrize("name", ["apartment.hdr", "city.hdr"])
def test_real_hdr_files_are_neither_black_nor_blown_out(name):
    rgb = Panorama.open(SHARED / "inputs" / name).rgb
    assert 80 < rgb.mean() < 170
    assert (rgb.min(axis=-1) > 250).mean() < 0.03


@needs_shared
def test_a_phone_s_crop_and_a_camera_s_whole_sphere():
    phone = Panorama.open(SHARED / "inputs/phone-cropped-resized.jpg")
    rows = np.nonzero(~phone.unknown.any(axis=1))[0] / len(phone.rgb)
    assert (rows[0], rows[-1]) == pytest.approx((0.153, 0.833), abs=0.002)
    camera = Panorama.open(path := SHARED / "inputs/camera-resized.jpg")
    np.testing.assert_array_equal(camera.rgb, Image.open(path))
    assert camera.unknown is None
