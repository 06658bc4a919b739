import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from pathlib import Path

from glorybrick.cli.startup import Problem, open_site
from playbook.refusal import Refusal

SUMMARY = "Make a new campaign from a zip or JSON export, and print its slug as the last line."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--owner", metavar="NAME", required=True, help="the account that will be its GM")


def run(arguments: Namespace) -> None:
    open_site()
    from django.contrib.auth.models import User

    from campaign.imports import import_campaign
    from campaign.imports.source import spooled
    from ledger.accounts import account_named

    name = User.normalize_username(arguments.owner.encode(errors="replace").decode())
    owner = account_named(name, User.objects.filter(is_active=True))
    if owner is None:
        raise Problem(f"There is no active account named {name}. Make one with: glorybrick adduser NAME")
    try:
        with (
            arguments.file.open("rb") as given,
            nullcontext(given) if given.seekable() else spooled(given) as file,
        ):
            campaign = import_campaign(owner, file, report=show if sys.stderr.isatty() else None)
    except OSError as error:
        raise Problem(f"Cannot read {arguments.file}: {error.strerror}.") from error
    except MemoryError as error:
        raise Problem(f"There is not enough memory for {arguments.file}. Nothing was imported.") from error
    except Refusal as refusal:
        raise Problem(f"{refusal.message} Nothing was imported.") from refusal
    print(f"Imported {campaign.undo_floor - 1} entries of history. The new campaign's slug is:")
    print(campaign.slug)


def show(percent: int) -> None:
    print(f"Importing: {percent}%", end="\r" if percent < 100 else "\n", file=sys.stderr, flush=True)
