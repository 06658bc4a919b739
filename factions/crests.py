"""Factions' crests. No two Factions of a campaign bear the same."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import product

from factions.models import Faction
from ledger.fields import Choice
from ledger.ui.art.crests import EMBLEMS, SHAPES
from ledger.ui.art.looks import by_word, said
from playbook.refusal import invalid

SUGGESTED = {emblem: emblem for emblem in EMBLEMS} | by_word(
    skull="pirate skeleton undead",
    star="ninja",
    rocket="space alien",
    flame="fire",
    crown="king queen royal kingdom empire",
    swords="sword knight legion",
    tower="castle",
    anchor="navy sea",
    bolt="storm thunder lightning",
    shell="island islander",
    moon="night shadow",
    tree="forest elf elves",
    gear="robot iron",
    paw="wolf wolves bear cat dog",
)


def shape_field() -> Choice:
    return Choice(list(SHAPES), required=False)


def emblem_field() -> Choice:
    return Choice(list(EMBLEMS), required=False)


def next_crest(
    name: str, taken: Collection[tuple[str, str]], shape: str | None = None, emblem: str | None = None
) -> tuple[str, str]:
    """A shape and an emblem, where none was picked: the least used, and one that suits the name."""
    shapes, emblems = Counter(each for each, _ in taken), Counter(each for _, each in taken)
    suited = said(name, SUGGESTED)
    return min(
        product([shape] if shape else SHAPES, [emblem] if emblem else EMBLEMS),
        key=lambda pair: (pair in taken, emblems[pair[1]], pair[1] != suited, shapes[pair[0]]),
    )


def check_crest_is_free(rivals: Iterable[Faction], shape: str, emblem: str) -> None:
    for rival in rivals:
        if (rival.crest_shape, rival.emblem) == (shape, emblem):
            raise invalid(f"That is the crest of {rival}. Pick another shape or another emblem.", "emblem")
