"""The input to generation: ordinary photos, placed in an empty panorama."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image

from omnix_sdk import equirect, gpano, images, limits
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError

DEFAULT_FOV = 90.0
FILM_DIAGONAL = math.hypot(36, 24)  # in millimetres
MILLIMETRES_IN = {2: 25.4, 3: 10.0, 4: 1.0}  # by EXIF's code of a unit
MAX_PHOTOS = 64


class Photo(NamedTuple):
    """In degrees: `yaw` turns right, `pitch` looks up, and `fov` is its width, or EXIF's, or 90."""

    image: images.ImageLike
    yaw: float = 0.0
    pitch: float = 0.0
    fov: float | None = None


class Shot(NamedTuple):
    """A photo that has been read."""

    image: Image.Image
    yaw: float
    pitch: float
    fov: float


PhotosLike = images.ImageLike | Photo | Sequence[Photo]


def read_request(
    prompt: str | None, image: PhotosLike | None, fov: float | None
) -> tuple[str, list[Shot]]:
    """Check what `generate` was given, read the photos, and settle their fields of view."""
    if fov is not None:
        limits.check(fov=fov)
    prompt = read_prompt(prompt)
    if image is None:
        if not prompt.strip():
            raise OmniXError("There is nothing to generate from. Give a prompt, an image or both.")
        if fov is not None:
            raise OmniXError("fov describes a photo. Give an image, or leave fov out.")
        return prompt, []
    if isinstance(image, Photo | Shot) or not isinstance(image, list | tuple):
        image = [image if isinstance(image, Photo | Shot) else Photo(image)]  # type: ignore[arg-type]
    if not 0 < len(image) <= MAX_PHOTOS or not all(isinstance(x, Photo | Shot) for x in image):
        raise OmniXError(f"Give 1 to {MAX_PHOTOS} photos, each as Photo(image, yaw, pitch, fov).")
    return prompt, [_read(photo, fov) for photo in image]


def read_prompt(prompt: str | None) -> str:
    if not isinstance(prompt, str | None):
        raise OmniXError(f"The prompt must be text, not {type(prompt).__name__}. Use image=.")
    return prompt or ""


def field_of_view(photo: Image.Image) -> float | None:
    """The horizontal field of view in degrees, if EXIF gives it."""
    exif, tag = photo.getexif().get_ifd(ExifTags.IFD.Exif), ExifTags.Base

    def number(key: int) -> float:
        value = exif.get(key)
        return float(value) if isinstance(value, Real) and float(value) > 0 else math.nan

    half_diagonal = FILM_DIAGONAL / 2 / number(tag.FocalLengthIn35mmFilm)
    if math.isnan(half_diagonal):  # Cameras that leave that out state their sensor's size.
        pixels = math.hypot(number(tag.ExifImageWidth), number(tag.ExifImageHeight))
        unit = MILLIMETRES_IN.get(exif.get(tag.FocalPlaneResolutionUnit, 2), math.nan)
        half_diagonal = (
            pixels / number(tag.FocalPlaneXResolution) * unit / 2 / number(tag.FocalLength)
        )
    fov = math.degrees(2 * math.atan(half_diagonal * photo.width / math.hypot(*photo.size)))
    low, high, _ = limits.RANGES["fov"]
    return fov if low <= fov <= high else None


def project_photos(shots: Sequence[Shot], height: int) -> Floats:
    """A panorama in [0, 1] that shows the photos, with mid-grey everywhere else."""
    total, weights = (
        np.zeros((height, 2 * height, 3), np.float32),
        np.zeros((height, 2 * height, 1), np.float32),
    )
    for photo, yaw, pitch, fov in shots:
        # Shrink to the panorama's own pitch at the photo's centre, or sampling would alias.
        shrink = min(1, 2 * math.tan(math.radians(fov) / 2) * height / math.pi / photo.width)
        size = [max(1, round(side * shrink)) for side in photo.size]
        pixels = images.to_unit(np.asarray(images.resize(photo, *size)), "The photo")
        turn = equirect.rotation(yaw, pitch)
        positions, seen = equirect.photo_positions(height, fov, photo.width / photo.height, turn)
        # Where photos overlap, each fades out towards its own border.
        weight = (0.5001 - np.abs(positions[seen] - 0.5)).prod(axis=1, keepdims=True)
        total[seen] += weight * equirect.sample(
            pixels, positions[seen, 0], positions[seen, 1], wrap=False
        )
        weights[seen] += weight
    return np.divide(total, weights, out=np.full_like(total, 0.5), where=weights > 0).clip(0, 1)


def _read(photo: Photo | Shot, fov: float | None) -> Shot:
    fov = fov if photo.fov is None else photo.fov
    limits.check(yaw=photo.yaw, pitch=photo.pitch, **({} if fov is None else {"fov": fov}))
    image = images.read_image(photo.image)
    cure = "Use perceive or reconstruct on it, or complete to fill what it lacks"
    if "ProjectionType" in gpano.tags_of(image):
        raise OmniXError(f"The image is tagged as a 360° panorama, not a photo. {cure}.")
    fov = fov or field_of_view(image)
    if fov is None and equirect.has_aspect(*image.size, 2):
        raise OmniXError(
            f"The image is {image.width} x {image.height}, like a 360° panorama. {cure}. "
            "If it is a wide photo, give its fov."
        )
    return Shot(image, float(photo.yaw), float(photo.pitch), float(fov or DEFAULT_FOV))
