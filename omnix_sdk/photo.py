"""The input to generation: an ordinary photo, placed at the centre of an empty panorama."""

import math

import numpy as np
from PIL import ExifTags, Image

from omnix_sdk import equirect, images, limits
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError

DEFAULT_FOV = 90.0
FILM_DIAGONAL = math.hypot(36, 24)  # in millimetres


def read_request(
    prompt: str | None, image: images.ImageLike | None, fov: float | None
) -> tuple[str, Image.Image | None, float]:
    """Check what `generate` was given, read the photo, and settle its field of view."""
    if fov is not None:
        limits.check(fov=fov)
    if not isinstance(prompt, str | None):
        raise OmniXError(f"The prompt must be text, not {type(prompt).__name__}. Use image=.")
    prompt = prompt or ""
    if image is not None:
        photo = images.read_image(image)
        return prompt, photo, field_of_view(photo) if fov is None else float(fov)
    if not prompt.strip():
        raise OmniXError("There is nothing to generate from. Give a prompt, an image or both.")
    if fov is not None:
        raise OmniXError("fov describes a photo. Give an image, or leave fov out.")
    return prompt, None, DEFAULT_FOV


def field_of_view(photo: Image.Image) -> float:
    """The horizontal field of view in degrees: from EXIF if it is there, and otherwise 90."""
    exif = photo.getexif().get_ifd(ExifTags.IFD.Exif)
    focal_length = exif.get(ExifTags.Base.FocalLengthIn35mmFilm)
    if not isinstance(focal_length, int) or focal_length <= 0:
        return DEFAULT_FOV
    film_width = FILM_DIAGONAL * photo.width / math.hypot(*photo.size)
    return math.degrees(2 * math.atan(film_width / 2 / focal_length))


def project_photo(photo: Image.Image, fov: float, height: int) -> Floats:
    """A panorama in [0, 1] that shows the photo, with mid-grey everywhere else."""
    # Shrink to the panorama's own pitch at the photo's centre, or sampling would alias.
    shrink = min(1, 2 * math.tan(math.radians(fov) / 2) * height / math.pi / photo.width)
    size = [max(1, round(side * shrink)) for side in photo.size]
    pixels = images.to_unit(np.asarray(images.resize(photo, *size)), "The photo")

    positions, seen = equirect.photo_positions(height, fov, photo.width / photo.height)
    panorama = np.full((height, 2 * height, 3), 0.5, np.float32)
    panorama[seen] = _bilinear(pixels, positions[seen])
    return panorama


def _bilinear(pixels: Floats, positions: Floats) -> Floats:
    size = np.array(pixels.shape[1::-1])
    exact = (positions * size - 0.5).clip(0, size - 1)
    first = exact.astype(int)
    (left, top), (right, bottom) = first.T, np.minimum(first + 1, size - 1).T
    across, down = (exact - first).T[..., None]
    upper = pixels[top, left] * (1 - across) + pixels[top, right] * across
    lower = pixels[bottom, left] * (1 - across) + pixels[bottom, right] * across
    return np.asarray(upper * (1 - down) + lower * down, np.float32)
