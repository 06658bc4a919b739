"""The ordinary commands that bring whole Armies to the table."""

from collections.abc import Sequence
from typing import Any

from battles.forces import brick_of
from battles.models import Kind, Side, Waiver
from campaign.core.rounds import holders_of_offensives
from factions.models import Faction, Unit
from factions.selectors import army, battlefields_of
from ledger import gateway
from ledger.batch import MOST_COMMANDS
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Phase
from ledger.snapshots import plain
from playbook.names import likeness


class Script:
    """Commands for a batch. Each is tried as it is added, so the next can name what it will make."""

    def __init__(self, books: Books) -> None:
        self.books = books.trial()
        self.commands: list[dict[str, Any]] = []

    def add(self, type: str, **fields: Any) -> list[str]:
        """Returns the keys that the command will make."""
        command, batch, made = plain({"type": type, **fields}), COMMANDS["batch"], len(self.books.created)
        batch.give(self.books, {"commands": [command]})
        self.commands.append(command)
        return self.books.created[made:]

    def give(self) -> None:
        """One batch, unless there are rulings on more units than that holds. The campaign must be locked."""
        for start in range(0, len(self.commands), MOST_COMMANDS):
            given = {"commands": self.commands[start : start + MOST_COMMANDS]}
            gateway.run_as(self.books.campaign, self.books.caller, "batch", given)


def fit_to_fight(books: Books, faction: Faction) -> list[Unit]:
    return [unit for unit in army(books, faction) if not (unit.defeated or unit.held_at_id)]


def stage(script: Script, place: str, sides: Sequence[Faction]) -> None:
    """Begin combat between whole Armies. The first side attacks, the second defends, and any others meddle."""
    books, (attacker, defender, *meddlers) = script.books, sides
    for faction in sides:
        _provide(script, faction, Side.DEFENDER if faction == defender else Side.ATTACKER)
    held = [each.key for each in battlefields_of(books, defender) if likeness(each.name) == likeness(place)]
    [ground] = held[-1:] or script.add("add-battlefield", name=place, owner=defender.key)
    script.add("start-campaign" if books.campaign.phase == Phase.SETUP else "close-development")
    if not attacker.holds_offensive:
        script.add("move-offensive", faction=holders_of_offensives(books)[0].key, to=attacker.key)
    waived = {"waive": [Waiver.CAP.value]} if meddlers else {}
    script.add(
        "declare-offensive", faction=attacker.key, kind=Kind.ASSAULT.value, battlefield=ground, **waived
    )
    for faction in meddlers:
        script.add("choose-side", faction=faction.key, side=Side.MEDDLER.value)
    for faction in sides:
        script.add("muster", faction=faction.key, units=[unit.key for unit in fit_to_fight(books, faction)])
    script.add("close-muster", force=True)
    script.add("begin-combat")


def _provide(script: Script, faction: Faction, side: str) -> None:
    """M4, M5: grant just the bricks and the Alert that sending its largest unit needs. More Alert would rush."""
    size = max(1, *(unit.size for unit in fit_to_fight(script.books, faction)))
    lacking = {name: size - getattr(faction, name) for name in (brick_of(side), "alert")}
    if needed := {name: lack for name, lack in lacking.items() if lack > 0}:
        script.add("grant", faction=faction.key, reason="To send the whole Army.", **needed)
