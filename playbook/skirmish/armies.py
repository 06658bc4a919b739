"""T2: reading an army, and holding it against a game's limits."""

from collections.abc import Mapping, Sequence
from typing import Any

from playbook.refusal import Refusal, invalid
from playbook.skirmish.asks import Answers, Ask, read_answers
from playbook.skirmish.game import Game, Line

MOST_LINES = 60
MOST_OF_A_KIND = 200
LINE_NAME = Ask("name", "Name", "text", required=True, most=80)
COUNT = Ask("count", "Count", "whole", 1, least=1, most=MOST_OF_A_KIND)


def house_rules(game: Game, given: Any = None) -> Answers:
    return read_answers(game.house_rules, {} if given is None else given, "rules.")


def read_line(game: Game, given: Any, prefix: str = "") -> Line:
    """From `{name, kind, count?, profile?}`."""
    if not isinstance(given, Mapping):
        raise invalid("A line of an army must be an object.", prefix.rstrip(".") or None)
    kinds = {key: kind.label for key, kind in game.kinds.items()}
    asks = (LINE_NAME, Ask("kind", "Kind", "choice", required=True, options=kinds), COUNT)
    head = read_answers(asks, {name: value for name, value in given.items() if name != "profile"}, prefix)
    profile = read_answers(game.kinds[head["kind"]].asks, given.get("profile", {}), f"{prefix}profile.")
    return Line(profile=profile, **head)


def read_lines(game: Game, given: Any) -> list[Line]:
    if not isinstance(given, list) or len(given) > MOST_LINES:
        raise invalid(f"An army is a list of {MOST_LINES} lines at most.", "lines")
    return [read_line(game, each, f"lines.{n}.") for n, each in enumerate(given)]


def filled(game: Game, line: Line) -> Line:
    """With the defaults that a ready-made line, or one from an older release, leaves out."""
    return read_line(game, vars(line))


def army_cost(game: Game, lines: Sequence[Line], rules: Answers) -> int:
    return sum(game.cost(line, rules) * line.count for line in lines)


def broken_limits(game: Game, lines: Sequence[Line], rules: Answers, budget: int | None) -> list[Refusal]:
    problems = [problem for line in lines for problem in game.piece_problems(line, rules)]
    problems += game.army_problems(lines, rules)
    if budget is not None and (cost := army_cost(game, lines, rules)) > budget:
        message = (
            f"This army costs {cost:,} {game.currency}, {cost - budget:,} over its budget of {budget:,}."
        )
        problems.append(Refusal("over-budget", message, "T2"))
    return problems
