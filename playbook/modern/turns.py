"""N11: whose turn it is, and how a skirmish ends."""

from playbook.modern.explosives import burn_fuses
from playbook.modern.house_rules import OBJECTIVES
from playbook.modern.profiles import is_figure
from playbook.modern.tracking import fell
from playbook.skirmish.actions import Action, Deed, Move
from playbook.skirmish.table import Table


def sides_fighting(table: Table) -> set[str]:
    """Empty vehicles and aircraft do not hold the field."""
    return {piece.side for piece in table.standing() if is_figure(piece) or piece.profile.get("crewed")}


def _next_turn(table: Table) -> str:
    fighting, began = sides_fighting(table), table.round
    for _ in table.sides:
        table.pass_turn()
        if table.turn in fighting:
            break
    for piece in table.pieces:
        piece.marks = {}
    opening = f"Round {table.round} begins. " if table.round > began else ""
    return f"{opening}It is the turn of {table.side(table.turn).name}."


def settle(table: Table) -> str:
    """What follows any move. A correction may have felled a vehicle with figures still in it."""
    stranded = [each for each in table.pieces if each.aboard and table.piece(each.aboard).fallen]
    said = [fell(table, stranded, None)]
    for piece in table.pieces:
        if piece.fallen:
            piece.aboard = None
    if not table.over and not table.owed:
        fighting = sides_fighting(table)
        if len(fighting) < 2:
            said.append(table.finish(next(iter(fighting), None)))
        else:
            said += ["" if table.turn in fighting else _next_turn(table), burn_fuses(table)]
    return " ".join(filter(None, said))


def end_turn(move: Move) -> Deed:
    return Deed(lambda result: _next_turn(move.table))


def meet_objective(move: Move) -> Deed:
    objective = OBJECTIVES[move.table.rules["objective"]].lower()
    return Deed(
        lambda result: f"{move.side.name} met the objective: {objective}. {move.table.finish(move.side.key)}",
        working=f"This wins the skirmish for {move.side.name}.",
    )


def _has_objective(move: Move) -> bool:
    return move.table.rules["objective"] != "last-standing" and not move.side.conceded


END_TURN = Action("end-turn", "End the turn", "T1", end_turn, by_piece=False)
OBJECTIVE = Action(
    "objective",
    "We met the objective",
    "N11",
    meet_objective,
    offered=_has_objective,
    by_piece=False,
    any_turn=True,
)
