import os
import signal
from argparse import ArgumentParser, Namespace
from pathlib import Path

from glorybrick.backup.archive import check_destination
from glorybrick.backup.rows import count_rows, holds_data
from glorybrick.backup.saving import save
from glorybrick.backup.workspace import workspace
from glorybrick.cli.startup import Problem, explained, open_site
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
        open_site(upgrade=False)
        if not holds_data():
            raise Problem(nothing)
        tidy_up_if_stopped()
        with workspace(data_folder()) as scratch:
            save(path, scratch)
        print(f"Backed up {contents()} to {path}")


def named_file(name: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111  (Path's own methods can raise)


def tidy_up_if_stopped() -> None:
    """Take SIGTERM as Ctrl-C, which clears the scratch copy away."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def contents() -> str:
    tables = {"campaign": "ledger_campaign", "account": "auth_user", "photo": "battles_photo"}
    counts = {thing: count_rows(table) for thing, table in tables.items()}
    return "{}, {} and {}".format(*(f"{n:,} {thing}{'' if n == 1 else 's'}" for thing, n in counts.items()))
