"""Commands that a GM gives during a round, or between its battles."""

from battles.selectors import open_battles
from ledger.books import Books
from ledger.commands import Command, Inputs
from ledger.models import Phase
from ledger.work import refuse_while_owed
from playbook.refusal import Refusal

UNDER_WAY = (Phase.OFFENSIVE, Phase.DEVELOPMENT)
BETWEEN = (Phase.SETUP, *UNDER_WAY)


class RoundCommand(Command):
    """A command that does one thing before development opens and another after, so it waits to see which."""

    def check_moment(self, books: Books, inputs: Inputs) -> None:
        refuse_while_owed(books, opening=[Phase.DEVELOPMENT])
        super().check_moment(books, inputs)


class BetweenCommand(RoundCommand):
    def check_moment(self, books: Books, inputs: Inputs) -> None:
        super().check_moment(books, inputs)
        if battles := open_battles(books):
            raise Refusal(
                "wrong-phase", f"You can only do that between battles, and {battles[0].mention} is still on."
            )
