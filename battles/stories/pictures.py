"""How an upload becomes a plain JPEG that says nothing of where it was taken."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from itertools import product
from math import ceil
from threading import BoundedSemaphore, Lock
from typing import TYPE_CHECKING

from playbook.refusal import Refusal, invalid
from playbook.words import listed

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_MEGABYTES = 40
# By what each decoder needs, so that none takes 500 MB. A plain JPEG is decoded straight to a fraction of its
# size; the last four hold the whole picture, some of them several times over.
MAX_MEGAPIXELS = {
    "JPEG": 120,
    "PNG": 80,
    "GIF": 80,
    "progressive JPEG": 50,
    "HEIC": 50,
    "AVIF": 30,
    "WebP": 25,
}
# Pillow's names for them. A phone's JPEG that carries a depth map is an MPO.
KINDS = {"MPO": "JPEG", "HEIF": "HEIC", "WEBP": "WebP"}
# Each row of pixels costs memory of its own, however narrow it is.
MAX_SIDE = 65_535
LONG_SIDE = 2048
THUMBNAIL_SIDE = 640
TILE_SIDE = 256  # once shrunk
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
# A table of phones takes turns, two at a time. A picture of over a quarter of its limit goes alone.
AT_ONCE = 2
_DECODING, _QUEUE = BoundedSemaphore(AT_ONCE), Lock()


@dataclass(frozen=True)
class Prepared:
    image: bytes
    thumbnail: bytes
    width: int
    height: int


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 1_000_000:
        raise invalid(f"This file is larger than {MAX_MEGABYTES} MB, the most for one photo.", "photos")


def prepare(data: bytes, side: int = LONG_SIDE) -> Prepared:
    """Upright, at most `side` pixels across, in sRGB on white, and with no metadata."""
    check_size(len(data))
    with _refusing():
        with _turn():
            large = _is_large(_opened(data))
        with _turn(alone=large):
            picture = _plain(_opened(data), side)
    image, (width, height) = _jpeg(picture), picture.size
    picture.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return Prepared(image, _jpeg(picture), width, height)


def thumbnail_of(jpeg: bytes) -> bytes:
    """For a JPEG that needs no other preparing. All of it is read, but at a fraction of its size."""
    with _refusing(), _turn():
        picture = _opened(jpeg)
        picture.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE), reducing_gap=1)
        return _jpeg(picture)


@contextmanager
def _turn(*, alone: bool = False) -> Iterator[None]:
    with ExitStack() as held:
        with _QUEUE:  # or two large ones would each hold one place, and wait for the other
            for _ in range(AT_ONCE if alone else 1):
                held.enter_context(_DECODING)
        yield


@contextmanager
def _refusing() -> Iterator[None]:
    from PIL import Image, UnidentifiedImageError

    try:
        yield
    except Refusal:
        raise
    except Image.DecompressionBombError:
        most = (f"{number} megapixels in {kind}" for kind, number in MAX_MEGAPIXELS.items())
        raise _too_large(listed(most)) from None
    except UnidentifiedImageError:
        raise invalid("This file is not a JPEG, PNG, WebP, GIF, AVIF or HEIC picture.", "photos") from None
    except Exception as error:  # each decoder has its own ways to fail
        raise invalid("This picture is damaged or cut short.", "photos") from error


def _too_large(most: str) -> Refusal:
    return invalid(f"This picture is too large: the most is {most}. Send a smaller one.", "photos")


def _opened(data: bytes) -> "Image":
    """Only its header is read."""
    from PIL import Image
    from pillow_heif import register_heif_opener

    register_heif_opener()
    Image.MAX_IMAGE_PIXELS = max(MAX_MEGAPIXELS.values()) * 1_000_000
    return Image.open(BytesIO(data), formats=FORMATS)


def _is_large(sent: "Image") -> bool:
    """Refuses one that is too large."""
    kind = (
        "progressive JPEG" if sent.info.get("progressive") else KINDS.get(str(sent.format), str(sent.format))
    )
    share = sent.width * sent.height / (MAX_MEGAPIXELS[kind] * 1_000_000)
    if share > 1:
        raise _too_large(f"{MAX_MEGAPIXELS[kind]} megapixels in {kind}")
    if max(sent.size) > MAX_SIDE:
        raise _too_large(f"{MAX_SIDE:,} pixels to a side")
    return share > 1 / 4


def _plain(sent: "Image", side: int) -> "Image":
    """The pixels alone, copied to a new image, to which no metadata can cling."""
    from PIL import ExifTags, Image, ImageCms, ImageOps

    scale = min(side / max(sent.size), 1)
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
    """The picture at a smaller size.

    A tile at a time, since converting the whole would copy it at its full size.
    """
    from PIL import Image

    factor = max(max(sent.size) // max(size), 1)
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
