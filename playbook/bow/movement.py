"""K2 and K4: getting about."""

from collections.abc import Sequence
from dataclasses import replace

from playbook.bow.contests import DISTANCE
from playbook.bow.turns import acting, actor
from playbook.skirmish.actions import Action, Deed, Move, Result
from playbook.skirmish.asks import Ask

GROUNDS = {"open": "Open ground", "rough": "Rough ground", "water": "Swimming"}


def _prone(move: Move) -> bool:
    return bool(move.piece.marks.get("prone"))


def _way(move: Move) -> Sequence[Ask]:
    distance = replace(DISTANCE, required=False, hint="Type it to have it checked.")
    ground = Ask("ground", "Ground", "choice", "open", options=GROUNDS, rule="K4")
    return [ground, distance] if move.table.rules["ground"] else [distance]


def go(move: Move) -> Deed:
    piece, distance, ground = move.piece, move.answers["distance"], move.answers.get("ground", "open")
    slowed = ground != "open" or _prone(move)
    reach = actor(move).move // (2 if slowed else 1)
    limit = f"{piece.name} moves up to {reach} studs for an action" + (", at half Move." if slowed else ".")
    if not reach or (distance or 0) > reach:
        move.forbid("too-far", limit, "K4" if slowed else "K2", "distance")
    verb = "swam" if ground == "water" else "crawled" if _prone(move) else "moved"
    studs = f"up to {reach}" if distance is None else f"{distance:g}"
    return acting(move, lambda result: f"{piece.name} {verb} {studs} studs.", working=limit)


def change_posture(move: Move) -> Deed:
    def apply(result: Result) -> str:
        move.piece.marks["prone"] = not _prone(move)
        return f"{move.piece.name} {'lay down' if _prone(move) else 'stood up'}."

    return acting(move, apply)


def _can_lie_down(move: Move) -> bool:
    return move.table.rules["ground"] and move.piece.kind != "vehicle" and not _prone(move)


MOVEMENT = (
    Action("move", "Move", "K2", go, _way),
    Action("lie-down", "Lie prone", "K4", change_posture, offered=_can_lie_down),
    Action("stand-up", "Stand up", "K4", change_posture, offered=_prone),
)
