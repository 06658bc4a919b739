"""The grid's tables and columns, and the headings that each goes by."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from campaign.commands.move_in import MOST_THINGS
from factions.commands.founding import MOST_FACTIONS
from factions.ground import MOST_BATTLEFIELDS
from factions.lists.columns import KNOWN, heading_word
from factions.lists.figures import DIGIT


class Holds(StrEnum):
    NAME = "name"
    FACTION = "faction"  # a Faction's name
    FIGURE = "figure"
    FLAG = "flag"


@dataclass(frozen=True)
class Column:
    key: str
    label: str
    headings: str  # where two could be this column, the earlier wins
    holds: Holds = Holds.NAME
    rare: bool = False  # shown only once something is in it
    weight: int = 1  # as a sign of which table this is

    @cached_property
    def words(self) -> list[str]:
        return self.headings.split(", ")

    def rank(self, cell: str) -> int | None:
        return next((self.words.index(word) for word in words_for(cell) if word in self.words), None)


@dataclass(frozen=True)
class Kind:
    key: str
    label: str
    titles: str
    most: int
    columns: tuple[Column, ...]  # the name is first


_OWNER = "owner, owned by, faction, held by, holder, controlled by, controller, belongs to, side, besitzer, fraktion"
_AT = "kept at, at, held at, location, where, battlefield, stored at, place, ort"
_PRODUCTION = "production, prod, facilities, facility, produktion"
_FORTIFICATION = "fortification, fortifications, fort, forts, walls, defence, defense, befestigung"
_NOTES = Column("notes", "Notes", "notes, note, comments, comment, remarks, description, notizen", rare=True)

FACTIONS = Kind(
    "factions",
    "Factions",
    "factions, faction, kingdoms, nations, fraktionen",
    MOST_FACTIONS,
    (
        Column(
            "name", "Faction", "faction, factions, fraktion, kingdom, nation, empire, realm, name, army, side"
        ),
        Column(
            "headquarters",
            "HQ",
            "hq, headquarters, head quarters, home, home base, base, capital, hauptquartier",
        ),
        Column(
            "budget",
            "Budget",
            "budget, treasury, money, funds, bank, cash, gold, ü, unit inches",
            Holds.FIGURE,
            weight=3,
        ),
        Column("glory", "Glory", "glory, ruhm, gloire", Holds.FIGURE, weight=3),
        Column("sacrifice", "Sacrifice", "sacrifice, sacrifices, sac, opfer", Holds.FIGURE, weight=3),
        Column("alert", "Alert", "alert, alarm", Holds.FIGURE, weight=3),
        Column("team", "Team", "team, alliance, coalition, équipe"),
        Column(
            "npc",
            "Non-player",
            "non player, nonplayer, npc, non player faction, gm, gm s, monsters, nsc",
            Holds.FLAG,
        ),
        Column("production", "HQ Production", f"hq production, {_PRODUCTION}", Holds.FIGURE, rare=True),
        Column(
            "fortification",
            "HQ Fortification",
            f"hq fortification, {_FORTIFICATION}",
            Holds.FIGURE,
            rare=True,
        ),
        Column("colour", "Colour", "colour, color, farbe, couleur", rare=True),
        _NOTES,
    ),
)
BATTLEFIELDS = Kind(
    "battlefields",
    "Battlefields",
    "battlefields, battlefield, territories, territory, ground, places, regions, provinces, map, schlachtfelder",
    MOST_BATTLEFIELDS,
    (
        Column(
            "name",
            "Battlefield",
            "battlefield, battlefields, territory, region, province, schlachtfeld, name, place, location, land",
        ),
        Column("owner", "Owner", _OWNER, Holds.FACTION),
        Column("production", "Production", _PRODUCTION, Holds.FIGURE),
        Column("fortification", "Fortification", _FORTIFICATION, Holds.FIGURE),
        Column("disrupted", "Disrupted", "disrupted, disrupted facilities", Holds.FIGURE, rare=True),
        Column("hq", "Is an HQ", "hq, is hq, is an hq, headquarters, capital", Holds.FLAG, rare=True),
        _NOTES,
    ),
)
LOOT = Kind(
    "loot",
    "Loot",
    "loot, loot items, items, treasure, treasures, relics, artifacts, artefacts, beute",
    MOST_THINGS,
    (
        Column(
            "name", "Loot", "loot, loot item, item, items, treasure, relic, artifact, artefact, beute, name"
        ),
        Column("value", "Value", "value, worth, ü, unit inches, cost, price, wert, valeur", Holds.FIGURE),
        Column("owner", "Owner", _OWNER, Holds.FACTION),
        Column("at", "Kept at", _AT),
        Column("bearer", "Borne by", "borne by, bearer, carried by, hero", rare=True),
        _NOTES,
    ),
)
PRISONERS = Kind(
    "prisoners",
    "Prisoners",
    "prisoners, prisoner, captives, gefangene",
    MOST_THINGS,
    (
        Column("name", "Prisoner", "prisoner, prisoners, captive, name"),
        Column(
            "faction", "Its own Faction", "its own faction, faction, from, owner, belongs to", Holds.FACTION
        ),
        Column("captor", "Held by", "held by, captor, captured by, jailer", Holds.FACTION),
        Column("at", "Held at", _AT),
    ),
)
# Its other columns are those of an army list.
ARMIES = Kind(
    "armies",
    "Armies",
    "armies, army, units, troops, army lists, rosters, armeen",
    2 * MOST_FACTIONS,
    (
        Column(
            "name", "Unit", "unit, units, unit name, unit type, troop, troops, model, minifig, einheit, name"
        ),
        Column("owner", "Faction", "faction, army, owner, side, fraktion"),
    ),
)
TABLES = (FACTIONS, BATTLEFIELDS, LOOT, PRISONERS)
# Each of these is a label with its value beside it.
FACTS = (
    Column("name", "Campaign", "campaign, campaign name, kampagne"),
    Column("round", "Round", "round, next round, round number, start at round, runde", Holds.FIGURE),
    Column(
        "offensive",
        "Dealt first",
        "dealt first, first, next, next up, goes first, whose turn, offensive, next offensive, first offensive",
        Holds.FACTION,
    ),
    Column("tables", "Tables", "tables, offensives per round, offensives each round, tische", Holds.FIGURE),
)
COUNTER = re.compile(r"counter ?[: ] ?(.+)|(.+?) ?\(counter\)", re.I)
TRIMMINGS = re.compile(r"^(?:current|total|our|the|\d+) | (?:level|lvl|bricks|points|name|left|ü|u)$")


@lru_cache(maxsize=4096)
def words_for(cell: str) -> tuple[str, ...]:
    """A heading as it is, and without its trimmings: "Current Alert level" is "alert"."""
    if COUNTER.fullmatch(cell):
        return ()
    word = heading_word(cell)
    return word, TRIMMINGS.sub("", word)


def fact_labelled(cell: str) -> Column | None:
    return next((fact for fact in FACTS if fact.rank(cell) is not None), None)


def kind_titled(cell: str) -> Kind | None:
    words = set(words_for(cell))
    return next((kind for kind in (*TABLES, ARMIES) if words.intersection(kind.titles.split(", "))), None)


class Headings(NamedTuple):
    """One way to read a row of headings."""

    kind: Kind
    columns: dict[str, int]  # where each is
    known: int  # how many of the cells it accounts for
    score: float


def readings_of(cells: Sequence[str], titled: Kind | None = None) -> list[Headings]:
    """The likeliest tables that this row could head: more than one only if they tie."""
    if sum(map(bool, cells)) < 2 or any(DIGIT.match(cell) and len(cell) < 6 for cell in cells):
        return []
    found = [each for kind in (*TABLES, ARMIES) if (each := _read_as(kind, cells, titled))]
    return [each for each in found if each.score == max(other.score for other in found)]


def _read_as(kind: Kind, cells: Sequence[str], titled: Kind | None) -> Headings | None:
    free = {at: cell for at, cell in enumerate(cells) if cell}
    columns: dict[str, int] = {}
    score = 0.75 if kind is titled else 0
    for column in kind.columns:
        if ranked := [(rank, at) for at, cell in free.items() if (rank := column.rank(cell)) is not None]:
            columns[column.key] = min(ranked)[1]
            del free[columns[column.key]]
            score += column.weight
    others = sum(heading_word(cell) in KNOWN for cell in free.values()) if kind is ARMIES else 0
    telling = "name" in columns and heading_word(cells[columns["name"]]) != "name"
    if len(columns) + others < 2 and not telling:
        return None
    score += others + (0.5 if telling else 0 if "name" in columns else -0.75)
    return Headings(kind, columns, len(columns) + others, score)
