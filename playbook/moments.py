"""The phases of a campaign and of a battle, as a player would say them."""

from collections.abc import Iterable

from playbook.words import listed

WHEN = {
    "setup": "before the campaign starts",
    "offensive": "while a round’s battles are on",
    "development": "in development",
    "ended": "once the campaign has ended",
    "muster": "during a muster",
    "deployment": "while the table is being set",
    "combat": "during the fight",
    "spoils (unconfirmed)": "while a result waits to be confirmed",
    "spoils (confirmed)": "once a result is confirmed",
}
CAMPAIGN_NOW = {
    "setup": "The campaign has not started yet",
    "offensive": "This round’s battles are not over yet",
    "development": "This round’s battles are over",
    "ended": "The campaign has ended",
}
# What follows a battle's name.
BATTLE_NOW = {
    "muster": "is mustering",
    "deployment": "is being set up on the table",
    "combat": "is being fought",
    "spoils": "has its result",
    "spoils (unconfirmed)": "has a result that waits to be confirmed",
    "spoils (confirmed)": "has its result",
    "done": "is over",
    "called-off": "was called off",
}


def only_when(phases: Iterable[str]) -> str:
    return f"You can only do that {listed((WHEN[phase] for phase in phases), 'or')}."
