"""A lesson's images. Each is inside the file, as a data URL, so that the file is all there is."""

import base64
import html
import io
import re
from dataclasses import dataclass

import PIL.Image

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.expressions import excerpt
from gdssl_core.readers.files import check_limit

FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
MAX_PIXELS = 25_000_000
_DATA_URL = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,([A-Za-z0-9+/=\s]*)")


@dataclass(frozen=True)
class Image:
    url: str
    # For those who cannot see it.
    description: str
    # Width over height.
    ratio: float = 1

    @property
    def html(self) -> str:
        described = f'src="{self.url}" alt="{html.escape(self.description)}"'
        return f'<img {described} style="--ratio: {self.ratio:.4g}">'


def without_images(text: str) -> str:
    return re.sub(r";base64,[A-Za-z0-9+/=]*", "", text)


def read_image(url: str, description: str) -> Image:
    if not (found := _DATA_URL.fullmatch(url.strip())):
        raise InputError(
            f'"{excerpt(url)}" is no image inside the file, and a lesson fetches nothing. Add a '
            "PNG, JPEG, GIF or WebP image in the lecture builder."
        )
    try:
        with PIL.Image.open(io.BytesIO(base64.b64decode(found[1])), formats=FORMATS) as image:
            width, height = image.size
            image.verify()
    except (OSError, ValueError, SyntaxError, PIL.Image.DecompressionBombError):
        raise InputError("The image is damaged or cut short.") from None
    check_limit("The image", width * height, MAX_PIXELS, "pixels")
    return Image("".join(url.split()), description, width / height)
