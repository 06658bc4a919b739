"""The combat tracker, for a phone at the table's edge."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify

from battles.display.ranks import Plight, Rank, ranks
from battles.forms.tracking import record
from battles.models import Battle, BattlePhase, Party, Side
from battles.selectors import battle_keyed, fighting, names, table_of
from battles.views.result import is_open_at_table, mine_at_table
from factions.models import Faction, StatCard
from factions.own_commands import lately
from factions.seating import may_act_for
from factions.stat_cards import cards_by_unit
from ledger.books import Books
from ledger.models import Entry
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import submit
from playbook.combat import is_defeated, may_fight_a_losing_battle
from playbook.table import ACTIVE, DESTROYED, LOCALS, Contingent, Table

DEEDS = ("spend-bennies", "betray", "choose-side", "approve-ally", "concede", "declare-losing-battle")


@dataclass
class TrackerRow:
    """Like units that share a plight, and what a tap can make of them."""

    keys: list[str]
    plight: Plight
    words: str
    taps: list[tuple[str, str]]
    options: list[tuple[str, str]]
    may_be_hit: bool

    @property
    def units(self) -> str:
        return " ".join(self.keys)


@dataclass
class TrackedForce:
    party: Party
    contingent: Contingent
    defeated: bool
    bennies: int
    rows: list[tuple[Rank, list[TrackerRow], list[StatCard]]]
    asked: Faction | None  # the lead whose answer it awaits
    # What the caller may do for it, or about it.
    mine: bool = False
    may_answer: bool = False
    may_lose: bool = False
    may_betray: Faction | None = None
    commands: list[tuple[Entry, bool]] = field(default_factory=list)  # R1: those given for it here
    may_join: list[tuple[str, Faction]] = field(default_factory=list)


@campaign_page
def combat(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    battle_keyed(books, key)
    if request.POST.get("command") in ("units", "locals"):
        attempt, books = record(request, books, key)
    else:
        attempt = submit(request, books, *DEEDS)
    if attempt.done:
        return redirect(f"{request.path}#{slugify(request.POST.get('at', ''))}".rstrip("#"))
    battle = battle_keyed(books, key)
    context: dict[str, object] = {"battle": battle, "tab": "battles"}
    if battle.phase == BattlePhase.COMBAT:
        table, called = table_of(books, battle), names(books, battle)
        may_record = is_open_at_table(books, battle, "record-casualties")
        parties = fighting(books, battle)
        cards = cards_by_unit(books, (each.key for party in parties for each in party.fighters))
        forces = [_force(books, battle, table, party, cards) for party in parties]
        _list_commands(books, battle, [force for force in forces if force.mine])
        context |= {
            "forces": forces,
            "turns": [called.get(each, each) for each in battle.turn_order],
            "may_record": may_record,
            "recorder": mine_at_table(books, battle)[0] if may_record and not books.caller.is_gm else None,
            "locals_bennies": battle.bennies.get(LOCALS, 0),
        }
    return page(request, books, "battles/combat.html", context, attempt)


def _list_commands(books: Books, battle: Battle, forces: list[TrackedForce]) -> None:
    factions = [force.party.faction for force in forces]
    given = lately(books, factions, {*DEEDS, "record-casualties"}, after=battle.moved_at)
    for force in forces:
        force.commands = given[force.party.faction.key]


def _force(
    books: Books, battle: Battle, table: Table, party: Party, cards: Mapping[str, StatCard]
) -> TrackedForce:
    key, called = party.faction.key, names(books, battle)
    own, hostile = table[key], {each.key for each in table.enemy_factions(key)}
    enemies = [other.faction for other in fighting(books, battle) if other.faction.key in hostile]
    lone = len(enemies) == len(table.enemies(key)) == 1  # the locals are an enemy too
    rows = [
        (rank, _squads(rank, enemies, called, lone=lone), _cards(rank, cards))
        for rank in ranks(party.fighters)
    ]
    asked = battle.lead_of(party.asked)
    force = TrackedForce(party, own, is_defeated(own, table), battle.bennies.get(key, 0), rows, asked)
    force.may_answer = asked is not None and may_act_for(books, asked)
    force.mine = may_act_for(books, party.faction)
    if force.mine:
        force.may_lose = not party.suicide_run and may_fight_a_losing_battle(own, table)
        force.may_betray = None if own.lead else battle.lead_of(party.side)
        if party.side == Side.MEDDLER:
            leads = ((side.value, battle.lead_of(side)) for side in Side if side != party.asked)
            force.may_join = [(side, lead) for side, lead in leads if lead]
    return force


def _cards(rank: Rank, cards: Mapping[str, StatCard]) -> list[StatCard]:
    """Like units are nearly always on one card, but need not be."""
    return list(dict.fromkeys(cards[each.key] for each in rank.fighters if each.key in cards))


def _squads(rank: Rank, enemies: list[Faction], called: Mapping[str, str], *, lone: bool) -> list[TrackerRow]:
    """The tracker's rows for one rank.

    A `lone` enemy is credited without being asked for, since a betrayal may yet bring another.
    """
    labels = {each: each.label(called) for each in rank.possible(enemies, always_name=True)}
    if lone:
        unnamed = Plight(DESTROYED, None, rank.first.brought)
        labels[unnamed._replace(by=enemies[0].key)] = labels.pop(unnamed)
    slain = [each for each in labels if each.fate == DESTROYED and (each.by or len(enemies) < 2)]
    choices = {each.choice: label for each, label in labels.items()}
    squads = []
    for plight, keys in rank.plights().items():
        standing = plight.fate == ACTIVE
        taps = [(each.choice, labels[each]) for each in slain] if standing else [(ACTIVE, "Stand back up")]
        options = list((choices | {plight.choice: plight.label(called)}).items())
        may_be_hit = standing and plight.damage < rank.most_damage
        squads.append(TrackerRow(keys, plight, plight.words(called), taps, options, may_be_hit))
    return squads
