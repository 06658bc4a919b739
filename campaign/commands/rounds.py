"""Starting and ending the campaign, and ending development."""

from campaign.commands.base import UNDER_WAY, BetweenCommand
from campaign.core.rounds import begin_round, end_the_campaign
from factions.commands.base import FactionCommand, FactionFields, FactionKey
from factions.models import Faction
from factions.selectors import factions, player_factions
from ledger.books import Books
from ledger.commands import Command, CommandFields
from ledger.fields import Whole
from ledger.models import Phase
from playbook.refusal import Refusal, invalid


def check_enough_factions(books: Books) -> None:
    if (present := len(player_factions(books))) < 2:
        message = f"A campaign needs two present Factions, and would have {present}."
        if any(faction.present and faction.npc for faction in factions(books)):
            message += " Non-player Factions do not count."
        raise Refusal("too-few-factions", message, "S5")


class StartCampaignFields(CommandFields):
    round = Whole(1, required=False, help_text="F6: the round to start at; 1 if left out.")
    offensive = FactionKey(required=False, help_text="F6: the Faction that is dealt first.")


@Command("start-campaign", StartCampaignFields, [Phase.SETUP], gm=True)
def start_campaign(books: Books, round: int = 1, offensive: Faction | None = None) -> str:
    """End the setup, and deal the first Offensive. F6: at any round, and from any present Faction on."""
    check_enough_factions(books)
    if offensive:
        if not offensive.present:
            raise Refusal("away", f"While away, {offensive} cannot be dealt an Offensive.", "S5", "offensive")
        if offensive.npc:
            message = (
                f"As a non-player Faction, {offensive} cannot be dealt an Offensive. Give it one afterwards."
            )
            raise invalid(message, "offensive", "F3")
        order = factions(books)
        books.campaign.last_dealt = order[order.index(offensive) - 1].key
    books.campaign.first_round = round
    return f"The campaign started. {begin_round(books)}"


@BetweenCommand("end-campaign", phases=UNDER_WAY, gm=True)
def end_campaign(books: Books) -> str:
    """End the campaign."""
    return end_the_campaign(books)


@FactionCommand("finish-development", FactionFields, [Phase.DEVELOPMENT])
def finish_development(books: Books, faction: Faction) -> str:
    """V7: say that a Faction is ready. The next round begins when all who are waited for are."""
    if faction.finished:
        raise Refusal("already-done", f"{faction} finished developing already.", "V7")
    faction.finished = True
    return f"{faction} finished developing."


@Command("close-development", phases=[Phase.DEVELOPMENT], gm=True)
def close_development(books: Books) -> str:
    """V7: begin the next round without waiting."""
    return f"Development closed. {begin_round(books)}"
