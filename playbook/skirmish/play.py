"""The one way in which a table is laid and changes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any

from playbook.names import public_name
from playbook.refusal import Refusal, invalid
from playbook.skirmish.actions import Action, Deed, Move, Result
from playbook.skirmish.armies import filled
from playbook.skirmish.asks import Answers, read_answers
from playbook.skirmish.dice import Check, throw_all, throws_of
from playbook.skirmish.game import Game, Line
from playbook.skirmish.shared_actions import ENDINGS, SHARED
from playbook.skirmish.table import Piece, Side, Table
from playbook.words import listed

MOST_SIDES, MOST_PIECES = 32, 400


@dataclass(frozen=True)
class Order:
    """A move as it is sent."""

    action: str
    side: str
    piece: str | None = None
    answers: Any = field(default_factory=dict)
    dice: Any = None  # what the players' dice showed, by throw; `None` has them rolled
    overrule: bool = False
    player: str = ""  # blank for one who may move any piece


@dataclass(frozen=True)
class Played:
    summary: str
    dice: list[dict[str, Any]]  # the `name`, `label` and `face` of each throw
    outcomes: Mapping[str, str]
    overruled: list[dict[str, Any]]  # the `code`, `rule` and `message` of each refusal
    headline: dict[str, Any] | None  # of a move that took a roll


def pieces_of(game: Game, side: str, lines: Sequence[Line], rules: Answers) -> list[Piece]:
    each_piece = [line for line in (filled(game, each) for each in lines) for _ in range(line.count)]
    names = _numbered([line.name for line in each_piece])
    return [
        Piece(f"{side}-{place}", name, side, line.kind, line.profile, game.hit_points(line, rules))
        for place, (line, name) in enumerate(zip(each_piece, names, strict=True), 1)
    ]


def _numbered(names: Sequence[str]) -> Iterator[str]:
    """A name that is shared gets a number, but not one that a player has typed: “Trooper 1”."""
    sharing, last = Counter(names), Counter[str]()
    for name in names:
        if sharing[name] == 1:
            yield name
        else:
            last[name] = next(each for each in count(last[name] + 1) if sharing[f"{name} {each}"] != 1)
            yield f"{name} {last[name]}"


def lay_table(game: Game, rules: Answers, sides: list[Side], pieces: list[Piece]) -> tuple[Table, str]:
    if not 2 <= len(sides) <= MOST_SIDES:
        raise invalid(f"A skirmish has from 2 to {MOST_SIDES} sides.", "sides", "T1")
    if len(pieces) > MOST_PIECES:
        raise invalid(f"A skirmish holds {MOST_PIECES} pieces at most, and this has {len(pieces)}.", "sides")
    table = Table.from_json(Table(game.key, rules, sides, pieces, sides[0].key).to_json())
    for side in sides:
        if not table.standing(side.key):
            raise invalid(f"{side.name} has no pieces yet.", "sides", "T1")
    return table, f"The skirmish begins. {game.begin(table)}".strip()


def owed_action(game: Game, table: Table) -> Action | None:
    return next((each for each in game.actions if table.owed and each.key == table.owed[0].action), None)


def offers(game: Game, table: Table, side: str, piece: str | None = None) -> list[tuple[Action, Move]]:
    """The actions that a piece, or else a side, has; each with a move to draw its asks from."""
    if table.over:
        return []
    move = _move(table, side, piece)
    if owed := owed_action(game, table):
        if piece is None and owed.owed_by_all and not move.side.conceded:
            return [(action, move) for action in (owed, *ENDINGS)]
        return [(owed, move)] if piece is None and side == table.owed[0].side else []
    return [
        (action, move)
        for action in (*game.actions, *SHARED)
        if action.by_piece == (piece is not None) and not action.only_when_owed and action.offered(move)
    ]


def prepare(game: Game, table: Table, order: Order) -> tuple[Move, Deed]:
    """Check an order without changing anything. The deed's checks have its odds."""
    action, move = offer(game, table, order)
    move.overrule = order.overrule
    if not (action.any_turn or table.owed) and order.side != table.turn:
        move.forbid("not-your-turn", f"It is the turn of {table.side(table.turn).name}.", "T1")
    if move.actor and order.player and move.actor.controller not in ("", order.player):
        move.forbid(
            "not-yours", f"{move.actor.name} is moved by {public_name(move.actor.controller)}.", "W1", "piece"
        )
    move.answers = read_answers(action.asks(move), order.answers)
    return move, action.plan(move)


