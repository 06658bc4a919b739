"""A5: the honours that a GM awards to Heroes."""

from factions.commands.base import UnitKey
from factions.models import Unit
from ledger.books import Books
from ledger.commands import Command, CommandFields
from ledger.fields import Name
from playbook.refusal import Refusal, invalid

MOST_HONOURS = 50


class HonourFields(CommandFields):
    unit = UnitKey()
    honour = Name(help_text="Such as “Dragon Slayer”.")


@Command("award-honour", HonourFields, gm=True, chronicled=True, notifies=True)
def award_honour(books: Books, unit: Unit, honour: str) -> str:
    """A5: give a Hero an honour. It changes no figure."""
    if not unit.hero:
        raise Refusal("not-a-hero", f"Honours are for Heroes, and {unit} is not one.", "A5", "unit")
    if honour in unit.honours:
        raise Refusal("already-done", f"{unit} has the honour “{honour}” already.", "A5", "honour")
    if len(unit.honours) >= MOST_HONOURS:
        raise invalid(f"A Hero has room for {MOST_HONOURS} honours. Withdraw one first.", "honour")
    unit.honours = [*unit.honours, honour]
    return f"{unit} of {unit.faction} was awarded the honour “{honour}”."


@Command("withdraw-honour", HonourFields, gm=True, chronicled=True, notifies=True)
def withdraw_honour(books: Books, unit: Unit, honour: str) -> str:
    """A5: take an honour away again."""
    if honour not in unit.honours:
        raise Refusal("nothing-to-do", f"{unit} does not have the honour “{honour}”.", "A5", "honour")
    unit.honours = [each for each in unit.honours if each != honour]
    return f"The honour “{honour}” was withdrawn from {unit} of {unit.faction}."
