"""Maps as pictures to look at."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from omnix_sdk import images

TILE_WIDTH, TILE_HEIGHT, LABEL_HEIGHT = 512, 256, 24


def preview(name: str, values: NDArray[Any], rows: int | None = None) -> Image.Image:
    """Distance runs from black at the camera to white at the farthest point; unknown is black."""
    if name == "rgb":
        return Image.fromarray(values) if rows is None else images.resize(values, 2 * rows, rows)
    if name == "distance":
        values = values / values.max(where=np.isfinite(values), initial=1e-9)
    elif name == "normal":
        values = (values + 1) / 2
    return preview("rgb", images.to_bytes(values), rows)


def contact_sheet(pictures: Mapping[str, Image.Image | images.Bytes]) -> Image.Image:
    """The pictures under their names, two to a row."""
    columns, row_height = min(2, len(pictures)), LABEL_HEIGHT + TILE_HEIGHT
    size = columns * TILE_WIDTH, (len(pictures) + 1) // 2 * row_height
    sheet = Image.new("RGB", size, (24, 24, 24))
    for index, (name, picture) in enumerate(pictures.items()):
        left, top = index % 2 * TILE_WIDTH, index // 2 * row_height
        ImageDraw.Draw(sheet).text((left + 6, top + 3), name, "white", font_size=15)
        sheet.paste(images.resize(picture, TILE_WIDTH, TILE_HEIGHT), (left, top + LABEL_HEIGHT))
    return sheet
