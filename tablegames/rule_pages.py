"""A game's rules are known by the letter that its actions cite."""

from django.urls import reverse

from tablegames.games import games

PAGES = {"T": "table-rules", "L": "card-rules", "E": "card-rules"}


def page_of(number: str) -> str | None:
    if number[0] in PAGES:
        return reverse(PAGES[number[0]])
    for game in games().values():
        if any(action.rule[:1] == number[0] for action in game.actions):
            return reverse("game-rules", args=[game.key])
    return None
