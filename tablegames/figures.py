"""Which drawing stands for each piece of an army. It goes by their names, and is only ever a picture."""

from collections.abc import Iterable

from ledger.ui.art.looks import PEOPLES, by_word, look_of, said
from playbook.skirmish.game import Game, Line
from playbook.skirmish.table import Piece

RANKS = by_word(hero="hero champion", leader="commander captain officer general")


def looks_of(game: Game, army: Iterable[Line | Piece]) -> dict[tuple[str, str], str]:
    """By name and kind. An army dresses alike, as the first of its names that says how."""
    named = dict.fromkeys((each.name, each.kind) for each in army)
    people = next(filter(None, (said(name, PEOPLES) for name, _ in named)), game.people)
    looks = {}
    for name, key in named:
        kind = game.kinds[key]
        words = f"{kind.label} {name}"  # the last word that is known counts
        if kind.large:
            look = look_of(words, game.people, 2)
            looks[name, key] = "spaceship" if (look, game.people) == ("plane", "spacer") else look
        else:
            rank = said(words, RANKS)
            looks[name, key] = look_of(words, people, 1, hero=rank == "hero", leads=rank == "leader")
    return looks
