import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from glorybrick.cli.startup import Problem, open_site
from playbook.refusal import Refusal

SUMMARY = "Write a campaign to standard output: whole, as a spreadsheet, or as a story."
FORMATS = ("zip", "json", "csv", "xlsx", "md", "html", "bbcode")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("slug", metavar="SLUG", help="the campaign, as in its address: /c/SLUG/")
    parser.add_argument("--format", choices=FORMATS, default="json", help="(default: json)")
    part = parser.add_mutually_exclusive_group()
    part.add_argument(
        "--battle", metavar="KEY", default="", help="md, html, bbcode: one battle, like battle-3"
    )
    part.add_argument(
        "--round", metavar="N", default="", help="md, html, bbcode: one round; 0 is the founding"
    )


def run(arguments: Namespace) -> None:
    if arguments.format in ("zip", "xlsx") and sys.stdout.isatty():
        raise Problem(f"This cannot be shown in a terminal. Send it to a file: > campaign.{arguments.format}")
    open_site()
    from campaign.exports.formats import export
    from campaign.models import Import
    from ledger.access.caller import Caller
    from ledger.books import Books
    from ledger.models import Campaign, Role

    unfinished = Import.objects.exclude(state=Import.State.DONE).exclude(campaign=None).values("campaign")
    slugs = list(Campaign.objects.exclude(pk__in=unfinished).order_by("-pk").values_list("slug", flat=True))
    if arguments.slug not in slugs:
        known = f"The newest are: {', '.join(slugs[:10])}." if slugs else "There are none here: check --data."
        raise Problem(f"There is no campaign {arguments.slug}. {known}")
    # Whoever can read the data folder can see all that a GM can.
    books = Books(Campaign.objects.get(slug=arguments.slug), Caller(None, Role.GM))
    try:
        write_out(export(books, arguments.format, arguments.battle, arguments.round).pieces)
    except Refusal as refusal:
        raise Problem(refusal.message) from None


def write_out(pieces: Iterable[bytes]) -> None:
    try:
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise Problem(f"The export could not be written: {error.strerror}.") from None