def play(game: Game, table: Table, order: Order, random: Random) -> Played:
    move, deed = prepare(game, table, order)
    throws = throws_of(deed.checks)
    faces = throw_all(throws, order.dice, random)
    outcomes = {check.name: check.outcome(faces) for check in deed.checks}
    owed = table.owed[0] if table.owed and table.owed[0].action == order.action else None
    sentences = [deed.apply(Result(outcomes, faces))]
    if move.actor and any(p.name == move.actor.name and p.side != order.side for p in table.pieces):
        sentences.insert(0, f"{move.side.name}:")  # else nobody could tell whose Trooper 1 this is
    table.owed = [each for each in table.owed if each is not owed]
    sentences.append(game.after(table))
    return Played(
        " ".join(filter(None, sentences)),
        [{"name": t.name, "label": t.label, "face": faces[t.name]} for t in throws if t.name in faces],
        outcomes,
        [{"code": each.code, "rule": each.rule, "message": each.message} for each in move.overruled],
        _headline(deed.checks, outcomes),
    )


def _headline(checks: Sequence[Check], outcomes: Mapping[str, str]) -> dict[str, Any] | None:
    """The most that a roll did: its `words`, whom they are `about`, and whether it is the `best` possible."""

    def short_of_best(check: Check) -> int:
        return [*check.outcomes][::-1].index(outcomes[check.name])

    def words(check: Check) -> str:
        return check.outcomes[outcomes[check.name]]

    if not checks:
        return None
    # With one outcome, such as "No damage", nothing was at stake.
    most = min(checks, key=lambda check: (len(check.outcomes) == 1, short_of_best(check)))
    about = listed(check.label for check in checks if words(check) == words(most))
    return {"words": words(most), "about": about, "best": len(most.outcomes) > 1 and not short_of_best(most)}


def _move(table: Table, side: str, piece: str | None) -> Move:
    if all(each.key != side for each in table.sides):
        raise invalid(f"This skirmish has no side “{side[:80]}”.", "side")
    actor = next((each for each in table.pieces if each.key == piece and each.side == side), None)
    if piece is not None and actor is None:
        raise invalid(f"{table.side(side).name} has no piece “{piece[:80]}”.", "piece")
    if actor and (actor.fallen or table.side(side).conceded):
        raise Refusal("fallen", f"{actor.name} is out of the fight.", "T1", "piece")
    return Move(table, table.side(side), actor)


def offer(game: Game, table: Table, order: Order) -> tuple[Action, Move]:
    """The action that an order names, if it is on offer."""
    if table.over:
        raise Refusal("wrong-phase", "This skirmish is over. Undo its last move to play on.", "T1")
    actions = {action.key: action for action in (*game.actions, *SHARED)}
    if order.action not in actions:
        raise invalid(f"{game.title} has no action “{order.action[:80]}”.", "action")
    for action, move in offers(game, table, order.side, order.piece):
        if action.key == order.action:
            return action, move
    if table.owed:
        first, side = actions[table.owed[0].action], table.side(table.owed[0].side)
        raise Refusal("owed", f"“{first.label}” comes first, for {side.name}.", first.rule)
    action = actions[order.action]
    if action.by_piece != (order.piece is not None):
        cause = "Say which piece does this." if action.by_piece else "A side does this, not a piece."
        raise invalid(cause, "piece")
    who = table.piece(order.piece) if order.piece else table.side(order.side)
    raise Refusal("cannot", f"“{action.label}” is not open to {who.name}.", action.rule, "action")
