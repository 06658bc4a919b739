import os
import sqlite3
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, Error

from glorybrick.backup import BackupRefused
from glorybrick.backup.archive import check_destination
from glorybrick.cli.startup import Problem, open_site
from glorybrick.folder import data_folder

SUMMARY = "Save the whole site, with its photos, in one file. The site may be running."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a new file, or an older backup to replace")


def run(arguments: Namespace) -> None:
    path = named_file(arguments.file)
    with explained(f"Cannot back up to {path}"):
        if arguments.file.endswith(("/", os.sep)) and not path.exists():
            raise Problem(f"There is no folder {path}.")
        check_destination(path)
        # A mistyped --data must not put an empty backup in the place of a good one.
        nothing = f"There is nothing to back up: the site in {data_folder()} has no data. Check --data."
        if not os.environ.get("DATABASE_URL") and not data_folder().exists():
            raise Problem(nothing)
        open_site()
        from glorybrick.backup.rows import holds_data
        from glorybrick.backup.saving import save

        if not holds_data(DEFAULT_DB_ALIAS):
            raise Problem(nothing)
        save(path)
        print(f"Backed up {contents()} to {path}")


def named_file(name: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111  (Path's own methods can raise)


def contents() -> str:
    from django.contrib.auth.models import User

    from battles.models import Photo
    from ledger.models import Campaign

    counts = {
        "campaign": Campaign.objects.count(),
        "account": User.objects.count(),
        "photo": Photo.objects.count(),
    }
    return "{}, {} and {}".format(*(f"{n:,} {thing}{'' if n == 1 else 's'}" for thing, n in counts.items()))


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except BackupRefused as refusal:
        raise Problem(str(refusal)) from refusal
    except OSError as error:
        raise Problem(f"{failure}: {error.strerror or error}.") from error
    except (Error, sqlite3.Error) as error:
        raise Problem(f"{failure}: the database failed: {' '.join(str(error).split())}") from error
