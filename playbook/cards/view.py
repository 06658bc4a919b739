"""A duel as one player may see it. Pages, routes and the computer get nothing else."""

from dataclasses import asdict
from typing import Any

from playbook.cards.duel import Duel
from playbook.cards.moves import legal_moves

View = dict[str, Any]


def seen_by(player: int) -> dict[int | None, str | None]:
    """What one player calls each, by number."""
    return {player: "you", 1 - player: "opponent", None: None}


def view(duel: Duel, player: int) -> View:
    whose = seen_by(player)
    hand = [duel.cards[key].face() for key in duel.players[player].hand]
    return {
        "step": duel.step,
        "turn": duel.turn,
        "active": whose[duel.active],
        "to_move": whose[duel.to_move],
        "summoned": duel.summoned,
        "attacking": duel.attacking,
        "attack": duel.attack and asdict(duel.attack),
        "winner": whose[duel.winner],
        "ending": duel.ending,
        "you": _in_the_open(duel, player) | {"hand": hand},
        "opponent": _in_the_open(duel, 1 - player),
        "moves": legal_moves(duel, player),
    }


def _in_the_open(duel: Duel, player: int) -> dict[str, Any]:
    own = duel.players[player]
    field = [
        asdict(figure) | {"card": duel.cards[figure.card].face(), "atk": duel.atk(player, figure)}
        for figure in own.minifigures
    ]
    return {
        "life": own.life,
        "starting_life": own.starting_life,
        "hand_size": len(own.hand),
        "deck_size": len(own.deck),
        "field": field,
        "discard": [duel.cards[key].face() for key in own.discard],
    }
