"""New Factions."""

from decimal import Decimal

from factions.colours import Colour, next_colour
from factions.ground import new_battlefield
from factions.models import Faction
from ledger.books import Books
from ledger.commands import Command, CommandFields
from ledger.fields import Inches, Level, Name, Whole
from ledger.keys import new_key
from ledger.models import Phase
from playbook.refusal import invalid
from playbook.words import inches

MOST_FACTIONS = 32


class FoundFactionFields(CommandFields):
    name = Name()
    headquarters = Name(help_text="The name of its first Battlefield.")
    colour = Colour(required=False)
    budget = Inches(required=False)
    glory = Whole(default=0)
    sacrifice = Whole(default=0)
    alert = Level(required=False)
    production = Level(required=False)
    fortification = Level(required=False)


@Command("found-faction", FoundFactionFields, [Phase.SETUP, Phase.DEVELOPMENT], gm=True)
def found_faction(
    books: Books,
    name: str,
    headquarters: str,
    glory: int,
    sacrifice: int,
    colour: str | None = None,
    budget: Decimal | None = None,
    alert: int | None = None,
    production: int | None = None,
    fortification: int | None = None,
) -> str:
    """S1, S3: found a Faction with its HQ. Figures left out are the campaign's starting ones."""
    others, settings = books.find(Faction), books.settings
    if len(others) >= MOST_FACTIONS:
        raise invalid(f"A campaign has room for {MOST_FACTIONS} Factions, and this one is full.")
    faction = books.add(
        Faction(
            key=new_key(books, Faction, name),
            name=name,
            colour=colour or next_colour([other.colour for other in others]),
            position=len(others),
            budget=settings.start_budget if budget is None else budget,
            glory=glory,
            sacrifice=sacrifice,
            alert=settings.start_alert if alert is None else alert,
            founded_in=books.campaign.round,
        )
    )
    new_battlefield(
        books,
        headquarters,
        faction,
        settings.start_production if production is None else production,
        settings.start_fortification if fortification is None else fortification,
    )
    return (
        f"{name} joined the campaign, with an HQ at {headquarters} and a Budget of {inches(faction.budget)}."
    )
