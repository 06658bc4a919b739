"""Every legal move. A move is plain JSON, and is legal only if it is listed here."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from playbook.cards.card import RECKLESS, Card
from playbook.cards.duel import Duel

Move = dict[str, Any]


def legal_moves(duel: Duel, player: int) -> list[Move]:
    return [move | {"step": duel.step} for move in _moves(duel)] if player == duel.to_move else []


def _moves(duel: Duel) -> Iterator[Move]:
    if duel.attack:  # L9
        yield from ({"type": "shadow", "negate": negate} for negate in (True, False))
        return
    if not duel.attacking:  # L2
        for key in sorted(set(duel.players[duel.active].hand)):
            card = duel.cards[key]
            if not card.rank:
                yield from ({"type": "idea", "card": key, "target": each} for each in _targets(duel, card))
            elif not duel.summoned:
                for each in _sacrifices(duel, card.rank):
                    yield {"type": "summon", "card": key, "sacrifices": each}
    if duel.turn > 1:  # L1
        yield from _attacks(duel)
    yield {"type": "end-turn"}


def _sacrifices(duel: Duel, rank: int) -> list[list[int]]:
    """L3."""
    ranks = {each.id: duel.cards[each.card].rank for each in duel.players[duel.active].minifigures}
    if rank == 1:
        return [[]]
    if rank == 2:
        return [[id] for id in ranks]
    pairs = combinations([id for id in ranks if ranks[id] == 1], 2)
    return [[id] for id in ranks if ranks[id] > 1] + [list(pair) for pair in pairs]


def _targets(duel: Duel, card: Card) -> list[int] | list[str] | list[None]:
    """An Idea that picks something cannot be played with nothing to pick."""
    if card.aim == "discard":
        return sorted({key for key in duel.players[duel.active].discard if duel.cards[key].rank})
    if card.aim:
        owner = duel.active if card.aim == "friend" else 1 - duel.active
        return [each.id for each in duel.players[owner].minifigures]
    return [None]


def _attacks(duel: Duel) -> Iterator[Move]:
    """L5, L6, L8."""
    targets: list[int | None] = [each.id for each in duel.players[1 - duel.active].minifigures]
    for figure in duel.players[duel.active].minifigures:
        if not figure.attacked:
            reckless = duel.cards[figure.card].effect(RECKLESS)
            ways = (False, True) if reckless and figure.hlt > reckless.amount else (False,)
            for target in targets or [None]:
                for way in ways:
                    yield {"type": "attack", "attacker": figure.id, "target": target, "reckless": way}
