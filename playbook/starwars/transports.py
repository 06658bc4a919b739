"""W7: loading and unloading. Either the transport or its passenger may be the one that is picked."""

from collections.abc import Sequence

from playbook.skirmish.actions import Deed, Move, Result, piece_options
from playbook.skirmish.asks import Ask
from playbook.skirmish.table import Piece, Table
from playbook.starwars.cards import FARTHEST, KINDS, cm
from playbook.starwars.tables import HATCH_REACH, INFANTRY
from playbook.starwars.turns import done, record
from playbook.words import listed

GAP = Ask(
    "distance",
    "Distance from the transport (cm)",
    "number",
    required=True,
    most=FARTHEST,
    hint=f"{cm(HATCH_REACH)} at most. For several units, give the farthest.",
    rule="W7",
)


def is_transport(piece: Piece) -> bool:
    return bool(piece.profile.get("room") or piece.profile.get("carries"))


def _friends_outside(move: Move) -> list[Piece]:
    """Only what is on the table loads or boards, so no two transports can end up inside each other."""
    if move.piece.aboard:
        return []
    return [each for each in move.table.standing(move.side.key) if each is not move.piece and not each.aboard]


def waiting(move: Move) -> list[Piece]:
    return _friends_outside(move) if is_transport(move.piece) else []


def rides(move: Move) -> list[Piece]:
    return [each for each in _friends_outside(move) if is_transport(each)]


def can_board(move: Move) -> bool:
    kind = move.piece.kind
    holds = [each.profile for each in rides(move)]
    return any(hold["room"] if kind == INFANTRY else kind in hold["carries"] for hold in holds)


def aboard(move: Move) -> list[Piece]:
    return [] if move.piece.aboard else move.table.passengers(move.piece)


def can_get_off(move: Move) -> bool:
    return move.piece.aboard is not None


def load_asks(move: Move) -> Sequence[Ask]:
    options = piece_options(move.table, waiting(move))
    return Ask("passengers", "Who boards", "choices", required=True, options=options, rule="W7"), GAP


def board_asks(move: Move) -> Sequence[Ask]:
    options = piece_options(move.table, rides(move))
    return Ask("transport", "Transport", "choice", required=True, options=options, rule="W7"), GAP


def unload_asks(move: Move) -> Sequence[Ask]:
    options = piece_options(move.table, aboard(move))
    return Ask("passengers", "Who gets off", "choices", required=True, options=options, rule="W7"), GAP


def load(move: Move) -> Deed:
    return _take_on(move, move.piece, [move.table.piece(key) for key in move.answers["passengers"]])


def board(move: Move) -> Deed:
    return _take_on(move, move.table.piece(move.answers["transport"]), [move.piece])


def unload(move: Move) -> Deed:
    return _set_down(move, move.piece, [move.table.piece(key) for key in move.answers["passengers"]])


def get_off(move: Move) -> Deed:
    assert move.piece.aboard
    return _set_down(move, move.table.piece(move.piece.aboard), [move.piece])


def by_kind(table: Table, transport: Piece, *more: Piece) -> tuple[list[Piece], list[Piece]]:
    """The infantry and the vehicles that it carries."""
    carried = [*table.passengers(transport), *more]
    infantry = [each for each in carried if each.kind == INFANTRY]
    return infantry, [each for each in carried if each.kind != INFANTRY]


def _take_on(move: Move, transport: Piece, passengers: list[Piece]) -> Deed:
    _check_hatch(move, transport)
    _check_room(move, transport, passengers)
    for each in passengers:
        if done(each, "moved") or done(each, "fired"):
            deed = "moved" if done(each, "moved") else "attacked"
            move.forbid("already-acted", f"{each.name} has {deed} this turn, so it cannot board.", "W7")

    def apply(result: Result) -> str:
        record(transport, "ferried")
        for each in passengers:
            each.aboard = transport.key
        return f"{listed(each.name for each in passengers)} boarded {transport.name}."

    return Deed(apply)


def _set_down(move: Move, transport: Piece, passengers: list[Piece]) -> Deed:
    if transport.aboard:
        message = (
            f"{transport.name} must get off {move.table.piece(transport.aboard).name} before it unloads."
        )
        move.forbid("stowed", message, "W7")
    _check_hatch(move, transport)

    def apply(result: Result) -> str:
        record(transport, "ferried")
        for each in passengers:
            each.aboard = None
            record(each, "got-off")
        return f"{listed(each.name for each in passengers)} got off {transport.name}."

    return Deed(apply)


def _check_hatch(move: Move, transport: Piece) -> None:
    if done(transport, "fired"):
        message = f"{transport.name} has attacked this turn, so it cannot load or unload."
        move.forbid("already-acted", message, "W7")
    if (distance := move.answers["distance"]) > HATCH_REACH:
        message = f"Units get on and off within {cm(HATCH_REACH)} of a transport, not {cm(distance)}."
        move.forbid("too-far", message, "W7", "distance")


def _check_room(move: Move, transport: Piece, passengers: list[Piece]) -> None:
    infantry, vehicles = by_kind(move.table, transport, *passengers)
    room, kinds = transport.profile["room"], [each.kind for each in passengers]
    if INFANTRY in kinds and len(infantry) > room:
        message = f"{transport.name} has room for {room} infantry, and this would make {len(infantry)}."
        move.forbid("no-room", message, "W7")
    carried = [kind for kind in dict.fromkeys(kinds) if kind != INFANTRY]
    for kind in carried:
        if kind not in transport.profile["carries"]:
            message = f"{transport.name}’s card does not let it carry a {KINDS[kind].label.lower()}."
            move.forbid("cannot-carry", message, "W7")
    if carried and len(vehicles) > 1:
        move.forbid("no-room", f"{transport.name} carries one vehicle at a time.", "W7")
