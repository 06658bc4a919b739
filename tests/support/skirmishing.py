"""A vocabulary for playing table games in tests, and a seeded player who tries anything."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from playbook.refusal import Refusal
from playbook.skirmish import play
from playbook.skirmish.armies import house_rules
from playbook.skirmish.table import Side, Table

SIDES = ("red", "blue", "green", "gold")


def lineup(game, armies, **rules):
    """The house rules, sides and pieces of armies of `Line`s, or else of two ready-made ones."""
    armies, house = armies or list(game.armies.values())[:2], house_rules(game, rules)
    sides = [Side(key, key.title()) for key in SIDES[: len(armies)]]
    laid = [play.pieces_of(game, side.key, lines, house) for side, lines in zip(sides, armies, strict=True)]
    return house, sides, [piece for pieces in laid for piece in pieces]


class Fight:
    """A table with no database. `who` is a side, or a piece such as `red-1`. It is stored after each move."""

    def __init__(self, game, *armies, **rules):
        self.game, self.random = game, Random(1)
        self.table, _ = play.lay_table(game, *lineup(game, armies, **rules))

    def __getitem__(self, key):
        return self.table.piece(key)

    def order(self, who, action, dice=None, overrule=False, **answers):
        side = who.partition("-")[0]
        return play.Order(action, side, None if who == side else who, answers, dice, overrule)

    def play(self, order):
        played = play.play(self.game, self.table, order, self.random)
        self.table = Table.from_json(self.table.to_json())
        return played

    def do(self, who, action, **options):
        return self.play(self.order(who, action, **options))

    def refused(self, who, action, **options):
        before = self.table.to_json()
        with pytest.raises(Refusal) as caught:
            self.do(who, action, **options)
        assert self.table.to_json() == before
        return caught.value

    def odds(self, who, action, **options):
        _, deed = play.prepare(self.game, self.table, self.order(who, action, **options))
        return {check.name: check.odds() for check in deed.checks}

    def play_out(self, seed, most=4000):
        """Random moves to the end, each checked. Returns the actions that were taken."""
        self.random, taken = Random(seed), set()
        for _ in range(most):
            if self.table.over:
                return taken
            order, before = random_order(self.game, self.table, self.random), self.table.to_json()
            try:
                _, deed = play.prepare(self.game, self.table, order)
            except Refusal:
                deed = None
            assert self.table.to_json() == before, f"planning {order} changed the table"
            if deed is None:
                continue
            if order.action not in taken:
                assert all(check.odds() == counted_odds(check) for check in deed.checks), order
            taken.add(order.action)
            assert self.play(order).summary
            for piece in self.table.pieces:
                assert 0 <= piece.damage <= piece.hp and piece.fallen == (piece.damage == piece.hp), order
                assert all(self.game.status(self.table, piece))
            assert all(self.game.notes(self.table))
        pytest.fail(f"Seed {seed} did not end in {most} tries.")


def counted_odds(check):
    """By going through every face of every throw, as a roll is settled."""
    counts = Counter()
    for faces in product(*(throw.weights.items() for throw in check.throws)):
        rolled = {}
        for throw, (face, _) in zip(check.throws, faces, strict=True):
            if throw.only_if is None or throw.only_if(rolled):
                rolled[throw.name] = face
        counts[check.outcome(rolled)] += prod(weight for _, weight in faces)
    assert counts.keys() <= check.outcomes.keys()
    return {name: Fraction(counts[name], counts.total()) for name in check.outcomes}


def random_answer(ask, random):
    if not ask.required and random.random() < (0.8 if ask.extra else 0.3):
        return None
    options = list(ask.options)
    if ask.kind == "choice":
        return random.choice(options) if options else None
    if ask.kind == "choices":
        return random.sample(options, min(len(options), random.choice([1, 1, 2, 3])))
    if ask.kind in ("whole", "number"):
        return min(ask.most, ask.least + random.choice([0, 1, 1, 2, 3, 5, 9, 16, 25, 45]))
    return {"flag": random.random() < 0.5, "text": "Something"}.get(ask.kind)


def random_order(game, table, random):
    """Mostly what the side to move is offered; now and then another's, or against the rules."""
    side = table.turn if random.random() < 0.95 else random.choice(table.sides).key
    side = table.owed[0].side if table.owed else side
    pieces = [] if table.owed or random.random() < 0.15 else table.standing(side)
    piece = random.choice(pieces).key if pieces else None
    offers = play.offers(game, table, side, piece) or play.offers(game, table, side)
    offers = [each for each in offers if each[0] in game.actions or random.random() < 0.01] or offers[:1]
    action, move = offers[0] if random.random() < 0.3 else random.choice(offers)
    answers = {ask.name: random_answer(ask, random) for ask in action.asks(move)}
    piece = piece if action.by_piece else None
    return play.Order(action.key, side, piece, answers, overrule=random.random() < 0.05)
