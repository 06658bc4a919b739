"""What most actions have in common: a target, a distance, and one roll against another."""

from collections.abc import Callable, Iterable

from playbook.bow.figures import COVER
from playbook.bow.pieces import figures, sabers_held
from playbook.bow.rolls import Handful, success_check
from playbook.bow.turns import acting, actor, asleep
from playbook.skirmish.actions import Deed, Move, Result, piece_options
from playbook.skirmish.asks import Ask
from playbook.skirmish.dice import Throw
from playbook.skirmish.table import Marks, Piece, Table

DISTANCE = Ask("distance", "Distance in studs", "number", required=True, most=10_000)


def enemies_first(move: Move, itself: bool = False) -> list[Piece]:
    pieces = [piece for piece in move.table.standing() if itself or piece is not move.actor]
    return sorted(pieces, key=lambda piece: piece.side == move.side.key)


def target_ask(move: Move, pieces: Iterable[Piece], label: str = "Target") -> Ask:
    return Ask("target", label, "choice", required=True, options=piece_options(move.table, pieces))


def next_key(table: Table, thing: str) -> str:
    """Numbers are never reused, so that a stale page cannot name the wrong bomb."""
    table.marks[f"{thing}-count"] = number = table.marks.get(f"{thing}-count", 0) + 1
    return f"{thing}-{number}"


def keyed(things: list[Marks], key: str) -> Marks:
    return next(thing for thing in things if thing["key"] == key)


def field_name(table: Table, field: Marks) -> str:
    caster = table.piece(field["piece"])
    whose = f"{caster.name}’s force field ({table.side(caster.side).name})"
    return f"{whose}, power {field['power']}, {field['length']} studs long"


def with_morale(handful: Handful, piece: Piece) -> Handful:
    return handful.plus("for morale", piece.marks.get("morale", 0))


def defence(move: Move, target: Piece, cover: bool, field: int, magical: bool = False) -> Handful:
    """K2, with K7's saber, K9's sleep, K11's Magic Resistance and K12's field."""
    rules = move.table.rules
    its, saber = figures(target, rules), rules["saber_armour"] * bool(sabers_held(target, rules))
    if asleep(move, target):
        return Handful.of("asleep: Armour", its.armour + saber)
    handful = Handful.of("Defence", its.dodge + its.armour + saber).plus("for the force field", field)
    if magical and its.magic_resistance > handful.bricks:
        handful = Handful.of("Magic Resistance", its.magic_resistance)
    return handful.plus("for cover", COVER * cover)


def throwing_range(move: Move, rule: str) -> None:
    reach = 2 * actor(move).move
    if move.answers["distance"] > reach:
        move.forbid("out-of-range", f"{move.piece.name} can throw {reach} studs at most.", rule, "distance")


def own_throw(move: Move, handful: Handful) -> Throw:
    if not handful.bricks:
        move.forbid("no-bricks", f"{move.piece.name} would throw {handful}, which cannot succeed.", "K1")
    return handful.throw("attack", move.piece.name, move.table.rules)


def score(result: Result, resist: str = "resist") -> str:
    return f"{result.faces['attack']} against {result.faces[resist]}"


def contest(
    move: Move, what: str, handful: Handful, who: str, against: Handful, then: Callable[[bool], str]
) -> Deed:
    """An action that succeeds or fails. `what` follows "tried to"; `then` applies it and says the rest."""
    resist = against.throw("resist", who, move.table.rules)
    check = success_check(what[0].upper() + what[1:], own_throw(move, handful), resist)

    def apply(result: Result) -> str:
        won = result.outcomes["roll"] == "success"
        verdict = "succeeded" if won else "failed"
        return f"{move.piece.name} tried to {what} and {verdict}, {score(result)}. {then(won)}".strip()

    return acting(move, apply, [check], f"{handful} against {against}. A tie fails.")


def wound(piece: Piece, amount: int, by: str | None) -> str:
    if not amount:
        return f"{piece.name} is unhurt."
    piece.hurt(amount, by)
    if piece.fallen:
        return f"{piece.name} falls."
    return f"{piece.name} takes {amount} damage, and has {piece.hp_left} HP left."
