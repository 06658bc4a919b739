"""Making a backup of the site."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from glorybrick.backup import archive, snapshot


def save(path: Path) -> None:
    with TemporaryDirectory(prefix="scratch-", dir=settings.DATA_DIR) as scratch:
        database = Path(scratch) / archive.DATABASE
        snapshot.take(database)
        archive.pack(database, path)
