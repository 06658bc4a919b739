"""G3: what the standings rank by, and the goal that ends the campaign."""

from decimal import Decimal

from campaign.commands.base import BETWEEN
from campaign.core.ranking import goal_told
from ledger.books import Books
from ledger.commands import Command, CommandFields
from ledger.fields import Inches, Key, Whole
from ledger.models import Ranking
from ledger.snapshots import plain
from playbook.refusal import invalid
from playbook.words import listed

RANKINGS = f"{listed([*Ranking.values, 'counter:KEY'], 'or')}; `ground` is the number of Battlefields held."


class SetRankingFields(CommandFields):
    ranking = Key(help_text=RANKINGS)


@Command("set-ranking", SetRankingFields, BETWEEN, gm=True)
def set_ranking(books: Books, ranking: str) -> str:
    """Choose the figure that orders the standings, and so decides the winner."""
    campaign = books.campaign
    if ranking not in campaign.rankings:
        raise invalid(f"Ranking: This must be {listed(campaign.rankings, 'or')}.", "ranking")
    campaign.ranking = ranking
    follows = campaign.goal and campaign.goal["at_least"] is not None
    return (
        f"The standings now rank by {campaign.ranking_label}.{f' {goal_told(campaign)}' if follows else ''}"
    )


class SetGoalFields(CommandFields):
    at_least = Inches(0.25, required=False, allow_null=True, help_text="A figure of the ranking.")
    last_round = Whole(1, required=False, allow_null=True)


@Command("set-goal", SetGoalFields, BETWEEN, gm=True, chronicled=True)
def set_goal(books: Books, at_least: Decimal | None = None, last_round: int | None = None) -> str:
    """G3: set the goal, in place of any other. With neither field there is none."""
    books.campaign.goal = (
        plain({"at_least": at_least, "last_round": last_round}) if at_least or last_round else None
    )
    return f"A goal was set. {goal_told(books.campaign)}" if books.campaign.goal else "There is no goal now."
