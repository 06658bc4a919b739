"""Duels laid out by hand, with cards of their own, since the catalogue's figures may be tuned."""

import pytest

from playbook.cards.card import LION_KNIGHTS, OFFERING, RECKLESS, SHADOW, UNITED, Card, Effect
from playbook.cards.duel import Duel, Minifigure, Player
from playbook.cards.moves import legal_moves
from playbook.cards.play import play
from playbook.refusal import Refusal


def figure(key, rank=1, atk=3, hlt=6, effects=(), people=""):
    return Card(key, key.title(), people, rank, atk, hlt, tuple(effects))


def idea(*effects):
    return Card("idea", "Idea", effects=tuple(Effect(*each) for each in effects))


PAWN, KNIGHT, KING = figure("pawn"), figure("knight", 2, 6, 10), figure("king", 3, 9, 15)
LION = figure("lion", effects=[Effect(UNITED)], people=LION_KNIGHTS)
DRAGON = figure("dragon", hlt=5, effects=[Effect(RECKLESS, 2)])
NINJA = figure("ninja", hlt=8, effects=[Effect(SHADOW)])
ISLANDER = figure("islander", effects=[Effect(OFFERING)])


class LaidDuel:
    """Player 0's move in turn 3. Its Minifigures are 1, 2, … and the enemy's 11, 12, …"""

    def __init__(self, mine=(), theirs=(), hand=(), discard=()):
        cards = {card.key: card for card in (PAWN, *mine, *theirs, *hand, *discard)}
        players = [
            Player(30, 30, ["pawn"] * 5, minifigures=[Minifigure(n, each.key, each.hlt) for n, each in field])
            for field in (enumerate(mine, 1), enumerate(theirs, 11))
        ]
        players[0].hand, players[0].discard = [each.key for each in hand], [each.key for each in discard]
        self.duel = Duel(cards, players, active=0, turn=3, figures_summoned=20)

    @property
    def me(self):
        return self.duel.players[0]

    @property
    def foe(self):
        return self.duel.players[1]

    @property
    def lives(self):
        return self.me.life, self.foe.life

    def hlt(self, player):
        return [each.hlt for each in self.duel.players[player].minifigures]

    def atk(self, player):
        return [self.duel.atk(player, each) for each in self.duel.players[player].minifigures]

    def offered(self, type, name):
        return [move[name] for move in legal_moves(self.duel, self.duel.to_move) if move["type"] == type]

    def do(self, type, **fields):
        move = {"type": type, "step": self.duel.step, **fields}
        self.duel, self.events = play(self.duel, self.duel.to_move, move)
        return self

    def summon(self, card, *sacrifices):
        return self.do("summon", card=card.key, sacrifices=list(sacrifices))

    def idea(self, target=None):
        return self.do("idea", card="idea", target=target)

    def attack(self, attacker, target=None, reckless=False):
        return self.do("attack", attacker=attacker, target=target, reckless=reckless)

    def end(self):
        return self.do("end-turn")


def broken(move, *args, **fields):
    """The rule that an illegal move breaks."""
    with pytest.raises(Refusal) as caught:
        move(*args, **fields)
    assert caught.value.code == "illegal-move"
    return caught.value.rule
