"""Reading a zip export, as the site made it or as somebody unpacked it and zipped it again."""

import zlib
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from campaign.exports.zip_export import DOCUMENT
from playbook.refusal import Refusal, invalid

# The list of a zip's members is read whole, and takes ten times its size in memory. This is about 200,000.
LONGEST_LIST = 16 * 2**20
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError, OverflowError)
ENCRYPTED = 1


class SmallReads:
    """A file that refuses to be read in a piece larger than `LONGEST_LIST`."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.seek, self.tell, self.seekable = file, file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > LONGEST_LIST:
            raise Refusal("too-large", "This zip holds far more files than an export does.")
        return self.file.read(size)


class Archive:
    """The files in the folder that holds the JSON, wherever in the zip that is."""

    def __init__(self, file: IO[bytes]) -> None:
        try:
            self.zip = ZipFile(cast(IO[bytes], SmallReads(file)))
        except DAMAGE:
            raise invalid("This zip is damaged or cut short. Download or copy it again.") from None
        # A member gives no more than its stated size, so this cannot be passed by lying.
        self.unpacked = sum(info.file_size for info in self.zip.infolist())
        # Some tools on Windows write backslashes. macOS adds a folder of shadows.
        paths = [(info.filename.replace("\\", "/"), info) for info in self.zip.infolist()]
        paths = [(path, info) for path, info in paths if "__MACOSX" not in path.split("/")]
        found = [path for path, _ in paths if path.rpartition("/")[2] == DOCUMENT]
        if not found:
            raise invalid(
                f"This zip is not an export: it has no {DOCUMENT}. It may be a workbook or a backup."
            )
        if len(found) > 1:
            raise invalid(f"This zip has {len(found)} files called {DOCUMENT}. Zip one campaign at a time.")
        folder = found[0].removesuffix(DOCUMENT)
        self.members: dict[str, ZipInfo] = {
            path.removeprefix(folder): info for path, info in paths if path.startswith(folder)
        }

    def read(self, name: str) -> bytes:
        """One file's bytes. The caller has checked the member's size."""
        info = self.members[name]
        if info.flag_bits & ENCRYPTED:
            raise invalid("This zip has a password. Zip it again without one.")
        # Python would unpack the other methods whole, whatever size was stated.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise invalid(f"{name} is compressed in an unusual way. Zip it again with the method Deflate.")
        try:
            with self.zip.open(info) as member:
                return b"".join(iter(lambda: member.read(2**20), b""))
        except DAMAGE:
            raise invalid(f"This zip is damaged: {name} cannot be unpacked.") from None
