"""The `glorybrick` command.

Each subcommand is a module with `SUMMARY`, `add_arguments(parser)` and `run(arguments)`. It imports models
only after `open_site()`, because Django's settings depend on `--data`.
"""

import os
import sys
from argparse import ArgumentParser

from django.db import OperationalError

from glorybrick import __version__
from glorybrick.cli import adduser, backup, check, export, importing, password, restore, serve, worker
from glorybrick.cli.startup import Problem

SUBCOMMANDS = {
    "serve": serve,
    "worker": worker,
    "adduser": adduser,
    "password": password,
    "export": export,
    "import": importing,
    "backup": backup,
    "restore": restore,
    "check": check,
}


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="glorybrick", description="A campaign manager for brick wargames.")
    parser.add_argument("--version", action="version", version=f"glorybrick {__version__}")
    choices = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, subcommand in SUBCOMMANDS.items():
        choice = choices.add_parser(name, help=subcommand.SUMMARY, description=subcommand.SUMMARY)
        subcommand.add_arguments(choice)
        choice.add_argument(
            "--data", metavar="DIR", help="the data folder (default: GLORYBRICK_DATA, else your user's)"
        )
        choice.set_defaults(run=subcommand.run)
    return parser


def main(argv: list[str] | None = None) -> int:
    parser = make_parser()
    arguments = parser.parse_args(argv)
    if arguments.data == "":
        parser.error("--data needs a folder")
    if arguments.data is not None:
        os.environ["GLORYBRICK_DATA"] = arguments.data
    try:
        arguments.run(arguments)
    except Problem as problem:
        print(f"glorybrick: {problem}", file=sys.stderr)
        return 1
    except OperationalError as error:
        print(f"glorybrick: The database failed: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
