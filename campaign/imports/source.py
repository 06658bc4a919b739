"""The file that is imported: a JSON export, or a zip of one and its pictures."""

import os
import shutil
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

import filetype
from django.conf import settings
from django.db import connection

from battles.stories.pictures import MAX_MEGABYTES
from campaign.exports.zip_export import DOCUMENT
from campaign.imports.archives import Archive
from campaign.imports.faults import fault, need
from playbook.refusal import Refusal, invalid

# Memory follows the count of names and values more than the bytes. 5,000 battles have about 8 million.
MOST_VALUES = 12_000_000
ADVICE = "Whoever runs the site can import it with “glorybrick import”."


class Source:
    """The JSON is read whole, and so an upload's is bounded. Pictures are read one at a time."""

    def __init__(self, file: IO[bytes], uploaded: bool) -> None:
        self.file, self.uploaded, self.named = file, uploaded, set[str]()
        self.size = file.seek(0, os.SEEK_END)
        file.seek(0)
        kind = getattr(filetype.archive_match(file.read(8192)), "extension", "")
        if kind in ("gz", "bz2", "xz", "7z", "rar"):
            raise invalid(f"This is a {kind} file. Unpack it, and import the JSON or a zip of the folder.")
        self.archive = Archive(file) if kind == "zip" else None
        if self.archive:
            self._check_room(self.archive.unpacked)

    def _check_room(self, unpacked: int) -> None:
        # Photos do not shrink in a zip, so on the command line a real export of any size is within this.
        limit = settings.ZIP_IMPORT_LIMIT + (0 if self.uploaded else self.size)
        if unpacked > limit:
            gigabytes = settings.ZIP_IMPORT_LIMIT / 2**30
            raise Refusal("too-large", f"This zip unpacks to more than {gigabytes:g} GB, which is the limit.")
        # Thumbnails and indexes take room too.
        if connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA_DIR).free < unpacked * 1.2:
            message = f"The site’s disk has no room for this campaign’s {unpacked // 2**20:,} MB."
            raise Refusal("too-large", message)

    def json(self) -> bytes:
        size = self.archive.members[DOCUMENT].file_size if self.archive else self.size
        if self.uploaded and size > settings.IMPORT_LIMIT:
            advice = ADVICE if self.archive else f"Export the campaign as a zip instead. {ADVICE}"
            message = f"This JSON is larger than {settings.IMPORT_LIMIT // 2**20} MB, the most for an upload."
            raise Refusal("too-large", f"{message} {advice}")
        self.file.seek(0)
        content = self.archive.read(DOCUMENT) if self.archive else self.file.read()
        if self.uploaded and sum(map(content.count, b"[{,:")) > MOST_VALUES:
            message = f"This file holds more than {MOST_VALUES:,} names and values, the most for an upload."
            raise Refusal("too-large", f"{message} {ADVICE}")
        return content

    def expect_picture(self, image: str, place: str) -> None:
        """Check a picture without reading it, so that a missing file is refused before the long part."""
        if not self.archive:
            cause = "this names a file, so import the whole zip that it came in"
            need(not image.endswith(".jpg"), place, cause)
            return
        need(image in self.archive.members, place, f"the zip has no file {image[:80]!r}")
        need(image not in self.named, place, "another picture has this file")
        small = self.archive.members[image].file_size <= MAX_MEGABYTES * 1_000_000
        need(small, place, f"this file is larger than {MAX_MEGABYTES} MB, the most for one photo")
        self.named.add(image)

    def picture(self, image: str, place: str) -> bytes:
        try:
            return self.archive.read(image) if self.archive else b64decode(image, validate=True)
        except ValueError:
            raise fault(place, "this must be base64") from None


@contextmanager
def spooled(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """Copy a stream to a temporary file.

    A zip is read from its end, which a request's body or a pipe cannot be.
    """
    with TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR) as file:
        shutil.copyfileobj(stream, file, 2**20)
        yield file
