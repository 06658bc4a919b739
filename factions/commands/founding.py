"""New Factions."""

from decimal import Decimal
from typing import Any

from factions.colours import Colour, next_colour
from factions.crests import check_crest_is_free, emblem_field, next_crest, shape_field
from factions.ground import new_battlefield
from factions.models import Faction
from factions.seating import give_seat, may_found
from ledger.books import Books
from ledger.commands import Command, CommandFields, Inputs, require_gm
from ledger.fields import Flag, Inches, Level, Name, Whole
from ledger.keys import new_key
from ledger.models import Phase
from playbook.names import likeness
from playbook.refusal import Refusal, invalid
from playbook.words import inches

MOST_FACTIONS = 32
FIGURES = ("budget", "glory", "sacrifice", "alert", "production", "fortification")
UNSET = {"glory": 0, "sacrifice": 0}  # what the handler is given when these are left out


class FoundFactionFields(CommandFields):
    name = Name()
    headquarters = Name(help_text="The name of its first Battlefield.")
    colour = Colour(required=False)
    crest_shape = shape_field()
    emblem = emblem_field()
    budget = Inches(required=False)
    glory = Whole(default=0)
    sacrifice = Whole(default=0)
    alert = Level(required=False)
    production = Level(required=False)
    fortification = Level(required=False)
    npc = Flag(required=False, help_text="F3: it is the GM's to play.")


class FoundingCommand(Command):
    """The command that founds a Faction: for a GM, or a player who was given the right."""

    def check_role(self, books: Books) -> None:
        if not (books.caller.plays and books.caller.member and books.caller.member.may_found):
            super().check_role(books)
            require_gm(books, "do this")

    def check_caller(self, books: Books, inputs: Inputs) -> None:
        if books.caller.is_gm:
            return
        if not may_found(books.caller.member):
            raise Refusal("forbidden", "You have a Faction already. Only a GM can found another.")
        if inputs.get("npc"):
            raise Refusal("forbidden", "Only a GM can found a non-player Faction.", "F3", "npc")
        for name in FIGURES:
            if inputs.get(name, UNSET.get(name)) != UNSET.get(name):
                raise Refusal("forbidden", f"Only a GM can set a new Faction’s {name}.", "S1", name)


def check_name_is_free(books: Books, name: str) -> None:
    """Refuse a name that another Faction has, unless that one has retired."""
    for rival in books.find(Faction):
        if not rival.retired and likeness(rival.name) == likeness(name):
            raise invalid(f"There is already a Faction called {rival}. Choose another name.", "name")


@FoundingCommand(
    "found-faction", FoundFactionFields, [Phase.SETUP, Phase.DEVELOPMENT], rule="S1", chronicled=True
)
def found_faction(
    books: Books,
    headquarters: str,
    production: int | None = None,
    fortification: int | None = None,
    **figures: Any,
) -> str:
    """S1, S3: found a Faction with its HQ. Figures left out are the campaign's starting ones.

    For a GM, or for a player with the right to found one, who gives no figures and is seated at it.
    """
    faction, settings = new_faction(books, **figures), books.settings
    new_battlefield(
        books,
        headquarters,
        faction,
        settings.start_production if production is None else production,
        settings.start_fortification if fortification is None else fortification,
    )
    if books.writing and books.caller.member and not books.caller.is_gm:
        give_seat(books.caller.member, faction)
        books.caller.seats = None  # read again, so that a batch can go on to recruit
    joined = f"{faction} joined the campaign{' as a non-player Faction' if faction.npc else ''}"
    return f"{joined}, with an HQ at {headquarters} and a Budget of {inches(faction.budget)}."


def new_faction(
    books: Books,
    name: str,
    glory: int,
    sacrifice: int,
    colour: str | None = None,
    crest_shape: str | None = None,
    emblem: str | None = None,
    budget: Decimal | None = None,
    alert: int | None = None,
    npc: bool = False,
) -> Faction:
    """A Faction with no Battlefield yet."""
    others, settings = books.find(Faction), books.settings
    if len(others) >= MOST_FACTIONS:
        raise invalid(f"A campaign has room for {MOST_FACTIONS} Factions, and this one is full.")
    check_name_is_free(books, name)
    borne = [(other.crest_shape, other.emblem) for other in others]
    crest_shape, emblem = next_crest(name, borne, crest_shape, emblem)
    check_crest_is_free(others, crest_shape, emblem)
    return books.add(
        Faction(
            key=new_key(books, Faction, name),
            name=name,
            colour=colour or next_colour([other.colour for other in others]),
            crest_shape=crest_shape,
            emblem=emblem,
            position=len(others),
            budget=settings.start_budget if budget is None else budget,
            glory=glory,
            sacrifice=sacrifice,
            alert=settings.start_alert if alert is None else alert,
            founded_in=books.campaign.round,
            npc=npc,
        )
    )
