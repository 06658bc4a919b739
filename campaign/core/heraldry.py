"""The choices of colour, shape and emblem, for `core/parts/heraldry.html`."""

from typing import NamedTuple

from django.http import QueryDict

from factions.colours import PALETTE, next_colour
from factions.models import Faction
from ledger.books import Books
from ledger.ui.art.crests import EMBLEMS, SHAPES, Crest


class Swatch(NamedTuple):
    value: str
    label: str
    crest: Crest
    checked: bool
    taken: bool = False


def heraldry(books: Books, faction: Faction | None, posted: QueryDict) -> list[tuple[str, str, list[Swatch]]]:
    """Each field's name, legend and swatches. A Faction that is being founded may leave its crest to us."""
    taken = [each.colour for each in books.find(Faction) if each != faction]
    held = faction.crest if faction else Crest(next_colour(taken), "", "")
    colour = posted.get("colour") or held.colour
    shape, emblem = posted.get("crest_shape", held.shape), posted.get("emblem", held.emblem)
    colours = {each: word for word, each in PALETTE.items()}
    colours.setdefault(held.colour, "as it is")
    unpicked = [] if faction else [""]
    by_colour = [
        Swatch(each, word, Crest(each, shape, emblem), each == colour, each in taken)
        for each, word in colours.items()
    ]
    by_shape = [
        Swatch(each, each or "any", Crest(colour, each, emblem), each == shape)
        for each in [*unpicked, *SHAPES]
    ]
    by_emblem = [
        Swatch(each, each or "any", Crest(colour, shape, each), each == emblem)
        for each in [*unpicked, *EMBLEMS]
    ]
    return [
        ("colour", "Colour", by_colour),
        ("crest_shape", "Shape", by_shape),
        ("emblem", "Emblem", by_emblem),
    ]
