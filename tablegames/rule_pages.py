"""A game's rules are known by the letter that its actions cite."""

from functools import cache

from django.urls import reverse

from tablegames.games import games

PAGES = {"T": "table-rules", "L": "card-rules", "E": "card-rules"}


def page_of(number: str) -> str | None:
    if number[0] in PAGES:
        return reverse(PAGES[number[0]])
    game = _game_citing(number[0])
    return reverse("game-rules", args=[game]) if game else None


@cache
def _game_citing(letter: str) -> str | None:
    citing = (game for game in games().values() if any(each.rule[:1] == letter for each in game.actions))
    return next((game.key for game in citing), None)
