"""What every action leans on: who can be reached, who can act, and what a death brings with it."""

from collections.abc import Callable, Iterable

from playbook.modern.profiles import chassis_of, is_figure, is_vehicle
from playbook.skirmish.actions import Move, piece_options
from playbook.skirmish.table import Piece, Table
from playbook.words import counted, listed


def used(piece: Piece, what: str) -> int:
    """How often this turn. A piece's marks last for one turn only."""
    return int(piece.marks.get(what, 0))


def use(piece: Piece, what: str) -> None:
    piece.marks[what] = used(piece, what) + 1


def set_aside(table: Table, piece: Piece) -> bool:
    """N6: the driver of a vehicle with no seats is off the table."""
    return piece.aboard is not None and not chassis_of(table.piece(piece.aboard), table.rules).seats


def has_driver(table: Table, vehicle: Piece) -> bool:
    return bool(vehicle.profile["crewed"] or table.passengers(vehicle))


def free_seats(table: Table, vehicle: Piece) -> int:
    taken = len(table.passengers(vehicle)) + int(vehicle.profile["crewed"])
    return max(chassis_of(vehicle, table.rules).seats, 1) - taken


def exposed(move: Move, wanted: Callable[[Piece], bool] = lambda piece: True) -> dict[str, str]:
    """The pieces on the table, as options: enemies first."""
    table = move.table
    found = [
        it for it in table.standing() if it.kind != "aircraft" and wanted(it) and not set_aside(table, it)
    ]
    return piece_options(table, sorted(found, key=lambda piece: piece.side == move.side.key))


def check_able(move: Move) -> None:
    piece = move.piece
    if is_vehicle(piece) and not has_driver(move.table, piece):
        move.forbid("no-driver", f"{piece.name} needs a driver. Have a figure board it first.", "N5")
    if set_aside(move.table, piece):
        move.forbid("set-aside", f"{piece.name} is set aside as a driver, and must get out first.", "N6")


def check_action(move: Move) -> None:
    check_able(move)
    most = move.table.rules["actions"]
    if is_figure(move.piece) and used(move.piece, "actions") >= most:
        move.forbid("no-actions", f"{move.piece.name} has had its {counted(most, 'action')} this turn.", "N1")


def fell(table: Table, pieces: Iterable[Piece], by: str | None) -> str:
    """N5: everyone aboard dies too. N10: each enemy is a kill."""
    lost = {
        each.key: each for piece in pieces for each in (piece, *table.passengers(piece)) if not each.fallen
    }
    for piece in lost.values():
        piece.fall(by)
        if by not in (None, piece.side):
            marks = table.side(str(by)).marks
            marks["kills"] = marks.get("kills", 0) + 1
    wrecks = [piece.name for piece in lost.values() if not is_figure(piece)]
    dead = [piece.name for piece in lost.values() if is_figure(piece)]
    return " ".join(
        f"{listed(names)} {'is' if len(names) == 1 else 'are'} {fate}."
        for names, fate in ((wrecks, "destroyed"), (dead, "killed"))
        if names
    )
