"""The day on which a battle was really played. No rule cares about it."""

from datetime import date

from battles.models import Battle
from ledger.books import Books
from ledger.commands import Command, CommandFields
from ledger.fields import Day, Key
from playbook.refusal import Refusal, invalid


class DateBattleFields(CommandFields):
    battle = Key()
    played_on = Day(allow_null=True)


@Command("date-battle", DateBattleFields, gm=True)
def date_battle(books: Books, battle: str, played_on: date | None) -> str:
    """Correct the date on which a battle was played, once its result is confirmed."""
    fought = books.keyed(Battle, [battle]).get(battle)
    if fought is None:
        raise invalid(f"There is no battle with the key “{battle}”.", "battle")
    if not fought.confirmed:
        message = f"Until the result of {fought.mention} is confirmed, its date is given with the result."
        raise Refusal("wrong-phase", message)
    fought.played_on = played_on
    if played_on is None:
        return f"The GM removed the date of {fought.mention}."
    return f"The GM dated {fought.mention} {played_on.day} {played_on:%B %Y}."
