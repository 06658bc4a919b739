"""Finding a member by name, and making the account of a new one."""

from django.contrib.auth.models import User
from django.db import IntegrityError

from ledger.accounts import NewAccountForm, account_named, save_new_account
from ledger.books import Books
from playbook.refusal import Refusal, invalid


def member_named(books: Books, username: str) -> User | None:
    return account_named(username, User.objects.filter(memberships__campaign=books.campaign))


def makes_accounts(books: Books) -> bool:
    return books.caller.user is not None and books.caller.user.is_superuser


def new_account(books: Books, account: NewAccountForm) -> User:
    if not makes_accounts(books):
        raise Refusal("forbidden", "Only a site administrator can make accounts.")
    if not account.is_valid():
        raise invalid(str(next(iter(account.errors.values()))[0]))
    user = account.save(commit=False)
    try:
        save_new_account(user)
    except IntegrityError:
        raise invalid("Somebody took that username a moment ago.", "username") from None
    return user
