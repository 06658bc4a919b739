"""B1: who hosts a battle, and how its turns stand.

Commands and busy pages have no query to spare, so they read `Campaign.hosted_battles`. `campaign.turns` writes
that again, under the lock, whenever any of it changes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from battles.models import Battle, BattlePhase
from battles.selectors import open_battles, parties
from factions.models import Faction
from factions.seating import seats
from ledger.books import Books
from ledger.models import Campaign
from playbook.refusal import Refusal


@dataclass(frozen=True)
class Hosted:
    """A battle that has, or once had, a host. Nothing here is secret."""

    host_id: int | None = None  # a user's; None while the battle needs a new host
    host: str = ""
    hours: int = 0  # for each turn's orders
    series: int = 0  # the `Battle.reopened_at` of the turns that count
    # By the key of each of its Factions, their names by user's id. A Faction with none is the GMs'.
    players: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    published: int = 0  # the number of the latest published turn
    published_at: int = 0  # and the campaign's revision just after it
    has_set_aside: bool = False
    # The rest is about the open turn, and is blank outside combat.
    turn: int = 0
    turn_id: int | None = None
    owners: Sequence[str] = ()
    rush: bool = False
    awaited: Sequence[str] = ()
    stalled: bool = False  # it has no host, or one who may not read its sealed orders
    mark: str = ""  # of its clock, if it has a deadline
    deadline: str = ""

    @property
    def waits(self) -> dict[str | None, str]:
        """A name for each thing that the open turn waits for, by Faction's key; `None` stands for the host."""
        waiting: list[str | None] = [*self.awaited, None] if self.turn else []
        return {who: f"turn:{self.turn_id}:{who or ''}" for who in waiting}

    @property
    def due_at(self) -> datetime | None:
        return datetime.fromisoformat(self.deadline) if self.deadline else None


def all_hosted(campaign: Campaign) -> dict[int, Hosted]:
    """By battle's id."""
    return {int(pk): Hosted(**stored) for pk, stored in campaign.hosted_battles.items()}


def hosted(books: Books, battle: Battle) -> Hosted | None:
    stored = books.campaign.hosted_battles.get(str(battle.pk))
    return Hosted(**stored) if stored else None


def in_turns(books: Books) -> list[tuple[Battle, Hosted]]:
    """The battles that have an open turn."""
    battles = open_battles(books) if books.campaign.hosted_battles else []
    found = ((each, hosted(books, each)) for each in battles if each.phase == BattlePhase.COMBAT)
    return [(battle, state) for battle, state in found if state and state.turn]


def awaited_factions(books: Books, state: Hosted) -> list[Faction]:
    found = books.keyed(Faction, state.awaited)
    return [found[key] for key in state.awaited if key in found]


def is_host(books: Books, battle: Battle) -> bool:
    state, user = hosted(books, battle), books.caller.user
    return state is not None and user is not None and state.host_id == user.pk and books.caller.plays


def factions_in(books: Books, battle: Battle) -> set[int]:
    """The ids of the players' Factions that fight, or have asked to."""
    taking_part = (party for party in parties(books, battle) if party.fights or party.asked)
    return {party.faction_id for party in taking_part if not party.faction.npc}


def plays(books: Books, faction: Faction) -> bool:
    """Whether the caller has a seat there. Being a GM is not enough."""
    return books.caller.plays and not faction.npc and faction.pk in seats(books)


def gives_orders(books: Books, state: Hosted | None, faction: Faction) -> bool:
    """B3: its players do. A GM does only while it has none, and so never writes over orders unseen."""
    return plays(books, faction) or (
        books.caller.is_gm and state is not None and state.players.get(faction.key) == {}
    )


def check_no_later_turn(books: Books, battle: Battle, revision: int) -> None:
    """R2: what was done in a battle at this revision stands, once a later turn is published."""
    if (state := hosted(books, battle)) and state.published_at >= revision:
        message = f"turn {state.published} of {battle.mention} was published after #{revision}"
        raise Refusal("too-late", f"It is too late for that: {message}.", "R2")


def is_umpire(books: Books, battle: Battle) -> bool:
    """P1: whether the caller reports in no Faction's name. A GM does, and so does a host with no Faction there."""
    return books.caller.is_gm or (is_host(books, battle) and not seats(books) & factions_in(books, battle))
