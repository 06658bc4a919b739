"""The table games: every package in `playbook` that has a `GAME`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

import playbook
from playbook.refusal import Refusal
from playbook.skirmish.game import Game
from playbook.words import listed


@cache
def games() -> dict[str, Game]:
    packages = [
        import_module(f"playbook.{each.name}") for each in iter_modules(playbook.__path__) if each.ispkg
    ]
    return {each.GAME.key: each.GAME for each in packages if hasattr(each, "GAME")}


def game_named(key: str) -> Game:
    if key not in games():
        raise Refusal("not-found", f"There is no such table game; use {listed(games(), 'or')}.")
    return games()[key]
