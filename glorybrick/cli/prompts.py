"""Asking for a new password."""

import sys
from getpass import getpass
from typing import TYPE_CHECKING

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from glorybrick.cli.startup import Problem

if TYPE_CHECKING:
    from django.contrib.auth.models import User


def ask_password(user: "User") -> str:
    """Ask twice at a terminal. Otherwise the first line of standard input is the password."""
    if sys.stdin.isatty():
        try:
            password = getpass(f"Password for {user.username}: ")
            if getpass("Once more: ") != password:
                raise Problem("The two passwords differ. Nothing was changed.")
        except EOFError:
            password = ""
    else:
        password = sys.stdin.readline().rstrip("\r\n")
    if not password:
        raise Problem("No password was given. Type one, or pipe it in as one line.")
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Problem(" ".join(error.messages)) from error
    return password
