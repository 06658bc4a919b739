"""A vocabulary for BOW's tests."""

from playbook.bow import GAME
from playbook.skirmish import play
from playbook.skirmish.dice import throws_of
from playbook.skirmish.game import Line
from tests.support.skirmishing import Fight

TROOPER = Line("Trooper", "trooper", {})


def piece(kind="living", **profile):
    """With a trooper's figures, but for those given."""
    return Line("Piece", kind, profile)


def rolled(attack, resist=0):
    return {"attack": attack, "resist": resist}


class Bout(Fight):
    def __init__(self, *armies, **rules):
        super().__init__(GAME, *(army if isinstance(army, list) else [army] for army in armies), **rules)

    def checks(self, who, action, **answers):
        return play.prepare(GAME, self.table, self.order(who, action, **answers))[1].checks

    def bricks(self, who, action, **answers):
        return tuple(throw.bricks for throw in throws_of(self.checks(who, action, **answers)))

    def offered(self, who):
        return [action.key for action, _ in play.offers(GAME, self.table, self[who].side, who)]

    def status(self, who):
        return GAME.status(self.table, self[who])

    def end_turn(self):
        return self.do(self.table.turn, "end-turn")

    def next_round(self):
        now = self.table.round
        while self.table.round == now:
            self.end_turn()

    def set_hp(self, who, hp):
        return self.do(self.table.turn, "correct", target=who, hp=hp)
