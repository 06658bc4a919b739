from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.db import IntegrityError

from glorybrick.cli.prompts import ask_password
from glorybrick.cli.startup import Problem, open_site

if TYPE_CHECKING:
    from django.contrib.auth.models import User

SUMMARY = "Make an account."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--admin", action="store_true", help="let the account use the site's admin pages")
    parser.add_argument(
        "--token", action="store_true", help="ask nothing, and print a new API token as the last line"
    )


def run(arguments: Namespace) -> None:
    open_site()
    from django.contrib.auth.models import User

    from glorybrick.accounts.tokens import make_token
    from ledger.accounts import account_named, namesakes, save_new_account

    name = User.normalize_username(arguments.name)
    check_name(name)
    user = account_named(name) or next(iter(namesakes(name)), None)
    if user is None:
        user = User(username=name, is_staff=arguments.admin, is_superuser=arguments.admin)
        user.set_password(None if arguments.token else ask_password(user))
        try:
            save_new_account(user)
        except IntegrityError as error:
            raise Problem(f"An account named {name} was made just now by someone else.") from error
        print(f"Made the {'admin ' if arguments.admin else ''}account {name}.")
    elif arguments.token and user.username == name:
        reuse(user, admin=arguments.admin)
    else:
        raise Problem(
            f"There is already an account named {user.username}. "
            f"To give it a new password, run: glorybrick password {user.username}"
        )
    if arguments.token:
        print(make_token(user, "Command line")[1])


def check_name(name: str) -> None:
    from django.contrib.auth.models import User

    try:
        User._meta.get_field("username").clean(name, None)
    except ValidationError as error:
        raise Problem(
            f"{name!r} cannot be a name. Use 1 to 150 letters, digits and @ . + - _, with no spaces."
        ) from error


def reuse(user: "User", *, admin: bool) -> None:
    if not user.is_active:
        raise Problem(f"The account {user.username} is deactivated, so its token would not work.")
    print(f"The account {user.username} already exists.")
    if admin and not (user.is_staff and user.is_superuser):
        user.is_staff = user.is_superuser = True
        user.save(update_fields=["is_staff", "is_superuser"])
        print("It is now an admin.")
