"""The whole of a campaign as a zip: its JSON, and each picture as a file."""

from collections.abc import Iterator
from io import BytesIO, RawIOBase
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.utils import timezone

from battles.models import Photo
from campaign.exports import json_export
from campaign.exports.hostings import exported_photos
from campaign.models import CampaignMap
from ledger.books import Books

DOCUMENT = "campaign.json"


class Outflow(RawIOBase):
    """A file that cannot be wound back, so what was written to it can be sent and forgotten."""

    def __init__(self) -> None:
        self.waiting = BytesIO()

    def write(self, piece: Any) -> int:
        return self.waiting.write(piece)

    def take(self) -> bytes:
        taken, self.waiting = self.waiting.getvalue(), BytesIO()
        return taken


def member(name: str) -> ZipInfo:
    info = ZipInfo(name, timezone.localtime().timetuple()[:6])
    info.compress_type, info.external_attr = ZIP_DEFLATED, 0o644 << 16
    return info


def add_jpeg(archive: ZipFile, name: str, image: bytes | memoryview) -> None:
    """A JPEG gets no smaller; but some readers cannot stream a member that is merely stored."""
    archive.writestr(member(name), image, compresslevel=0)


def stream(books: Books) -> Iterator[bytes]:
    """The zip's bytes.

    The JSON comes last, and names only pictures that were written, whatever is deleted meanwhile.
    """
    files, out = json_export.Files(), Outflow()
    with ZipFile(out, "w") as archive:
        for number, pk in enumerate(exported_photos(books), 1):
            for image in Photo.everything.filter(pk=pk).values_list("image", flat=True):
                files.photos[pk] = f"photos/{number:04}.jpg"
                add_jpeg(archive, files.photos[pk], image)
                yield out.take()
        for image in CampaignMap.objects.filter(campaign=books.campaign).values_list("image", flat=True):
            if image:
                files.map = "map.jpg"
                add_jpeg(archive, files.map, image)
        with archive.open(member(DOCUMENT), "w") as document:
            for piece in json_export.stream(books, files):
                document.write(piece)
                yield out.take()
    yield out.take()
