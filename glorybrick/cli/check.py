from argparse import ArgumentParser, Namespace

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import SystemCheckError

from glorybrick.cli.startup import Problem, load_settings

SUMMARY = "Check the settings, and fail on any warning."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--deploy", action="store_true", help="also check what a site on the internet needs")


def run(arguments: Namespace) -> None:
    load_settings()
    try:
        call_command("check", deploy=arguments.deploy, fail_level="WARNING")
    except SystemCheckError as error:
        advice = ""
        if arguments.deploy and not settings.SECURE_SSL_REDIRECT:
            advice = "\nBehind an HTTPS proxy, set GLORYBRICK_URL=https://… and GLORYBRICK_BEHIND_PROXY=1."
        raise Problem(str(error).removeprefix("SystemCheckError: ") + advice) from error
