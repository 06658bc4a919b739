"""W3: moving, in as many parts as a player likes."""

from collections.abc import Sequence

from playbook.skirmish.actions import Deed, Move, Result
from playbook.skirmish.asks import Ask
from playbook.starwars.cards import FARTHEST, climb_of, cm
from playbook.starwars.turns import done, move_left, record


def move_asks(move: Move) -> Sequence[Ask]:
    hint = f"Measure from its front centre. It has {cm(move_left(move.piece))} left."
    climbs = f"It climbs {climb_of(move.piece.kind)} at most."
    return (
        Ask("distance", "Distance (cm)", "number", required=True, most=FARTHEST, hint=hint, rule="W3"),
        Ask("climb", "Highest step (blocks)", "whole", 0, hint=climbs, extra=True, rule="W3"),
    )


def advance(move: Move) -> Deed:
    piece, distance, climb = move.piece, move.answers["distance"], move.answers["climb"]
    if done(piece, "ferried"):
        move.forbid("ferried", f"{piece.name} has loaded or unloaded, so it moves no more this turn.", "W7")
    if distance > move_left(piece):
        message = f"{piece.name} has {cm(move_left(piece))} of its move left, not {cm(distance)}."
        move.forbid("too-far", message, "W3", "distance")
    if climb > climb_of(piece.kind):
        message = f"{piece.name} climbs {climb_of(piece.kind)} blocks at most, not {climb}."
        move.forbid("too-high", message, "W3", "climb")

    def apply(result: Result) -> str:
        record(piece, "moved", (done(piece, "moved") or 0) + distance)
        return f"{piece.name} moved {cm(distance)}, and has {cm(move_left(piece))} left."

    return Deed(apply)
