import zlib

import numpy as np
import OpenImageIO
import pytest
from PIL import ExifTags, Image, ImageCms

from omnix_sdk import OmniXError, images, photo, sphere_files, strips
from omnix_sdk.images import read_image

GREY = np.arange(0, 256, 2, dtype=np.uint8).reshape(8, 16)
RGB = np.stack([GREY] * 3, axis=-1)


@pytest.mark.parametrize(
    ("image", "suffix"),
    [
        *((Image.fromarray(GREY).convert(mode), "png") for mode in ("L", "LA", "P", "RGB", "RGBA")),
        (Image.fromarray(GREY.astype(np.uint16) * 257), "png"),
        (Image.fromarray(GREY.astype(np.float32) / 255), "tif"),
        (Image.fromarray(RGB).convert("CMYK"), "tif"),
    ],
)
def test_every_pixel_format_reads_alike(tmp_path, image, suffix):
    image.save(tmp_path / f"image.{suffix}")
    np.testing.assert_array_equal(read_image(tmp_path / f"image.{suffix}"), RGB)
    np.testing.assert_array_equal(read_image(image), RGB)


@pytest.mark.parametrize("array", [GREY, GREY[..., None], RGB / 255, RGB.astype(np.uint16) * 257])
def test_every_array_format_reads_alike(array):
    np.testing.assert_array_equal(read_image(array), RGB)


@pytest.mark.parametrize(("orientation", "turns"), [(0, 0), (1, 0), (3, 2), (6, 1), (8, 3)])
def test_exif_orientation_is_applied_once(tmp_path, orientation, turns):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    Image.fromarray(np.rot90(RGB, turns)).save(tmp_path / "image.png", exif=exif)
    np.testing.assert_array_equal(read_image(read_image(tmp_path / "image.png")), RGB)


def test_what_lies_under_transparency_is_hidden():
    assert (np.asarray(read_image(np.dstack([RGB, np.zeros_like(GREY)]))) == 128).all()


def test_a_colour_profile_is_applied_once(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    Image.new("RGB", (2, 2), "red").save(tmp_path / "image.png", icc_profile=swapped)
    assert read_image(read_image(tmp_path / "image.png")).getpixel((0, 0)) == (0, 0, 255)
    Image.fromarray(GREY).save(tmp_path / "stale.png", icc_profile=swapped)
    np.testing.assert_array_equal(read_image(tmp_path / "stale.png"), RGB)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (RGB.astype(float), "Floats must lie"),
        (RGB * np.nan, "Floats must lie"),
        (RGB.astype(int), "int64"),
        (np.zeros((3, 8, 16)), "channels"),
        (np.zeros((0, 0, 3)), "0 x 0"),
        (None, "NoneType"),
    ],
)
def test_bad_arrays_are_refused(source, message):
    with pytest.raises(OmniXError, match=message):
        read_image(source)


def test_a_truncated_file_is_named(tmp_path):
    path = tmp_path / "cut.jpg"
    Image.effect_noise((128, 64), 50).save(path)
    path.write_bytes(path.read_bytes()[:1500])
    with pytest.raises(OmniXError, match=r"cut\.jpg.*truncated"):
        read_image(path)


@pytest.mark.parametrize("height", [8200, 50_000])
def test_a_huge_file_is_refused_by_its_header(tmp_path, height):
    path = tmp_path / "huge.png"
    Image.new("L", (2, 1)).save(path)
    data = bytearray(path.read_bytes())
    data[16:24] = (2 * height).to_bytes(4) + height.to_bytes(4)
    data[29:33] = zlib.crc32(data[12:29]).to_bytes(4)
    path.write_bytes(data)
    with pytest.raises(OmniXError, match="limit"):
        read_image(path)


@pytest.mark.parametrize("size", [(64, 32), (333, 170), (1300, 650)])
def test_strips_resize_as_the_whole_picture_would(monkeypatch, size):
    pixels = np.random.default_rng(0).integers(256, size=(20, 40, 3), dtype=np.uint8)
    image = Image.fromarray(pixels).resize((1002, 501))
    whole = np.asarray(image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3.0), int)
    monkeypatch.setattr(strips, "PIXELS", 10_000)
    np.testing.assert_array_equal(images.pixels_of(image), image)
    for source in image, np.asarray(image):
        assert np.abs(images.resize(source, *size) - whole).max() <= 3


@pytest.mark.parametrize("holes", [False, True])
def test_a_png_of_many_strips_is_valid_and_lossless(monkeypatch, tmp_path, holes):
    monkeypatch.setattr(strips, "PIXELS", 500)
    rng = np.random.default_rng(0)
    rgb, unknown = rng.integers(256, size=(51, 102, 3), dtype=np.uint8), rng.random((51, 102)) < 0.3
    sphere_files.write(path := tmp_path / "x.png", rgb, unknown if holes else None)
    expected = np.dstack([rgb, ~unknown * np.uint8(255)]) if holes else rgb
    Image.open(path).verify()
    np.testing.assert_array_equal(Image.open(path), expected)
    # libpng, unlike Pillow, checks the stream's own checksum.
    strict = OpenImageIO.ImageBuf(str(path))
    assert strict.read(force=True), strict.geterror()


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif", "avif", "bmp", "gif"])
def test_a_picture_outlives_its_file(tmp_path, suffix):
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {ExifTags.Base.FocalLengthIn35mmFilm: 26}
    Image.fromarray(RGB).save(path := tmp_path / f"photo.{suffix}", exif=exif.tobytes())
    image = read_image(path)
    path.write_bytes(b"")
    assert np.abs(np.asarray(images.resize(image, 16, 8), int) - RGB).max() < 12
    assert (photo.field_of_view(image) is None) == (suffix in ("bmp", "gif"))
