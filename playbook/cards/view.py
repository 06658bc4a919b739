"""A duel as one player may see it. Pages, routes and the computer get nothing else."""

from dataclasses import asdict
from typing import Any

from playbook.cards.duel import Duel
from playbook.cards.moves import legal_moves

View = dict[str, Any]


def view(duel: Duel, player: int) -> View:
    whose = {player: "you", 1 - player: "opponent", None: None}
    hand = [shown(duel, key) for key in duel.players[player].hand]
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


def shown(duel: Duel, key: str) -> dict[str, Any]:
    return duel.cards[key].to_json() | {"text": duel.cards[key].text}


def _in_the_open(duel: Duel, player: int) -> dict[str, Any]:
    own = duel.players[player]
    field = [
        asdict(figure) | {"card": shown(duel, figure.card), "atk": duel.atk(player, figure)}
        for figure in own.minifigures
    ]
    return {
        "life": own.life,
        "starting_life": own.starting_life,
        "hand_size": len(own.hand),
        "deck_size": len(own.deck),
        "field": field,
        "discard": [shown(duel, key) for key in own.discard],
    }
