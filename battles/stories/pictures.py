"""How an upload becomes a plain JPEG that says nothing of where it was taken."""

from contextlib import nullcontext, suppress
from dataclasses import dataclass
from io import BytesIO
from itertools import product
from math import ceil
from threading import BoundedSemaphore, Lock
from typing import TYPE_CHECKING

from playbook.refusal import Refusal, invalid

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_MEGABYTES = 40
MAX_MEGAPIXELS = 80
# A JPEG is decoded straight to a fraction of its size.
MAX_JPEG_MEGAPIXELS = 120
# Each row of pixels costs memory of its own, however narrow it is.
MAX_SIDE = 65_535
LONG_SIDE = 2048
THUMBNAIL_SIDE = 640
TILE_SIDE = 256  # once shrunk
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
# A decoded photo can take hundreds of megabytes, so a table of phones takes turns, and large ones go alone.
LARGE = 16_000_000  # pixels
_DECODING, _DECODING_LARGE = BoundedSemaphore(2), Lock()


@dataclass(frozen=True)
class Prepared:
    image: bytes
    thumbnail: bytes
    width: int
    height: int


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 1_000_000:
        raise invalid(f"This file is larger than {MAX_MEGABYTES} MB, the most for one photo.", "photos")


def prepare(data: bytes) -> Prepared:
    """Upright, resized, in sRGB on white, and with no metadata."""
    from PIL import Image, UnidentifiedImageError
    from pillow_heif import register_heif_opener

    check_size(len(data))
    register_heif_opener()
    Image.MAX_IMAGE_PIXELS = MAX_JPEG_MEGAPIXELS * 1_000_000
    try:
        with _DECODING:
            picture = _decoded(data)
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise invalid("This file is not a JPEG, PNG, WebP, GIF, AVIF or HEIC picture.", "photos") from None
    except Exception as error:  # each decoder has its own ways to fail
        raise invalid("This picture is damaged or cut short.", "photos") from error
    image, (width, height) = _jpeg(picture), picture.size
    picture.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return Prepared(image, _jpeg(picture), width, height)


def _too_many_pixels() -> Refusal:
    most = (
        f"{MAX_MEGAPIXELS} megapixels, or {MAX_JPEG_MEGAPIXELS} in a JPEG, and {MAX_SIDE:,} pixels to a side"
    )
    return invalid(f"This picture is too large: the most is {most}. Send a smaller one.", "photos")


def _decoded(data: bytes) -> "Image":
    from PIL import Image

    sent = Image.open(BytesIO(data), formats=FORMATS)
    pixels = sent.width * sent.height
    # A phone's JPEG that carries a depth map is an MPO.
    most = MAX_JPEG_MEGAPIXELS if sent.format in ("JPEG", "MPO") else MAX_MEGAPIXELS
    if pixels > most * 1_000_000 or max(sent.size) > MAX_SIDE:
        raise _too_many_pixels()
    with _DECODING_LARGE if pixels > LARGE else nullcontext():
        try:
            return _plain(sent)
        finally:
            sent.close()  # frees its pixels before the next large one is let in


def _plain(sent: "Image") -> "Image":
    """The pixels alone, copied to a new image, to which no metadata can cling."""
    from PIL import ExifTags, Image, ImageCms, ImageOps

    scale = min(LONG_SIDE / max(sent.size), 1)
    size = (max(round(sent.width * scale), 1), max(round(sent.height * scale), 1))
    sent.draft(None, size)
    sent.load()
    picture = _shrunk(sent, size)
    # A damaged EXIF block is no reason to refuse a good picture.
    with suppress(Exception):
        picture.getexif()[ExifTags.Base.Orientation] = sent.getexif()[ExifTags.Base.Orientation]
        ImageOps.exif_transpose(picture, in_place=True)
    if profile := sent.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode="RGB") or picture
    plain = Image.new("RGB", picture.size)
    plain.paste(picture)
    return plain


def _shrunk(sent: "Image", size: tuple[int, int]) -> "Image":
    """A tile at a time, since converting the whole would copy it at its full size."""
    from PIL import Image

    factor = max(max(sent.size) // LONG_SIDE, 1)
    step, (width, height) = TILE_SIDE * factor, sent.size
    small = Image.new(_opaque(sent.crop((0, 0, 1, 1))).mode, (ceil(width / factor), ceil(height / factor)))
    for left, top in product(range(0, width, step), range(0, height, step)):
        tile = sent.crop((left, top, min(left + step, width), min(top + step, height)))
        small.paste(_opaque(tile).reduce(factor), (left // factor, top // factor))
    return small.resize(size, Image.Resampling.LANCZOS, box=(0, 0, width / factor, height / factor))


def _opaque(tile: "Image") -> "Image":
    from PIL import Image

    if tile.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white.
        return tile.convert("I").point(lambda level: level / 257).convert("L")
    if tile.has_transparency_data:
        tile, white = tile.convert("RGBA"), Image.new("RGB", tile.size, "white")
        white.paste(tile, mask=tile)
        return white
    return tile if tile.mode in ("RGB", "CMYK", "L") else tile.convert("RGB")


def _jpeg(picture: "Image") -> bytes:
    saved = BytesIO()
    picture.save(saved, "JPEG", quality=84, optimize=True)
    return saved.getvalue()
