"""A vocabulary for Modern's tests."""

from playbook.modern import GAME
from playbook.skirmish.armies import broken_limits, filled, house_rules
from playbook.skirmish.game import Line
from tests.support.skirmishing import Fight


def one(kind, count=1, **profile):
    return filled(GAME, Line(kind.title(), kind, profile, count))


def troopers(count=3, **profile):
    return one("trooper", count, **profile)


def fight(red, blue=None, *more, **rules):
    return Fight(GAME, red, blue or [troopers()], *more, **rules)


def cost(line, **rules):
    return GAME.cost(line, house_rules(GAME, rules))


def card(line, **rules):
    return {stat.label: stat.value for stat in GAME.card(line, house_rules(GAME, rules))}


def broken(*lines):
    return [each.code for each in broken_limits(GAME, lines, house_rules(GAME), None)]


def shoot(battle, who, target, die, distance=5, **answers):
    return battle.do(who, "shoot", target=target, distance=distance, dice={"die": die}, **answers)


def tenths(battle, who, target, distance=5, **answers):
    """How many faces miss, hit and kill."""
    odds = battle.odds(who, "shoot", target=target, distance=distance, **answers)[target]
    return tuple(chance * 10 for chance in odds.values())


def next_round(battle):
    began = battle.table.round
    while battle.table.round == began:
        battle.do(battle.table.turn, "end-turn")


def fallen(battle):
    return [piece.key for piece in battle.table.pieces if piece.fallen]
