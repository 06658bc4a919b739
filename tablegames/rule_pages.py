"""A game's rules are known by the letter that its actions cite."""

from django.urls import reverse

from tablegames.games import games

SHARED_LETTER = "T"


def page_of(number: str) -> str | None:
    if number[0] == SHARED_LETTER:
        return reverse("table-rules")
    for game in games().values():
        if any(action.rule[:1] == number[0] for action in game.actions):
            return reverse("game-rules", args=[game.key])
    return None
