"""What players can do in any game, in any turn."""

from collections.abc import Sequence

from playbook.skirmish.actions import Action, Deed, Move, Result, piece_options
from playbook.skirmish.asks import Ask


def _correction(move: Move) -> Sequence[Ask]:
    options = piece_options(move.table, move.table.pieces)
    return (
        Ask("target", "Piece", "choice", required=True, options=options),
        Ask("hp", "HP left", "whole", required=True, most=max(piece.hp for piece in move.table.pieces)),
    )


def correct(move: Move) -> Deed:
    """T4: for whatever happened on the table that the tracker has no action for."""
    target = move.table.piece(move.answers["target"])
    hp = Ask("hp", f"{target.name}’s HP", "whole", most=target.hp).read(move.answers["hp"], "hp")

    def apply(result: Result) -> str:
        if hp > target.hp_left:
            target.mend(hp - target.hp_left)
            if target.aboard and move.table.piece(target.aboard).fallen:
                target.aboard = None
        elif not target.fallen:
            target.hurt(target.hp_left - hp, None)
        return f"By the players’ own ruling, {target.name} " + (f"has {hp} HP." if hp else "has fallen.")

    return Deed(apply)


def concede(move: Move) -> Deed:
    def apply(result: Result) -> str:
        move.side.conceded = True
        return f"{move.side.name} conceded."

    return Deed(apply)


def _ending(move: Move) -> Sequence[Ask]:
    sides = {side.key: side.name for side in move.table.sides if not side.conceded}
    return (Ask("winner", "Winner", "choice", options=sides, hint="Leave it out for a draw."),)


def call_it(move: Move) -> Deed:
    return Deed(lambda result: f"The players called it a day. {move.table.finish(move.answers['winner'])}")


def _in_play(move: Move) -> bool:
    return not move.side.conceded


ENDINGS = (
    Action("concede", "Concede", "T1", concede, offered=_in_play, by_piece=False, any_turn=True),
    Action("call-it", "End the skirmish", "T1", call_it, _ending, _in_play, by_piece=False, any_turn=True),
)
SHARED = (
    Action("correct", "Correct a piece’s HP", "T4", correct, _correction, by_piece=False, any_turn=True),
    *ENDINGS,
)
