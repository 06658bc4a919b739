"""Who sees which photos, and how an upload becomes a plain JPEG that says nothing of where it was taken."""

from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from threading import BoundedSemaphore
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from battles.models import Photo
from ledger.books import Books
from playbook.refusal import Refusal, invalid

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_MEGABYTES = 40
MAX_MEGAPIXELS = 80
LONG_SIDE = 2048
THUMBNAIL_SIDE = 640
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")
# A decoded photo can take hundreds of megabytes, so a table of phones takes turns.
_DECODING = BoundedSemaphore(2)


@dataclass(frozen=True)
class Prepared:
    image: bytes
    thumbnail: bytes
    width: int
    height: int


def visible_photos(books: Books) -> QuerySet[Photo]:
    """Oldest first, and without their pixels. Spectators see only what a GM has approved."""
    photos = Photo.objects.filter(campaign_id=books.campaign.pk).order_by("pk")
    photos = photos.exclude(battle__void=True).exclude(battlefield__void=True)
    return photos if books.caller.plays else photos.filter(approved=True)


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 1_000_000:
        raise invalid(f"This file is larger than {MAX_MEGABYTES} MB, the most for one photo.", "photos")


def prepare(data: bytes) -> Prepared:
    """Upright, resized, in sRGB on white, and with no metadata."""
    from PIL import Image, ImageOps, UnidentifiedImageError
    from pillow_heif import register_heif_opener

    check_size(len(data))
    register_heif_opener()
    too_many = invalid(
        f"This picture has more than {MAX_MEGAPIXELS} megapixels. Send a smaller one.", "photos"
    )
    try:
        with _DECODING, Image.open(BytesIO(data), formats=FORMATS) as sent:
            if sent.width * sent.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_many
            scale = min(LONG_SIDE / max(sent.size), 1)
            sent.draft(None, (max(int(sent.width * scale), 1), max(int(sent.height * scale), 1)))
            sent.load()
            # A damaged EXIF block is no reason to refuse a good picture.
            with suppress(Exception):
                ImageOps.exif_transpose(sent, in_place=True)
            picture = _plain(sent)
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        raise invalid("This file is not a JPEG, PNG, WebP, GIF or HEIC picture.", "photos") from None
    except Exception as error:  # each decoder has its own ways to fail
        raise invalid("This picture is damaged or cut short.", "photos") from error
    image, (width, height) = _jpeg(picture), picture.size
    picture.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return Prepared(image, _jpeg(picture), width, height)


def _plain(picture: "Image") -> "Image":
    """The pixels alone, copied to a new image, to which no metadata can cling."""
    from PIL import Image, ImageCms

    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white.
        picture = picture.convert("I").point(lambda level: level / 257).convert("L")
    elif picture.has_transparency_data:
        picture = picture.convert("RGBA")
    elif picture.mode not in ("RGB", "CMYK", "L"):
        picture = picture.convert("RGB")
    picture.thumbnail((LONG_SIDE, LONG_SIDE), Image.Resampling.LANCZOS)
    mask = picture.getchannel("A") if picture.mode == "RGBA" else None
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode="RGB") or picture
    plain = Image.new("RGB", picture.size, "white")
    plain.paste(picture.convert("RGB"), mask=mask)
    return plain


def _jpeg(picture: "Image") -> bytes:
    saved = BytesIO()
    picture.save(saved, "JPEG", quality=84, optimize=True)
    return saved.getvalue()
