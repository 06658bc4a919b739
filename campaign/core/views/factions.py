"""The Factions, and all that one of them holds."""

from collections import defaultdict
from typing import Any, NamedTuple
from urllib.parse import quote

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from battles.models import FIGHTING, Battle, BattlePhase
from battles.selectors import locked_budget, open_battles
from campaign.core.collection import collection
from campaign.core.views.battlefields import RECENT
from factions import selectors as holdings
from factions.counters import held_counters
from factions.models import Faction, Seat, Unit
from factions.seating import may_act_for
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Phase, Role
from ledger.queries import blanks, built_once
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import submit
from playbook import development
from playbook.names import by_name, public_name
from playbook.refusal import Refusal

ON_PARADE = 7
# A Faction's latest battles, with any that it has asked to join. See `ledger.queries` for why it is SQL.
# By the round of its party first, so that an index leads straight to the newest.
RECENTLY_FOUGHT = f"""
    SELECT battle.id, battle.key, kind, place, battle.round, phase, offensive_id, victor_id
    FROM battles_party party JOIN battles_battle battle ON battle.id = party.battle_id
    WHERE party.faction_id = %s AND NOT party.void AND NOT battle.void AND phase <> %s
        AND (side IN ({blanks(FIGHTING)}) OR asked > '')
    ORDER BY party.round DESC, number DESC LIMIT {RECENT}
"""


@built_once
def _seated(campaign_id: int) -> QuerySet[Seat, tuple[int, str, int, bool]]:
    return Seat.objects.filter(member__campaign=campaign_id, faction__npc=False).values_list(
        "faction_id", "member__user__username", "member_id", "stand_in"
    )


class Seating(NamedTuple):
    players: dict[int, list[str]]  # by the Faction's id
    mine: list[Faction]  # the caller's, with the retired and those that they only stand in for last


def _seating(books: Books) -> Seating:
    """Who plays each Faction."""
    players, held, member = defaultdict(list), {}, books.caller.member
    for faction_id, username, holder, stand_in in by_name(_seated(books.campaign.pk), lambda seat: seat[1]):
        players[faction_id].append(public_name(username))
        if member and holder == member.pk:
            held[faction_id] = stand_in
    mine = (each for each in holdings.factions(books) if each.pk in held)
    return Seating(players, sorted(mine, key=lambda each: (each.retired, held[each.pk])))


def _summary(books: Books, faction: Faction, army: list[Unit], players: list[str]) -> dict[str, Any]:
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
    return _all_factions(request, books, _seating(books))


@campaign_page
def faction(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    return _one_faction(request, books, _seating(books), row_or_404(books, Faction, key))


@campaign_page
def my_army(request: HttpRequest, books: Books) -> HttpResponse:
    """The caller's Faction, or every Faction if they play none.

    It is drawn here, as a redirect would cost a phone a second request, and would not open offline.
    """
    seating = _seating(books)
    if seating.mine:
        return _one_faction(request, books, seating, seating.mine[0])
    if request.method not in ("GET", "HEAD"):
        raise Refusal("forbidden", "You play no Faction in this campaign.")
    return _all_factions(request, books, seating)


def _all_factions(request: HttpRequest, books: Books, seating: Seating) -> HttpResponse:
    armies, players = defaultdict(list), seating.players
    for unit in holdings.living_units(books):
        armies[unit.faction_id].append(unit)
    standings = [
        _summary(books, each, armies[each.pk], players[each.pk]) for each in holdings.factions(books)
    ]
    context = {
        "tab": "more" if seating.mine else "factions",
        "standings": standings,
        "may_found": COMMANDS["found-faction"].is_open(books),
        "unseated": books.caller.role == Role.PLAYER and not seating.mine,
    }
    return page(request, books, "core/factions.html", context)


def _one_faction(request: HttpRequest, books: Books, seating: Seating, faction: Faction) -> HttpResponse:
    attempt = submit(request, books, "recruit")
    if attempt.done:
        return redirect(f"{request.path}#card-{quote(attempt.posted.get('stat_card', ''))}")
    army, held = holdings.holdings_shown(books, faction)
    working, tiles = holdings.working_facilities(books, faction), collection(books, faction, army)
    battles = books.link(Battle.objects.raw(RECENTLY_FOUGHT, [faction.pk, BattlePhase.CALLED_OFF, *FIGHTING]))
    context = {
        **_summary(books, faction, army, seating.players[faction.pk]),
        "tab": "factions" if faction in seating.mine or not seating.mine else "more",
        "my_armies": seating.mine if faction in seating.mine and seating.mine[1:] else [],
        "mine": may_act_for(books, faction),
        "counters": held_counters(books.campaign, faction),
        "working": working,
        "income": development.income(working, books.settings) if faction.draws_income else 0,
        "capacity": holdings.capacity_of(books, faction),
        "capacity_left": holdings.capacity_left(books, faction),
        "developing": books.campaign.phase == Phase.DEVELOPMENT,
        "may_change": not faction.retired and COMMANDS["set-stat-card"].is_open(books, faction=faction.key),
        "tiles": tiles,
        "parade": [tile for tile in tiles if tile.captured < len(tile.units)][:ON_PARADE],
        "at_home": holdings.like_units(unit for unit in army if not unit.held_at_id),
        "captured": holdings.like_units(unit for unit in army if unit.held_at_id),
        "prisoners": holdings.like_units(held),
        "loot": [item for item in holdings.loot(books) if item.owner == faction],
        "engaged_in": next((each for each in open_battles(books) if each in battles), None),
        "battles": battles,
    }
    return page(request, books, "core/faction.html", context, attempt)
