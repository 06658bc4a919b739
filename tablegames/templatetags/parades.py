"""An army as figures on a baseplate. The page includes `tablegames/parts/piece_styles.html`."""

from typing import Any

from django import template

from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Game, Line
from tablegames.figures import looks_of

register = template.Library()


def _ranks(game: Game, lines: list[Line]) -> list[tuple[Line, str, bool]]:
    looks = looks_of(game, lines)
    return [(line, looks[line.name, line.kind], game.kinds[line.kind].large) for line in lines]


@register.inclusion_tag("tablegames/parts/parade.html")
def parade(game: Game, lines: list[Answers]) -> dict[str, Any]:
    """A figure for each line of a lobby's army, with its name and count."""
    return {"ranks": _ranks(game, [Line(**each) for each in lines])}


@register.inclusion_tag("tablegames/parts/box_lid.html")
def box_lid(game: Game) -> dict[str, Any]:
    """The first and last pieces of two ready-made armies, face to face."""
    armies = [_ranks(game, list(lines)) for lines in game.armies.values()]
    return {"armies": [(ranks[-1], *ranks[:-1][:1]) for ranks in armies[:2]]}
