"""The Factions, and all that one of them holds."""

from collections import defaultdict
from typing import Any
from urllib.parse import quote

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from battles.models import Battle, BattlePhase, Side
from battles.selectors import engagements, locked_budget
from campaign.core.collection import collection
from campaign.core.views.battlefields import RECENT
from factions import selectors as holdings
from factions.models import Faction, Seat, Unit
from factions.seating import may_act_for
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Phase
from ledger.queries import built_once
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import submit
from playbook import development
from playbook.names import by_name, public_name

FIGHTING = (Side.ATTACKER, Side.DEFENDER, Side.MEDDLER)
ON_PARADE = 7


@built_once
def _recently_fought(faction_id: int) -> QuerySet[Battle]:
    """A Faction's latest battles.

    By the round of its party first, so that an index leads straight to the newest.
    """
    fought = Battle.objects.filter(
        parties__faction=faction_id, parties__side__in=FIGHTING, parties__void=False
    ).only("key", "kind", "place", "round", "phase", "offensive", "victor")
    return fought.exclude(phase=BattlePhase.CALLED_OFF).order_by("-parties__round", "-number")[:RECENT]


@built_once
def _seated(campaign_id: int) -> QuerySet[Seat, tuple[int, str, int]]:
    return Seat.objects.filter(member__campaign=campaign_id).values_list(
        "faction_id", "member__user__username", "member_id"
    )


def _players(books: Books) -> dict[int, list[str]]:
    """Who plays each Faction. The same query tells the caller's own seats."""
    players, seats = defaultdict(list), _seated(books.campaign.pk)
    for faction_id, username, _ in by_name(seats, lambda seat: seat[1]):
        players[faction_id].append(public_name(username))
    if member := books.caller.member:
        books.caller.seats = frozenset(faction_id for faction_id, _, holder in seats if holder == member.pk)
    return players


def _standing(books: Books, faction: Faction, army: list[Unit], players: list[str]) -> dict[str, Any]:
    return {
        "faction": faction,
        "players": players,
        "units": len(army),
        "worth": holdings.worth(army),
        "battlefields": holdings.listed_ground(books, faction),
        "at_stake": locked_budget(books, faction),
        "founding": holdings.is_founding(books, faction) and not faction.retired,
        "may_develop": not faction.retired and COMMANDS["recruit"].is_open(books, faction=faction.key),
    }


@campaign_page
@require_safe
def factions(request: HttpRequest, books: Books) -> HttpResponse:
    armies, players = defaultdict(list), _players(books)
    for unit in holdings.living_units(books):
        armies[unit.faction_id].append(unit)
    standings = [
        _standing(books, each, armies[each.pk], players[each.pk]) for each in holdings.factions(books)
    ]
    context = {"standings": standings, "may_found": COMMANDS["found-faction"].is_open(books)}
    return page(request, books, "core/factions.html", context)


@campaign_page
def faction(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    players = _players(books)
    faction = row_or_404(books, Faction, key)
    attempt = submit(request, books, "recruit")
    if attempt.done:
        return redirect(f"{request.path}#card-{quote(attempt.posted.get('stat_card', ''))}")
    army, held = holdings.army_and_prisoners(books, faction)
    working, tiles = holdings.working_facilities(books, faction), collection(books, faction, army)
    context = {
        **_standing(books, faction, army, players[faction.pk]),
        "tab": "factions",
        "mine": may_act_for(books, faction),
        "working": working,
        "income": development.income(working, books.settings) if faction.present else 0,
        "capacity": development.capacity(working, books.settings),
        "capacity_left": holdings.capacity_left(books, faction),
        "developing": books.campaign.phase == Phase.DEVELOPMENT,
        "may_change": not faction.retired and COMMANDS["set-stat-card"].is_open(books, faction=key),
        "tiles": tiles,
        "parade": [tile for tile in tiles if tile.captured < len(tile.units)][:ON_PARADE],
        "at_home": holdings.like_units(unit for unit in army if not unit.held_at_id),
        "captured": holdings.like_units(unit for unit in army if unit.held_at_id),
        "prisoners": holdings.like_units(unit for unit in held if unit.faction_id != faction.pk),
        "loot": [item for item in holdings.loot(books) if item.owner == faction],
        "engaged_in": engagements(books).get(faction),
        "battles": books.link(_recently_fought(faction.pk)),
    }
    return page(request, books, "core/faction.html", context, attempt)
