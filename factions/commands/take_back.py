"""R1: taking back a Faction's own slip, though others have acted since."""

from factions.commands.base import FactionCommand, FactionFields
from factions.models import Faction
from factions.own_commands import objection_to, own_commands
from ledger import take_back as removal
from ledger.books import Books
from ledger.fields import Whole
from ledger.models import Phase
from ledger.undo import too_far_back
from ledger.work import refuse_while_owed
from playbook.refusal import Refusal


class TakeBackFields(FactionFields):
    entry = Whole(
        most=10**8, required=False, help_text="The revision meant; `stale` if it is not the one to go."
    )


@FactionCommand("take-back", TakeBackFields, [Phase.SETUP, Phase.OFFENSIVE, Phase.DEVELOPMENT])
def take_back(books: Books, faction: Faction, entry: int | None = None) -> str:
    """R1, R2: take back the latest command that stands and was given for this Faction alone."""
    refuse_while_owed(books)
    latest = next(own_commands(books, faction), None)
    if latest is None:
        campaign = books.campaign
        if campaign.entries.filter(revision__lte=campaign.undo_floor, inputs__faction=faction.key).exists():
            raise too_far_back(campaign)
        raise Refusal("nothing-to-do", f"{faction} made no move that can be taken back.", "R1")
    if entry not in (None, latest.revision):
        raise Refusal("stale", f"{faction} made another move since (#{latest.revision}). Look again first.")
    if refusal := objection_to(books, latest):
        raise refusal
    removal.take_back(books, latest)
    return f"{faction} took back #{latest.revision}: {latest.summary}"
