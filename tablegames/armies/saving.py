"""T2: a player's armies: costed, saved, copied and shared."""

import re
import secrets
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from playbook.refusal import Refusal, invalid
from playbook.skirmish.armies import broken_limits, house_rules, read_lines
from playbook.skirmish.asks import Answers, Ask, read_answers
from playbook.skirmish.game import Game, Line, Stat
from tablegames.games import game_named, games
from tablegames.models import Army

MOST_ARMIES = 200
NAME = Ask("name", "Army’s name", "text", required=True, most=80)
BUDGET = Ask("budget", "Budget", "whole", most=999_999)


@dataclass(frozen=True)
class Costed:
    """A line, and all that its stat card shows."""

    line: Line
    kind: str
    cost: int
    hit_points: int
    stats: list[Stat]


@dataclass(frozen=True)
class Appraisal:
    lines: list[Costed]
    problems: list[Refusal]

    @property
    def cost(self) -> int:
        return sum(each.cost * each.line.count for each in self.lines)

    @property
    def pieces(self) -> int:
        return sum(each.line.count for each in self.lines)


def costed(game: Game, line: Line, rules: Answers) -> Costed:
    kind = game.kinds[line.kind].label
    return Costed(line, kind, game.cost(line, rules), game.hit_points(line, rules), game.card(line, rules))


def appraise(army: Army) -> Appraisal:
    game = game_named(army.game)
    try:
        lines, rules = read_lines(game, army.lines), house_rules(game, army.rules)
    except Refusal as refusal:  # saved by a release that allowed it
        return Appraisal([], [refusal])
    return Appraisal(
        [costed(game, line, rules) for line in lines], broken_limits(game, lines, rules, army.budget)
    )


def fields_of(army: Army) -> Answers:
    return {"name": army.name, "budget": army.budget, "lines": army.lines, "rules": army.rules}


def revise(army: Army, given: Any) -> Army:
    """Change any of `name`, `budget`, `lines` and `rules`, in memory. A broken limit is no refusal."""
    if not isinstance(given, dict):
        raise invalid("An army must be an object.")
    game, fields = game_named(army.game), fields_of(army) | given
    given_lines, given_rules = fields.pop("lines"), fields.pop("rules")
    head = read_answers((NAME, BUDGET), fields)
    lines, rules, usual = read_lines(game, given_lines), house_rules(game, given_rules), house_rules(game)
    army.name, army.budget, army.lines = head["name"], head["budget"], [dict(vars(line)) for line in lines]
    army.rules = {name: value for name, value in rules.items() if value != usual[name]}
    return army


def save_army(army: Army, given: Any) -> Army:
    revise(army, given)
    if army.pk is not None:
        # Not the link: a save from an older tab must not bring a revoked one back.
        army.save(update_fields=[*fields_of(army), "saved_at"])
    elif Army.objects.filter(owner=army.owner).count() >= MOST_ARMIES:
        raise Refusal("too-many", f"You have {MOST_ARMIES} armies, which is the most. Delete one first.")
    else:
        army.save()
    return army


def copy_army(army: Army, user: User) -> Army:
    name = f"{army.name[:73]} (copy)" if army.owner_id == user.pk else army.name
    return save_army(Army(owner=user, game=army.game), fields_of(army) | {"name": name})


def share(army: Army, shared: bool = True) -> None:
    army.share_token = (army.share_token or secrets.token_hex(16)) if shared else ""
    army.save(update_fields=["share_token"])


def armies_of(user: User) -> QuerySet[Army]:
    return Army.objects.filter(owner=user, game__in=list(games())).order_by("-saved_at", "-pk")


def own_army(user: User, id: int) -> Army:
    if army := armies_of(user).filter(pk=id).first():
        return army
    raise Refusal("not-found", "There is no such army of yours.")


def shared_army(link: str) -> Army:
    """A shared army, by its link or the last part of it."""
    token = link.strip().rstrip("/").removesuffix("/print").rpartition("/")[2]
    shared = Army.objects.filter(share_token__gt="", owner__is_active=True, game__in=list(games()))
    if re.fullmatch("[0-9a-f]{32}", token) and (army := shared.filter(share_token=token).first()):
        return army
    raise Refusal("not-found", "No army is shared by this link. Its owner may have stopped sharing it.")
