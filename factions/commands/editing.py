"""Names, notes, crests, Facilities' names and a unit's stat card: changes that no rule cares about."""

from typing import Any

from factions.colours import Colour
from factions.commands.base import BattlefieldKey, FactionCommand, FactionKey, LootKey, UnitKey, exactly_one
from factions.commands.founding import check_name_is_free
from factions.commands.stat_cards import StatCardKey, check_own_card
from factions.crests import check_crest_is_free, emblem_field, shape_field
from factions.models import Battlefield, Faction, Loot, Unit
from factions.seating import may_act_for
from ledger.books import Books
from ledger.commands import CommandFields, Inputs
from ledger.fields import HIGHEST_LEVEL, Name, Names, Text
from playbook.names import likeness
from playbook.refusal import Refusal, invalid
from playbook.words import counted, listed


class EditFields(CommandFields):
    faction = FactionKey(required=False)
    battlefield = BattlefieldKey(required=False)
    unit = UnitKey(required=False)
    loot = LootKey(required=False)
    name = Name(required=False)
    notes = Text(required=False)
    colour = Colour(required=False)
    crest_shape = shape_field()
    emblem = emblem_field()
    stat_card = StatCardKey(required=False, help_text="For a unit; null takes it off its card.")
    facilities = Names(
        max_length=HIGHEST_LEVEL, required=False, help_text="For a Battlefield: at most one name for each."
    )
    reason = Text(required=False, help_text="Said in the entry.")


class EditCommand(FactionCommand):
    """The `edit` command. Here `faction` is one of four things to edit, so anyone may leave it out."""

    def check_caller(self, books: Books, inputs: Inputs) -> None:
        if inputs.get("faction") is not None:
            super().check_caller(books, inputs)

    def given_for(self, arguments: Inputs) -> str:
        things = filter(None, map(arguments.get, ("faction", "battlefield", "unit", "loot")))
        return next((owner.key for owner in map(owner_of, things) if owner), "")


def owner_of(thing: Faction | Battlefield | Unit | Loot) -> Faction | None:
    if isinstance(thing, Faction):
        return thing
    return thing.faction if isinstance(thing, Unit) else thing.owner


@EditCommand("edit", EditFields)
def edit(books: Books, reason: str = "", **given: Any) -> str:
    """Change the name, notes or crest of one's own Faction, Battlefield, unit or loot, or a unit's card."""
    things = {kind: given.pop(kind, None) for kind in ("faction", "battlefield", "unit", "loot")}
    kind = exactly_one(**things)
    thing = things[kind]
    if not given:
        raise invalid("Give a new name, notes or colour.", "name")
    if "colour" in given and kind != "faction":
        raise invalid("Only a Faction has a colour.", "colour")
    if "stat_card" in given and kind != "unit":
        raise invalid("Only a unit can be put on a stat card.", "stat_card")
    if not may_act_for(books, owner_of(thing)):
        raise Refusal("not-yours", f"{thing} does not belong to a Faction that you play.", field=kind)
    if given.keys() & {"crest_shape", "emblem"}:
        _check_crest(books, thing, given)
    if "facilities" in given:
        _check_facilities(thing, given["facilities"])
    # Factions that already share a name may keep it.
    if kind == "faction" and likeness(given.get("name", thing.name)) != likeness(thing.name):
        check_name_is_free(books, given["name"])
    # A unit that was given away may stay on the card that it came with.
    if (card := given.get("stat_card")) and card != thing.stat_card:
        check_own_card(thing.faction, card)
    sentences = {
        "stat_card": f"{thing} was put on the {card} card." if card else f"{thing} was taken off its card.",
        "facilities": f"The named Facilities of {thing}: {listed(given.get('facilities') or ['none'])}.",
        "name": f"{thing} became {given.get('name')}.",
        "notes": f"The notes on {given.get('name', thing)} were changed.",
        "colour": f"{given.get('name', thing)} took a new colour.",
        **dict.fromkeys(("crest_shape", "emblem"), f"{given.get('name', thing)} took a new crest."),
    }
    changed = [sentences[name] for name, value in given.items() if getattr(thing, name) != value]
    for name, value in given.items():
        setattr(thing, name, value)
    summary = " ".join(dict.fromkeys(changed)) or f"{thing} was left as it was."
    return f"{summary} Why: {reason}" if reason else summary


def _check_crest(books: Books, faction: object, given: dict[str, Any]) -> None:
    if not isinstance(faction, Faction):
        raise invalid("Only a Faction has a crest.", "emblem" if "emblem" in given else "crest_shape")
    crest = given.get("crest_shape", faction.crest_shape), given.get("emblem", faction.emblem)
    if crest != (faction.crest_shape, faction.emblem):
        check_crest_is_free((each for each in books.find(Faction) if each != faction), *crest)


def _check_facilities(place: object, names: list[str]) -> None:
    if not isinstance(place, Battlefield):
        raise invalid("Only a Battlefield has Facilities.", "facilities")
    if len(names) > place.production:
        has = counted(place.production, "Facility", "Facilities")
        raise invalid(f"{place} has {has}, and this names {len(names)}.", "facilities", "D6")
