"""The day on which a battle was really played. No rule cares about it."""

from datetime import date, timedelta

from django.utils import timezone

from battles.commands.base import battle_named
from ledger.books import Books
from ledger.commands import Command, CommandFields
from ledger.fields import Day, Key
from playbook.refusal import Refusal, invalid

FIRST_YEAR = 1990  # anything earlier is a slip, such as the year 26
EARLIEST_ZONE = timedelta(hours=14)  # ahead of UTC


def check_played_on(day: date | None) -> None:
    """Refuse a date that is too long ago, or yet to come.

    It is no field's check, since a stored report may hold any date, and must still import.
    """
    if day and not date(FIRST_YEAR, 1, 1) <= day <= (timezone.now() + EARLIEST_ZONE).date():
        cause = "is too long ago" if day.year < FIRST_YEAR else "has not come yet"
        raise invalid(f"Played on: {day.day} {day:%B} {day.year} {cause}. Check the date.", "played_on")


class DateBattleFields(CommandFields):
    battle = Key()
    played_on = Day(allow_null=True)


@Command("date-battle", DateBattleFields, gm=True)
def date_battle(books: Books, battle: str, played_on: date | None) -> str:
    """Correct the date on which a battle was played, once its result is confirmed."""
    fought = battle_named(books, battle)
    if not fought.confirmed:
        message = f"Until the result of {fought.mention} is confirmed, its date is given with the result."
        raise Refusal("wrong-phase", message)
    check_played_on(played_on)
    fought.played_on = played_on
    if played_on is None:
        return f"The GM removed the date of {fought.mention}."
    return f"The GM dated {fought.mention} to {played_on.day} {played_on:%B %Y}."
