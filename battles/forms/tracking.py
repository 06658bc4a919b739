"""From a tap on the combat tracker to `record-casualties`, when several phones may tap at once.

Each form says what its row showed. A tap on a row that has changed since is refused, since it may be news
that somebody else has just recorded; a change to any other row does not get in its way.
"""

from functools import partial
from typing import Any

from django.http import HttpRequest, QueryDict

from battles.display.ranks import Plight, ranks
from battles.forms.casualties import whole
from battles.models import Battle
from battles.selectors import battle_keyed, fighting
from ledger.books import Books
from ledger.models import Campaign
from ledger.views.parsing import parse_number
from ledger.views.submitting import Attempt, submit
from playbook.refusal import Refusal, invalid

TRIES = 8
# No battle is open at revision 0. Leaving the refusal to the gateway lets it first spot a form sent twice.
OUT_OF_DATE = 0


def record(request: HttpRequest, books: Books, key: str) -> tuple[Attempt, Books]:
    """Give a posted `units` or `locals` form. The books returned are those to draw a refusal from."""
    for _ in range(TRIES):
        battle = battle_keyed(books, key)
        attempt = submit(
            request, books, units=partial(_units, books, battle), locals=partial(_locals, books, battle)
        )
        if attempt.refusal is None or attempt.refusal.code != "stale":
            return attempt, books
        read_at = books.campaign.revision
        books = Books(Campaign.objects.get(pk=books.campaign.pk), books.caller)
        if books.campaign.revision == read_at:
            break
    message = (
        "Somebody else has just changed that row. See how it stands now, and tap again if yours is news."
    )
    attempt.refusal = Refusal("stale", message, "C1")
    return attempt, books


def _command(
    books: Books, battle: Battle, posted: QueryDict, *, fresh: bool, **told: Any
) -> tuple[str, dict[str, Any]]:
    return "record-casualties", {
        "battle": battle.key,
        "faction": posted.get("faction") or None,
        "expected_revision": books.campaign.revision if fresh else OUT_OF_DATE,
        **told,
    }


def _units(books: Books, battle: Battle, posted: QueryDict) -> tuple[str, dict[str, Any]]:
    keys = posted.get("units", "").split()
    was = Plight.chosen(posted.get("was", ""), whole(posted.get("had", ""), "had", "Damage"))
    if "tap" in posted:
        count, becomes = 1, Plight.chosen(posted.get("tap", ""), was.damage)
    elif "hit" in posted:
        count, becomes = 1, was._replace(damage=was.damage + 1)
    else:
        count = whole(posted.get("count", "1"), "count", "How many")
        damage = whole(posted.get("damage", "").strip() or str(was.damage), "damage", "Damage")
        becomes = Plight.chosen(posted.get("fate", ""), damage)
    if not 1 <= count <= len(keys):
        raise invalid(f"How many: this row has {len(keys)}, so {count} cannot be changed.", "count", "C1")
    fresh = any(
        rank.plights().get(was) == keys for party in fighting(books, battle) for rank in ranks(party.fighters)
    )
    return _command(books, battle, posted, fresh=fresh, casualties=list(map(becomes.casualty, keys[:count])))


def _locals(books: Books, battle: Battle, posted: QueryDict) -> tuple[str, dict[str, Any]]:
    fresh = parse_number(posted.get("had", ""), "had", "Losses") == battle.locals_lost
    lost = parse_number(posted.get("locals_lost", ""), "locals_lost", "Ü lost in all")
    return _command(books, battle, posted, fresh=fresh, locals_lost=lost)
