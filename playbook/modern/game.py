"""Modern, as the tracker and the army builder see it."""

from collections.abc import Sequence

from playbook.modern import close_quarters, explosives, kinds, limits, movement, profiles, turns
from playbook.modern.checks import QUESTIONS
from playbook.modern.house_rules import HOUSE_RULES, OBJECTIVES, weapon_named
from playbook.modern.profiles import inches, is_figure, is_vehicle
from playbook.modern.shooting import SHOOT, shots_left
from playbook.modern.tracking import has_driver, set_aside, used
from playbook.refusal import Refusal
from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Game, Line, Stat
from playbook.skirmish.table import Piece, Side, Table
from playbook.words import counted, listed


def _doings_left(table: Table, piece: Piece) -> list[str]:
    """Apart from moving."""
    rules = table.rules
    if not is_figure(piece):
        shots = [(weapon_named(key, rules), left) for key, left in shots_left(table, piece).items() if left]
        return [f"{weapon.label.lower()}: {counted(left, 'shot')}" for weapon, left in shots]
    left = rules["actions"] - used(piece, "actions")
    return [
        *[f"{counted(left, 'action')} left"] * (left > 0),
        *["feat ready"] * (piece.kind == "hero" and not used(piece, "feats")),
        *["first aid ready"] * (piece.kind == "medic" and used(piece, "revives") < rules["revives"]),
    ]


def _strike(table: Table, side: Side) -> str:
    short = explosives.kills_to_go(table, side)
    if short is None:
        return "air strike used"
    return f"air strike in {counted(short, 'kill')}" if short else "air strike ready"


class Modern(Game):
    key, title = "modern", "Modern"
    credit = "“BrikWars Unofficial Rules”, by Zack"
    blurb = "Squads, tanks and explosives. One d10 settles an attack."
    people = "soldier"
    currency, budgets = "CP", (100, 200, 400)
    house_rules = HOUSE_RULES
    kinds, starters, armies = kinds.KINDS, kinds.STARTERS, kinds.ARMIES
    actions = (
        SHOOT,
        explosives.SET_CHARGE,
        movement.MOVE,
        close_quarters.MELEE,
        close_quarters.REVIVE,
        close_quarters.FEAT,
        movement.BOARD,
        movement.GET_OUT,
        explosives.AIR_STRIKE,
        turns.END_TURN,
        turns.OBJECTIVE,
        explosives.BLAST,
    )
    questions = QUESTIONS

    def cost(self, line: Line, rules: Answers) -> int:
        return profiles.cost(line, rules)

    def hit_points(self, line: Line, rules: Answers) -> int:
        return 1

    def card(self, line: Line, rules: Answers) -> list[Stat]:
        return profiles.card(line, rules)

    def default_line(self, name: str, size: int, hero: bool) -> Line:
        return kinds.line_for_size(name, size, hero)

    def piece_problems(self, line: Line, rules: Answers) -> list[Refusal]:
        return list(limits.of_piece(line, rules))

    def army_problems(self, lines: Sequence[Line], rules: Answers) -> list[Refusal]:
        return list(limits.of_army(lines))

    def begin(self, table: Table) -> str:
        empty = any(is_vehicle(piece) and not has_driver(table, piece) for piece in table.pieces)
        return "Any side may board its vehicles now: each needs a driver." if empty else ""

    def after(self, table: Table) -> str:
        return turns.settle(table)

    def status(self, table: Table, piece: Piece) -> list[str]:
        if piece.fallen:
            return []
        if piece.kind == "aircraft":
            return [_strike(table, table.side(piece.side))]
        if is_vehicle(piece) and not has_driver(table, piece):
            return ["no driver"]
        said = [f"aboard {table.piece(piece.aboard).name}"] if piece.aboard else []
        if set_aside(table, piece):
            return [*said, "set aside as a driver"]
        said += _doings_left(table, piece)
        if not piece.aboard:
            said.append(f"{inches(movement.move_left(table, piece))} to move")
        if is_vehicle(piece) and (aboard := table.passengers(piece)):
            said.append(f"carries {listed(each.name for each in aboard)}")
        return said

    def spent(self, table: Table, piece: Piece) -> bool:
        if piece.kind == "aircraft":
            return explosives.kills_to_go(table, table.side(piece.side)) != 0
        return not _doings_left(table, piece) and bool(piece.aboard or not movement.move_left(table, piece))

    def notes(self, table: Table) -> list[str]:
        objective = table.rules["objective"]
        said = [f"Objective: {OBJECTIVES[objective].lower()}."] * (objective != "last-standing")
        for charge in explosives.charges(table):
            owner = table.side(charge["side"]).name
            said.append(f"{charge['name']} goes off in round {charge['round']}, at the turn of {owner}.")
        flying = {piece.side for piece in table.standing() if piece.kind == "aircraft"}
        for side in table.sides:
            if side.key in flying:
                said.append(
                    f"{side.name}: {counted(side.marks.get('kills', 0), 'kill')}, {_strike(table, side)}."
                )
        return said
