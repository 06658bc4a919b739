from argparse import ArgumentParser, Namespace

from glorybrick.cli.adduser import check_name
from glorybrick.cli.prompts import ask_password
from glorybrick.cli.startup import Problem, open_site

SUMMARY = "Give an account a new password, and lift its sign-in lockout."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")


def run(arguments: Namespace) -> None:
    open_site()
    from axes.utils import reset
    from django.contrib.auth.models import User

    from ledger.accounts import account_named

    name = User.normalize_username(arguments.name)
    check_name(name)
    user = account_named(name)
    if user is None:
        raise Problem(f"There is no account named {name}. To make one, run: glorybrick adduser {name}")
    user.set_password(ask_password(user))
    user.save(update_fields=["password"])
    reset(username=user.username)
    print(f"{user.username} has a new password.")
