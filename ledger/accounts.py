"""Accounts: a request's, finding one by its name in any case, and keeping new names distinct."""

from typing import Any, cast

from django.contrib.auth import forms
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest


def user_of(request: HttpRequest) -> User:
    """The account of a request that only the signed-in can make."""
    return cast(User, request.user)


def caseless(username: str) -> str:
    return User.normalize_username(username).casefold()


def namesakes(username: str, among: QuerySet[User] | None = None) -> list[User]:
    """The accounts with this name in any case. Databases differ on what a capital is, so Python compares."""
    among, wanted = User.objects.all() if among is None else among, caseless(username)
    ids = [pk for pk, name in among.values_list("pk", "username") if caseless(name) == wanted]
    return list(among.filter(pk__in=ids).order_by("pk"))


def account_named(username: str, among: QuerySet[User] | None = None) -> User | None:
    """The account with this name, in any case.

    Phones add capitals, so case matters only where it tells two older accounts apart.
    """
    among = User.objects.all() if among is None else among
    if exact := among.filter(username=User.normalize_username(username)).first():
        return exact
    found = namesakes(username, among)
    return found[0] if len(found) == 1 else None


@transaction.atomic
def save_new_account(user: User) -> None:
    """Raises IntegrityError if the name has been taken, in any case, since it was checked."""
    # No constraint can say this while older twins are stored, so sign-ups queue on the oldest account's row.
    User.objects.select_for_update(no_key=True).order_by("pk").first()
    if namesakes(user.username):
        raise IntegrityError(f"The username {user.username} is taken.")
    user.save()


class DistinctUsername:
    """A form mixin that refuses a username that is taken, in any case.

    For a form that names an account. One that keeps its name may keep its twin.
    """

    cleaned_data: dict[str, Any]
    instance: User

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name != self.instance.username and namesakes(name, User.objects.exclude(pk=self.instance.pk)):
            raise ValidationError("Somebody has that name already. Pick another.", "unique")
        return name


class NewAccountForm(DistinctUsername, forms.UserCreationForm[User]):
    pass
