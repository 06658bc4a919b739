"""Whom a member can post as, and reading that from a form."""

from typing import Any

from django.http import QueryDict

from factions.models import Faction
from factions.seating import my_factions
from ledger.books import Books
from playbook.refusal import invalid

ANNOUNCEMENT, FACTION = "announcement", "faction:"


def voices(books: Books) -> list[tuple[str, str]]:
    """Each one's value and label. The first is the usual one."""
    played = [(FACTION + each.key, each.name) for each in my_factions(books)]
    if books.caller.is_gm:
        return [(ANNOUNCEMENT, "An announcement to all"), ("", "The narrator"), *played]
    return played or [("", books.caller.name)]


def voice_in(books: Books, posted: QueryDict) -> dict[str, Any]:
    """The keywords for `write_post` or `publish_post`."""
    voice = posted.get("voice", "")
    if voice == ANNOUNCEMENT:
        return {"announcement": True}
    return {"faction": faction_keyed(books, voice.removeprefix(FACTION))}


def faction_keyed(books: Books, key: str | None) -> Faction | None:
    if not key:
        return None
    if faction := next((each for each in books.find(Faction) if each.key == key), None):
        return faction
    raise invalid("There is no such Faction; its founding may have been undone.", "faction")
