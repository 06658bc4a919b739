"""The army builder's one form: reading it, its buttons, and drawing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict

from playbook.refusal import Refusal, invalid
from playbook.skirmish.armies import COUNT, LINE_NAME, MOST_LINES, MOST_OF_A_KIND, filled, read_line
from playbook.skirmish.asks import Answers, Ask
from playbook.skirmish.game import Game, Line
from playbook.words import listed
from tablegames.armies.own_cards import row_cards
from tablegames.armies.saving import BUDGET, NAME, Costed, costed
from tablegames.ask_forms import Drawn, drawn, typed
from tablegames.models import OwnCard


@dataclass
class DrawnLine:
    given: Answers
    asks: Drawn
    costed: Costed | None  # none if it cannot be read
    problems: list[Refusal]
    offers: list[tuple[Ask, list[str]]]  # cards for its rows
    unfolded: bool


def head_asks(game: Game) -> tuple[Ask, Ask]:
    usual = listed([str(each) for each in game.budgets], "or")
    hint = f"Often {usual}. Blank is no limit." if usual else "Blank is no limit."
    return NAME, replace(BUDGET, label=f"Budget, in {game.currency}", hint=hint)


def typed_army(game: Game, posted: QueryDict) -> Answers:
    lines: list[Answers] = []
    while len(lines) <= MOST_LINES and (kind := posted.get(f"lines.{len(lines)}.kind")) is not None:
        if kind not in game.kinds:
            raise invalid(f"{game.title} has no such kind of piece.")
        prefix = f"lines.{len(lines)}."
        profile = typed(game.kinds[kind].asks, posted, f"{prefix}profile.")
        lines.append(typed((LINE_NAME, COUNT), posted, prefix) | {"kind": kind, "profile": profile})
    head = {"name": "", "budget": None} | typed((NAME, BUDGET), posted)
    return head | {"lines": lines, "rules": typed(game.house_rules, posted, "rules.")}


def line_numbered(lines: Sequence[Answers], number: str) -> int:
    if number not in map(str, range(len(lines))):
        raise invalid("This army has no such line.")
    return int(number)


def press(game: Game, lines: list[Answers], cards: Sequence[OwnCard], button: str) -> int | None:
    """Change the lines as a button says, and give the number of the line that it touched."""
    verb, _, what = button.partition(":")
    if verb == "remove":
        del lines[line_numbered(lines, what)]
    elif verb == "row":
        number, slot, name = [*what.split(":", 2), "", ""][:3]
        at, row = line_numbered(lines, number), row_cards(game, cards).get(slot, {}).get(name)
        if row is None:
            raise invalid("That card has been deleted.")
        lines[at]["profile"][slot] = [*(lines[at]["profile"].get(slot) or ()), row]
        return at
    elif verb == "twin":
        return _append(lines, lines[line_numbered(lines, what)] | {"count": 1})
    elif verb == "kind" and what in game.kinds:
        return _append(lines, {"name": game.kinds[what].label, "kind": what, "count": 1, "profile": {}})
    elif verb in ("starter", "card"):
        faces = {f"starter:{n}": vars(each) for n, each in enumerate(game.starters)}
        faces |= {f"card:{card.pk}": card.face for card in cards if not card.slot}
        if button not in faces:
            raise invalid("That card has been deleted.")
        return _add(game, lines, read_line(game, faces[button]))
    return None


def _add(game: Game, lines: list[Answers], new: Line) -> int:
    """One more of a line that is there already, or else a new line."""
    for n, given in enumerate(lines):
        old = _readable(game, given)
        if old and replace(old, count=new.count) == new and old.count + new.count <= MOST_OF_A_KIND:
            given["count"] = old.count + new.count
            return n
    return _append(lines, vars(new))


def _append(lines: list[Answers], line: Answers) -> int:
    if len(lines) >= MOST_LINES:
        raise invalid(f"An army has {MOST_LINES} lines at most. Raise a line’s count instead.")
    lines.append(line)
    return len(lines) - 1


def _readable(game: Game, given: Any) -> Line | None:
    try:
        return read_line(game, given)
    except Refusal:
        return None


def drawn_lines(
    game: Game, lines: Sequence[Answers], rules: Answers, cards: Sequence[OwnCard], refusal: Refusal | None
) -> list[DrawnLine]:
    offered, shown = row_cards(game, cards), []
    for n, given in enumerate(lines):
        prefix, line = f"lines.{n}.", _readable(game, given)
        asks = game.kinds[given["kind"]].asks if given["kind"] in game.kinds else ()
        fault = refusal if refusal and (refusal.field or "").startswith(prefix) else None
        boxes = drawn(asks, given["profile"], f"{prefix}profile.", fault)
        boxes.boxes[:0] = drawn([LINE_NAME], given, prefix, fault).boxes
        offers = [(ask, sorted(offered[ask.name])) for ask in asks if offered.get(ask.name)]
        problems = game.piece_problems(line, rules) if line else []
        card = costed(game, line, rules) if line else None
        shown.append(DrawnLine(given, boxes, card, problems, offers, not line))
    return shown


def shelves(game: Game, rules: Answers, cards: Sequence[OwnCard]) -> dict[str, list[tuple[str, Costed]]]:
    """What can be added, each with its button."""
    own = {f"card:{card.pk}": _readable(game, card.face) for card in cards if not card.slot}
    ours = [costed(game, filled(game, each), rules) for each in game.starters]
    return {
        "own": [(button, costed(game, line, rules)) for button, line in own.items() if line],
        "ours": [(f"starter:{n}", each) for n, each in enumerate(ours)],
    }
