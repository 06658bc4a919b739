"""A guest who lets themselves in by a link: the name that they type, and their form sent twice."""

import hashlib
import unicodedata
from collections.abc import Callable
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from ledger.fields import Key
from ledger.views.once import create_once_under
from playbook.refusal import invalid

LONGEST_NAME = 40
# A nonce signs its sender in, so it must be hard to guess, and it soon lapses.
SHORTEST_NONCE, RESENT_WITHIN = 12, timedelta(hours=1)


def nonce_field() -> Key:
    meaning = "Random, and kept secret. Sent again within an hour, it finds the same guest."
    return Key(required=False, min_length=SHORTEST_NONCE, help_text=meaning)


def guest_once(
    link: str, typed: str, nonce: str, seat_newcomer: Callable[[str], User], among: QuerySet[User]
) -> User:
    """The guest that `seat_newcomer` makes with this name; or the one `among` these that this form has made.

    The answer may be lost, and its cookie with it. The form sent again must then find the same guest.
    """
    name = _checked(typed)
    key = hashlib.sha256(ascii((link, name, nonce)).encode()).hexdigest()
    still_guests = among.filter(is_active=True, password__startswith=UNUSABLE_PASSWORD_PREFIX)
    lately = still_guests.filter(date_joined__gt=timezone.now() - RESENT_WITHIN)
    return create_once_under(key if len(nonce) >= SHORTEST_NONCE else "", lately, lambda: seat_newcomer(name))


def _checked(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", typed).split())
    if not name:
        raise invalid("Type your name, so that the others know who you are.", "name")
    if len(name) > LONGEST_NAME:
        raise invalid(f"A name has {LONGEST_NAME} characters at most.", "name")
    # Others would see it cut at the @, and so without "(guest)".
    if "@" in name or not name.isprintable():
        raise invalid("Type a first name or a nickname, with no @ and no hidden characters.", "name")
    return name
