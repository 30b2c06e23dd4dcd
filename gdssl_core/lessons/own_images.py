"""Makes a user's image fit for a slide: upright, of a projector's size, and with no metadata."""

import base64
import io
import struct

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.images import FORMATS
from gdssl_core.readers.files import MEGABYTE, check_limit

PROJECTOR, THUMBNAIL = (1920, 1080), (160, 80)
MAX_MEGABYTES, MAX_PIXELS = 20, 65_000_000
# A diagram stays sharp as a PNG. A larger image is likely a photo, of which a JPEG loses little.
LARGEST_PNG = 400_000
_DAMAGED = (OSError, ValueError, SyntaxError, EOFError, struct.error, ImageCms.PyCMSError)


def _pixels(content: bytes) -> Image.Image:
    with Image.open(io.BytesIO(content), formats=FORMATS) as opened:
        check_limit("The image", opened.width * opened.height, MAX_PIXELS, "pixels")
        opened.draft(None, (max(PROJECTOR),) * 2)
        image = ImageOps.exif_transpose(opened)
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    if image.mode.startswith("I"):
        # Converting would cut 16-bit greys off at 255.
        image = image.point(lambda grey: grey / 256)
    image = image.convert("RGBA")
    image.thumbnail(PROJECTOR, Image.Resampling.LANCZOS)
    if profile:
        srgb = ImageCms.createProfile("sRGB")
        image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb) or image
    # On white, as black lines on nothing would vanish in the dark. A new image has no metadata.
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    return flat


def _saved(image: Image.Image, kind: str) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, quality=85)
    return file.getvalue()


def _as_url(kind: str, saved: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(saved).decode()}"


def image_url(content: bytes) -> str:
    """The image as a data URL. Of an animation, that is its first frame."""
    check_limit("The image", len(content), MAX_MEGABYTES * MEGABYTE, "bytes")
    try:
        image = _pixels(content)
    except InputError:
        raise
    except UnidentifiedImageError:
        raise InputError("This is no PNG, JPEG, GIF or WebP image. Save it as one.") from None
    except Image.DecompressionBombError:
        raise InputError(f"The image has more than {MAX_PIXELS:,} pixels.") from None
    except _DAMAGED:
        raise InputError("The image is damaged or cut short.") from None
    kind, saved = "png", _saved(image, "png")
    if len(saved) > LARGEST_PNG:
        kind, saved = "jpeg", _saved(image, "jpeg")
    return _as_url(kind, saved)


def thumbnail_url(url: str) -> str:
    """A small copy of an image that a lesson has accepted."""
    try:
        image = _pixels(base64.b64decode(url.partition(",")[2]))
    except _DAMAGED:
        return ""
    image.thumbnail(THUMBNAIL)
    return _as_url("jpeg", _saved(image, "jpeg"))
