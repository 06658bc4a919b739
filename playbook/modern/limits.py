"""N1 to N6: what a piece may carry, and what a force may hold."""

from collections.abc import Iterator, Sequence

from playbook.modern import tables
from playbook.modern.profiles import armour_of, chassis_of, is_vehicle, mounted, protection
from playbook.refusal import Refusal
from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Line
from playbook.words import counted


def of_piece(line: Line, rules: Answers) -> Iterator[Refusal]:
    if line.kind == "demolition":
        if protection(line.profile):
            yield Refusal("no-armour", f"{line.name}: a Demolition figure has no vest or shield.", "N2")
        if (picked := len(line.profile["explosives"])) > tables.MOST_EXPLOSIVES:
            message = f"{line.name} has {picked} kinds of explosive, and may pick two at most."
            yield Refusal("too-many-explosives", message, "N2")
    if not is_vehicle(line):
        return
    weapons, most = mounted(line), chassis_of(line, rules).mounts
    if weapons["cannon"] and line.kind not in tables.CANNON_CARRIERS:
        yield Refusal("cannot-carry", f"{line.name}: only a tank or a large boat may carry a cannon.", "N3")
    if weapons.total() > most:
        message = (
            f"{line.name} mounts {counted(weapons.total(), 'weapon')}, and has room for {most or 'none'}."
        )
        yield Refusal("too-many-weapons", message, "N6")
    if line.kind == "tank":
        if armour_of(line).number < tables.ARMOURS["heavy"].number:
            yield Refusal("tank-armour", f"{line.name}: a tank must have heavy armour or better.", "N5")
        if weapons["cannon"] != 1 or weapons["railgun"]:
            message = (
                f"{line.name}: a tank must have one cannon, and may add only a machine gun of either sort."
            )
            yield Refusal("tank-weapons", message, "N6")


def of_army(lines: Sequence[Line]) -> Iterator[Refusal]:
    def count(*kinds: str) -> int:
        return sum(line.count for line in lines if line.kind in kinds)

    specialists, troopers = count(*tables.SPECIALISTS), count("trooper")
    if troopers < (needed := specialists * tables.TROOPERS_FOR_A_SPECIALIST):
        message = (
            f"Each Heavy, Medic, Sniper or Demolition figure takes seven troopers. With {specialists} of them "
            f"this force needs {needed} troopers, and it has {troopers}."
        )
        yield Refusal("too-many-specialists", message, "N1")
    if count("hero") > 1:
        yield Refusal("too-many-heroes", f"A force may have one Hero, and this has {count('hero')}.", "N1")
    if lines and not count(*tables.FIGURES) and not any(line.profile.get("crewed") for line in lines):
        yield Refusal("no-driver", "This force has no figures, so nothing in it can act.", "N5")
