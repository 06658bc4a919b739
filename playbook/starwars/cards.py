"""Unit and weapon cards, which players enter themselves."""

from dataclasses import dataclass

from playbook.refusal import Refusal
from playbook.skirmish.asks import Answers, Ask
from playbook.skirmish.game import Kind, Line, Stat
from playbook.starwars import tables
from playbook.starwars.tables import INFANTRY, VEHICLE_KINDS, WEAPON_KINDS, WeaponKind
from playbook.words import counted, listed

FARTHEST = 10_000
KIND_OPTIONS = {key: kind.label for key, kind in WEAPON_KINDS.items()}
WEAPON_CARD = (
    Ask("name", "Weapon", "text", required=True, most=60),
    Ask("kind", "Kind of weapon", "choice", "blaster", options=KIND_OPTIONS, rule="W4"),
    Ask("damage", "Damage", "whole", required=True, least=1, most=100_000, rule="W4"),
    Ask("range", "Range (cm)", "number", required=True, most=FARTHEST, rule="W3"),
    Ask("blast", "Blast radius (cm)", "number", 0, hint="For missiles, artillery and bombs.", rule="W6"),
    Ask("rounds", "Rounds a turn", "whole", 1, least=1, most=100, hint="For missiles and bombs.", rule="W3"),
)
WEAPONS = Ask("weapons", "Weapons", "rows", most=12, columns=WEAPON_CARD, rule="W3")
HOLD = (
    Ask("room", "Room for infantry", "whole", 0, most=200, rule="W7"),
    Ask("carries", "Carries one of", "choices", options=VEHICLE_KINDS, hint="For a dropship.", rule="W7"),
)


def _figures(cost: int, hp: int, move: int) -> tuple[Ask, ...]:
    return (
        Ask("cost", "Cost (credits)", "whole", cost, most=1_000_000, rule="W1"),
        Ask("hp", "HP", "whole", hp, least=1, most=100_000, rule="W4"),
        Ask("move", "Move (cm)", "number", move, most=FARTHEST, rule="W3"),
    )


KINDS = {INFANTRY: Kind("Infantry", (*_figures(100, 2, 15), WEAPONS))} | {
    key: Kind(label, (*_figures(500, 10, 25), *HOLD, WEAPONS), large=True)
    for key, label in VEHICLE_KINDS.items()
}


@dataclass(frozen=True)
class Weapon:
    key: str  # its place on the unit's card, from 1: two weapons may share a name
    name: str
    kind: WeaponKind
    damage: int
    range: float
    blast: float
    rounds: int

    @property
    def figures(self) -> str:
        blast = f", {cm(self.blast)} blast" if self.kind.blasts else ""
        rounds = f", {self.rounds} rounds a turn" if self.rounds > 1 else ""
        return f"{self.damage} damage to {cm(self.range)}{blast}{rounds}"


def cm(length: float) -> str:
    return f"{length:g} cm"


def weapons_of(profile: Answers) -> list[Weapon]:
    weapons = []
    for place, card in enumerate(profile["weapons"], 1):
        kind = WEAPON_KINDS[card["kind"]]
        rounds = card["rounds"] if kind.salvo else 1
        weapons.append(Weapon(str(place), **card | {"kind": kind, "rounds": rounds}))
    return weapons


def climb_of(kind: str) -> int:
    return tables.INFANTRY_CLIMB if kind == INFANTRY else tables.VEHICLE_CLIMB


def stat_card(line: Line) -> list[Stat]:
    profile = line.profile
    stats = [
        Stat("HP", str(profile["hp"])),
        Stat("Move", cm(profile["move"])),
        Stat("Climbs", counted(climb_of(line.kind), "block")),
    ]
    if profile.get("room"):
        stats.append(Stat("Room", f"{profile['room']} infantry"))
    if profile.get("carries"):
        kinds = listed((VEHICLE_KINDS[each].lower() for each in profile["carries"]), "or")
        stats.append(Stat("Carries", f"one {kinds}"))
    return stats + [Stat(each.name, f"{each.kind.label}: {each.figures}") for each in weapons_of(profile)]


def card_problems(line: Line) -> list[Refusal]:
    problems = []
    for card in line.profile["weapons"]:
        kind, name = WEAPON_KINDS[card["kind"]], f"{line.name}’s {card['name']}"
        if card["rounds"] > 1 and not kind.salvo:
            message = (
                f"{name} has {card['rounds']} rounds, but only missiles and bombs fire more than once a turn."
            )
            problems.append(Refusal("too-many-rounds", message, "W3"))
        if card["blast"] and not kind.blasts:
            message = f"{name} has a blast radius, but only missiles, artillery and bombs explode."
            problems.append(Refusal("no-blast", message, "W6"))
    return problems
