"""What the standings rank by."""

from ledger.books import Books
from ledger.commands import Command, CommandFields
from ledger.fields import Choice
from ledger.models import Phase, Ranking


class SetRankingFields(CommandFields):
    ranking = Choice(Ranking.values, help_text="`ground` is the number of Battlefields held.")


@Command("set-ranking", SetRankingFields, [Phase.SETUP, Phase.OFFENSIVE, Phase.DEVELOPMENT], gm=True)
def set_ranking(books: Books, ranking: str) -> str:
    """Choose the figure that orders the standings, and so decides the winner."""
    books.campaign.ranking = ranking
    return f"The standings now rank by {Ranking(ranking).label}."
