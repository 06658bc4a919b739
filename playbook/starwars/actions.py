"""All that can be done, the commonest first. A passenger can only get off."""

from playbook.skirmish.actions import Action, Move
from playbook.starwars import crashes, firing, moving, transports, turns


def _armed(move: Move) -> bool:
    return not move.piece.aboard and bool(move.piece.profile["weapons"])


def _has_blast(move: Move) -> bool:
    return _armed(move) and bool(firing.blast_weapons(move.piece))


ACTIONS = (
    Action("fire", "Fire", "W4", firing.fire, firing.shot_asks, _armed),
    Action("move", "Move", "W3", moving.advance, moving.move_asks, lambda move: not move.piece.aboard),
    Action("fire-at-spot", "Fire at a spot", "W6", firing.fire, firing.spot_asks, _has_blast),
    Action(
        "load",
        "Load",
        "W7",
        transports.load,
        transports.load_asks,
        lambda move: bool(transports.waiting(move)),
    ),
    Action(
        "unload",
        "Unload",
        "W7",
        transports.unload,
        transports.unload_asks,
        lambda move: bool(transports.aboard(move)),
    ),
    Action("board", "Board", "W7", transports.board, transports.board_asks, transports.can_board),
    Action(
        "get-off", "Get off", "W7", transports.get_off, lambda move: (transports.GAP,), transports.can_get_off
    ),
    Action("end-turn", "End the turn", "W2", turns.end_turn, by_piece=False),
    Action(
        "opening",
        "Roll for the order of play",
        "W2",
        turns.opening,
        by_piece=False,
        only_when_owed=True,
        owed_by_all=True,
    ),
    Action("crash", "Roll for the passengers", "W8", crashes.crash, by_piece=False, only_when_owed=True),
    Action(
        "survivors",
        "Pick the survivors",
        "W8",
        crashes.survivors,
        crashes.survivor_asks,
        by_piece=False,
        only_when_owed=True,
    ),
)
