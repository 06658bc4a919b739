"""K5, K8 and K15: stunts, locks, and the players' own actions."""

from collections.abc import Sequence

from playbook.bow.contests import DISTANCE, contest, wound
from playbook.bow.figures import LOCK_REACH, MOST_TYPED, OWN_ACTION, STUNT
from playbook.bow.rolls import Handful
from playbook.bow.turns import actor, said
from playbook.skirmish.actions import Action, Deed, Move
from playbook.skirmish.asks import Answers, Ask

STAKES = (
    Ask(
        "stakes",
        "What you have agreed",
        "text",
        required=True,
        most=200,
        hint="Such as “leaps the gap, or lands in the river”.",
    ),
    Ask("resist", "Bricks resisting", "whole", STUNT, most=MOST_TYPED),
    Ask("damage", "Damage if it fails", "whole", 0, most=MOST_TYPED),
)
DOOR = (
    DISTANCE,
    Ask("door", "The door’s bricks", "whole", required=True, most=MOST_TYPED, hint="It may have 0."),
)


def stunt(move: Move) -> Deed:
    answers = move.answers

    def then(won: bool) -> str:
        hurt = wound(move.piece, answers["damage"], None) if answers["damage"] and not won else ""
        return said(f"Agreed: “{answers['stakes']}”.", hurt)

    handful, against = Handful.of("Move", actor(move).move), Handful.of("", answers["resist"])
    return contest(move, "pull off a stunt", handful, "The difficulty", against, then)


def pick_lock(move: Move) -> Deed:
    if move.answers["distance"] > LOCK_REACH:
        move.forbid("out-of-range", f"A lock is picked from {LOCK_REACH} studs at most.", "K8", "distance")
    handful, against = Handful.of("Repair", actor(move).repair), Handful.of("", move.answers["door"])
    return contest(move, "open a door", handful, "The door", against, lambda won: "")


def _attempt(move: Move, action: Answers) -> Deed:
    handful, against = Handful.of("", action["bricks"]), Handful.of("", action["resist"])
    note = f"Note: “{action['note']}”." if action["note"] else ""
    return contest(move, f"do “{action['name']}”", handful, "The resistance", against, lambda won: note)


def _added(move: Move) -> Sequence[Ask]:
    options = {
        str(n): f"{row['name']}: {row['bricks']} against {row['resist']}"
        for n, row in enumerate(move.table.rules["added"], 1)
    }
    return [Ask("which", "Which", "choice", "1", options=options)]


def own_action(move: Move) -> Deed:
    return _attempt(move, move.table.rules["added"][int(move.answers["which"]) - 1])


def _can_pick(move: Move) -> bool:
    return bool(move.table.rules["locks"] and actor(move).repair)


def _has_added(move: Move) -> bool:
    return bool(move.table.rules["own_actions"] and move.table.rules["added"])


FEATS = (
    Action("stunt", "Stunt", "K5", stunt, lambda move: STAKES, lambda move: move.table.rules["stunts"]),
    Action("pick-lock", "Pick a lock or hack a door", "K8", pick_lock, lambda move: DOOR, _can_pick),
    Action("own-action", "One of your own actions", "K15", own_action, _added, _has_added),
    Action(
        "improvise",
        "Make up an action",
        "K15",
        lambda move: _attempt(move, move.answers),
        lambda move: OWN_ACTION,
        lambda move: move.table.rules["own_actions"],
    ),
)
