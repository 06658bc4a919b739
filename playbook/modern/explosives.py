"""N8 and N10: charges, the blasts that set each other off, and air strikes."""

from collections.abc import Sequence

from playbook.modern import tables
from playbook.modern.profiles import carried, inches
from playbook.modern.tracking import check_action, exposed, fell, use
from playbook.skirmish.actions import Action, Deed, Move, Result
from playbook.skirmish.asks import Ask
from playbook.skirmish.table import Marks, Owed, Side, Table
from playbook.words import counted


def charges(table: Table) -> list[Marks]:
    found: list[Marks] = table.marks.get("charges", [])
    return found


def charges_ask(table: Table, label: str) -> list[Ask]:
    options = {charge["key"]: charge["name"] for charge in charges(table)}
    return [Ask("charges", label, "choices", options=options, rule="N8")] if options else []


def _owe_blast(table: Table, spent: Sequence[str], radius: float, by: str, name: str) -> None:
    table.marks["charges"] = [charge for charge in charges(table) if charge["key"] not in spent]
    measurer = table.turn if table.side(by).conceded else by
    table.owed.append(Owed("blast", measurer, {"radius": radius, "by": by, "name": name}))


def chain(table: Table, caught: Sequence[str], radius: float, by: str, name: str) -> str:
    """The blast grows, so the players measure again: it may now reach more pieces, and more charges."""
    if not caught:
        return ""
    radius += tables.FURTHER_CHARGE * len(caught)
    _owe_blast(table, caught, radius, by, name)
    return f"That sets off {counted(len(caught), 'charge')}, and the blast grows to {inches(radius)}."


def burn_fuses(table: Table) -> str:
    """One at a time, since the first may set off the rest."""
    order = [side.key for side in table.sides]
    for charge in charges(table):
        if (charge["round"], order.index(charge["side"])) <= (table.round, order.index(table.turn)):
            _owe_blast(table, [charge["key"]], tables.CHARGE_BLAST, charge["side"], charge["name"])
            return f"{charge['name']} goes off!"
    return ""


def _charge_kinds(move: Move) -> dict[str, str]:
    return {key: label for key, label in tables.CHARGES.items() if key in carried(move.piece)}


def _charge_asks(move: Move) -> Sequence[Ask]:
    kinds, soonest = _charge_kinds(move), move.table.round + 1
    hint = "For a timed explosive. It goes off as your turn begins."
    timer = Ask("round", "Goes off in round", "whole", soonest, least=soonest, most=soonest + 99, hint=hint)
    return (
        Ask("explosive", "Explosive", "choice", next(iter(kinds)), options=kinds, extra=len(kinds) == 1),
        *([timer] if "timed-explosive" in kinds else []),
        Ask("place", "Where", "text", most=60, hint="To tell it from others: “under the bridge”."),
    )


def set_charge(move: Move) -> Deed:
    check_action(move)
    table, kind, place = move.table, move.answers["explosive"], move.answers["place"]
    due = move.answers.get("round", table.round + 1)
    if kind == "small-explosive" and due != table.round + 1:
        message = "A small explosive goes off in one turn. Pick the timed one to choose the round."
        move.forbid("short-fuse", message, "N8", "round")

    def apply(result: Result) -> str:
        use(move.piece, "actions")
        number = table.marks["charges_set"] = table.marks.get("charges_set", 0) + 1
        name = f"Charge {number}" + (f" ({place})" if place else "")
        charge = {"key": f"charge-{number}", "name": name, "side": move.side.key, "round": due}
        table.marks["charges"] = [*charges(table), charge]
        return f"{move.piece.name} set a {tables.CHARGES[kind].lower()}. {name} goes off in round {due}."

    return Deed(apply, working=f"It goes off as your turn begins in round {due}, and kills all within 5″.")


def _blast_asks(move: Move, radius: float, name: str) -> Sequence[Ask]:
    within = f"within {inches(radius)} of {name}"
    hint = "Friends too. Those aboard a vehicle die with it."
    return (
        Ask("caught", f"Who is {within}?", "choices", options=exposed(move), hint=hint, rule="N8"),
        *charges_ask(move.table, f"Charges {within}"),
    )


def _explode(move: Move, radius: float, by: str, name: str) -> str:
    table = move.table
    losses = fell(table, map(table.piece, move.answers["caught"]), by) or "It catches nobody."
    further = chain(table, move.answers.get("charges", []), radius, by, name)
    return f"The blast reaches {inches(radius)} from {name}. {losses} {further}".strip()


def _owed_asks(move: Move) -> Sequence[Ask]:
    marks = move.table.owed[0].marks
    return _blast_asks(move, marks["radius"], marks["name"])


def blast(move: Move) -> Deed:
    marks = move.table.owed[0].marks
    return Deed(lambda result: _explode(move, **marks), working="No roll: it kills whatever the armour.")


def kills_to_go(table: Table, side: Side) -> int | None:
    """Until its next air strike; `None` if it gets no more."""
    called: int = side.marks.get("strikes", 0)
    if called and not table.rules["strikes_repeat"]:
        return None
    return max((called + 1) * tables.KILLS_FOR_A_STRIKE - int(side.marks.get("kills", 0)), 0)


def air_strike(move: Move) -> Deed:
    side, short = move.side, kills_to_go(move.table, move.side)
    if short is None:
        move.forbid("no-air-strike", f"{side.name} has had its air strike.", "N10")
    elif short:
        move.forbid("no-air-strike", f"{side.name} needs {counted(short, 'more kill')} for that.", "N10")

    def apply(result: Result) -> str:
        side.marks["strikes"] = side.marks.get("strikes", 0) + 1
        outcome = _explode(move, move.table.rules["strike_blast"], side.key, "the air strike")
        return f"{side.name} called an air strike. {outcome}"

    return Deed(apply, working="No roll: it lands anywhere, and kills whatever the armour.")


SET_CHARGE = Action(
    "set-charge", "Set a charge", "N8", set_charge, _charge_asks, lambda move: bool(_charge_kinds(move))
)
BLAST = Action("blast", "Measure the blast", "N8", blast, _owed_asks, by_piece=False, only_when_owed=True)
AIR_STRIKE = Action(
    "air-strike",
    "Call an air strike",
    "N10",
    air_strike,
    lambda move: _blast_asks(move, move.table.rules["strike_blast"], "the air strike"),
    lambda move: move.piece.kind == "aircraft",
)
