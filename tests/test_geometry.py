import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from omnix_sdk import equirect, images, photo


def projected(image, fov):
    return photo.project_photos(photo.read_request("", image, fov)[1], 64)


def test_the_frame_is_gltf_s():
    u, v = np.array([0.5, 0.75, 0.5, 0.0]), np.array([0.5, 0.5, 0.0, 0.5])
    expected = [(0, 0, -1), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    np.testing.assert_allclose(equirect.direction(u, v), expected, atol=1e-6)
    np.testing.assert_allclose(equirect.rays(2)[0, 2], (0.5, 0.5**0.5, -0.5), atol=1e-6)


@given(fov=st.floats(30, 130), width=st.integers(100, 700), height=st.integers(100, 700))
def test_a_projected_photo_lands_on_its_own_rays(fov, width, height):
    painted = images.read_image((equirect.photo_rays(height, width, fov) + 1) / 2)
    panorama, rays = projected(painted, fov), equirect.rays(64)
    reach = np.tan(np.radians(fov) / 2) * np.array([1, height / width])
    offset = (np.abs(rays[..., :2]) / reach).max(axis=-1)
    inside, outside = offset < -0.8 * rays[..., 2], offset > -1.001 * rays[..., 2]
    # Half a pixel's shift would move a ray by 0.025.
    np.testing.assert_allclose(2 * panorama[inside] - 1, rays[inside], atol=0.012)
    assert (panorama[outside] == 0.5).all()


def test_fine_detail_is_filtered_and_not_aliased():
    stripes = np.tile(np.array([0, 255], np.uint8), (2000, 1000))
    assert np.abs(projected(stripes, 90) - 0.5).max() < 0.03


@pytest.mark.parametrize(("orientation", "expected"), [(1, 73.7), (6, 53.1)])
def test_field_of_view_comes_from_exif(tmp_path, orientation, expected):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.FocalLengthIn35mmFilm] = 24
    Image.new("RGB", (60, 40)).save(tmp_path / "photo.jpg", exif=exif)
    assert photo.read_request(None, tmp_path / "photo.jpg", None)[1][0].fov == pytest.approx(
        expected, abs=0.1
    )
    assert photo.read_request(None, tmp_path / "photo.jpg", 50)[1][0].fov == 50
    assert photo.read_request(None, Image.new("RGB", (60, 40)), None)[1][0].fov == 90
