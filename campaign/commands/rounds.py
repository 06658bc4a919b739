"""Starting and ending the campaign, and ending development."""

from campaign.commands.base import UNDER_WAY, BetweenCommand
from campaign.core.rounds import begin_round
from campaign.core.standings import record_round, winner_told
from factions.commands.base import FactionCommand, FactionFields
from factions.models import Faction
from factions.selectors import factions, present_factions
from ledger.books import Books
from ledger.commands import Command
from ledger.models import Phase
from playbook.refusal import Refusal


def check_enough_factions(books: Books) -> None:
    if (present := len(present_factions(books))) < 2:
        raise Refusal(
            "too-few-factions", f"A campaign needs two present Factions, and would have {present}.", "S5"
        )


@Command("start-campaign", phases=[Phase.SETUP], gm=True)
def start_campaign(books: Books) -> str:
    """End the setup, and deal the first Offensive."""
    check_enough_factions(books)
    return f"The campaign started. {begin_round(books)}"


@BetweenCommand("end-campaign", phases=UNDER_WAY, gm=True)
def end_campaign(books: Books) -> str:
    """End the campaign."""
    record_round(books)
    books.campaign.phase = Phase.ENDED
    for faction in factions(books):
        faction.holds_offensive = False
    return f"The campaign ended in round {books.campaign.round}. {winner_told(books)}"


@FactionCommand("finish-development", FactionFields, [Phase.DEVELOPMENT])
def finish_development(books: Books, faction: Faction) -> str:
    """V7: say that a Faction is ready. The next round begins when every present one is."""
    if faction.finished:
        raise Refusal("already-done", f"{faction} finished developing already.", "V7")
    faction.finished = True
    return f"{faction} finished developing."


@Command("close-development", phases=[Phase.DEVELOPMENT], gm=True)
def close_development(books: Books) -> str:
    """V7: begin the next round without waiting."""
    return f"Development closed. {begin_round(books)}"
