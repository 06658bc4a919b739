"""D1 to D6: who moves when, and what the tactical roll decided."""

from collections.abc import Iterable
from typing import Any

from battles import selectors
from battles.commands.deployment import force_name
from battles.models import Battle, Photo
from ledger.books import Books
from ledger.views.submitting import Attempt
from playbook import tactics


def briefing(books: Books, battle: Battle, attempt: Attempt, layout: Iterable[Photo]) -> dict[str, Any]:
    called = selectors.names(books, battle)
    parties = {party.faction.key: party for party in selectors.fighting(books, battle)}
    forces = tactics.forces(selectors.table_of(books, battle), battle.turn_order)
    return {
        "turns": [
            {"name": called[key], "party": parties.get(key), "bennies": battle.bennies_given.get(key, 0)}
            for key in battle.turn_order
        ],
        "layout": layout,
        "rushing": [called[key] for key in battle.turn_order if key in parties and parties[key].rushes],
        "dice": [
            {
                "field": f"rolls.{force.key}",
                "name": force_name(books, battle, force.key),
                "die": force.die,
                "typed": attempt.posted.get(f"rolls.{force.key}", ""),
            }
            for force in forces
            if force.die
        ],
        "roll": _tactical_roll(books, battle, tactics.Tactics(**battle.tactics)) if battle.tactics else None,
    }


def _tactical_roll(books: Books, battle: Battle, roll: tactics.Tactics) -> dict[str, Any]:
    called = {key: force_name(books, battle, key) for key in roll.order}
    return {
        "order": [
            {"name": called[key], "score": roll.scores[key], "die": roll.dice.get(key)} for key in roll.order
        ],
        "swaps": [(called[loser], called[winner]) for loser, winner in roll.swaps.items()],
        "ambush": [called[key] for key in roll.ambush],
    }
