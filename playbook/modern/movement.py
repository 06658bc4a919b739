"""N1 and N6: moving over any mix of ground, and getting in and out of vehicles."""

from collections.abc import Sequence

from playbook.modern.checks import DISTANCE
from playbook.modern.profiles import inches, is_figure, is_vehicle, speed, usual_ground
from playbook.modern.tables import GROUNDS
from playbook.modern.tracking import check_able, free_seats, has_driver
from playbook.skirmish.actions import Action, Deed, Move, Result
from playbook.skirmish.asks import Ask
from playbook.skirmish.table import Piece, Table
from playbook.words import counted

OVER = {"open": "on open ground", "rough": "on rough ground", "water": "in water"}


def move_left(table: Table, piece: Piece, ground: str = "") -> float:
    """The share of the move that is spent is kept, since each ground has its own speed."""
    full = speed(piece, table.rules, ground or usual_ground(piece, table.rules))
    return round(full * (1 - float(piece.marks.get("moved", 0))), 3)


def _move_asks(move: Move) -> Sequence[Ask]:
    left = {
        key: f"{label} ({inches(move_left(move.table, move.piece, key))} left)"
        for key, label in GROUNDS.items()
    }
    return DISTANCE, Ask("ground", "Over", "choice", usual_ground(move.piece, move.table.rules), options=left)


def advance(move: Move) -> Deed:
    table, piece, distance, ground = move.table, move.piece, move.answers["distance"], move.answers["ground"]
    full, left = speed(piece, table.rules, ground), move_left(table, piece, ground)
    check_able(move)
    if not full:
        move.forbid(
            "cannot-move", f"{piece.name} cannot move {OVER[ground]}.", "N1" if is_figure(piece) else "N6"
        )
    elif distance > left:
        message = f"{piece.name} has {inches(left)} of its move left {OVER[ground]}."
        move.forbid("too-far", message, "N1" if is_figure(piece) else "N6", "distance")

    def apply(result: Result) -> str:
        piece.marks["moved"] = piece.marks.get("moved", 0) + distance / full if distance < left else 1
        return f"{piece.name} moved {inches(distance)} {OVER[ground]}."

    return Deed(apply)


def _vehicles(move: Move) -> list[Piece]:
    return [piece for piece in move.table.standing(move.side.key) if is_vehicle(piece)]


def _board_asks(move: Move) -> Sequence[Ask]:
    room = {
        it.key: f"{it.name} ({counted(max(free_seats(move.table, it), 0), 'seat')} free)"
        for it in _vehicles(move)
    }
    return (Ask("target", "Vehicle", "choice", required=True, options=room),)


def board(move: Move) -> Deed:
    table, piece, vehicle = move.table, move.piece, move.table.piece(move.answers["target"])
    # Any side may load up in the first round, as it would have deployed.
    if table.round > 1 and table.turn != move.side.key:
        move.forbid("not-your-turn", f"It is the turn of {table.side(table.turn).name}.", "T1")
    if free_seats(table, vehicle) < 1:
        move.forbid("no-room", f"{vehicle.name} has no free seat.", "N6", "target")
    driving = not has_driver(table, vehicle)

    def apply(result: Result) -> str:
        piece.aboard = vehicle.key
        return f"{piece.name} boarded {vehicle.name}{', and drives it' if driving else ''}."

    return Deed(apply)


def get_out(move: Move) -> Deed:
    vehicle = move.table.piece(str(move.piece.aboard))

    def apply(result: Result) -> str:
        move.piece.aboard = None
        empty = "" if has_driver(move.table, vehicle) else ", which now has no driver"
        return f"{move.piece.name} got out of {vehicle.name}{empty}."

    return Deed(apply)


def _can_move(move: Move) -> bool:
    return move.piece.kind != "aircraft" and not move.piece.aboard


def _can_board(move: Move) -> bool:
    return is_figure(move.piece) and not move.piece.aboard and bool(_vehicles(move))


MOVE = Action("move", "Move", "N1", advance, _move_asks, _can_move)
BOARD = Action("board", "Board a vehicle", "N6", board, _board_asks, _can_board, any_turn=True)
GET_OUT = Action("get-out", "Get out", "N6", get_out, offered=lambda move: bool(move.piece.aboard))
