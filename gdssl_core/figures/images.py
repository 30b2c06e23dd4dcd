"""Packs many small images into one, which a browser loads at once."""

import base64
import io
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
LOSSLESS_UP_TO = 500_000


def tile(images: Pixels, columns: int) -> Pixels:
    """Row by row, padded with white."""
    count, height, width, *channels = images.shape
    rows = -(-count // columns)
    cells = np.full((rows * columns, *images.shape[1:]), 255, dtype=np.uint8)
    cells[:count] = images
    grid = cells.reshape(rows, columns, height, width, *channels).swapaxes(1, 2)
    return grid.reshape(rows * height, columns * width, *channels)


def data_url(pixels: Pixels) -> str:
    kind, encoded = "png" if pixels.size <= LOSSLESS_UP_TO else "jpeg", io.BytesIO()
    Image.fromarray(pixels).save(encoded, kind, compress_level=1)
    return f"data:image/{kind};base64,{base64.b64encode(encoded.getvalue()).decode()}"


def sheet_layout(images: Pixels) -> dict[str, int]:
    """The size of one image, and how many stand side by side."""
    height, width = images.shape[1:3]
    return {"width": width, "height": height, "columns": int(np.ceil(np.sqrt(len(images))))}


def sprite_sheet(images: Pixels) -> dict[str, Any]:
    layout = sheet_layout(images)
    return {"url": data_url(tile(images, layout["columns"])), **layout}
