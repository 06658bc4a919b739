"""The smallest game that the tracker can run. docs/contribute/extending.md points to it as a pattern."""

from playbook.skirmish.actions import Action, Deed, piece_options
from playbook.skirmish.asks import Ask
from playbook.skirmish.dice import Check, Throw
from playbook.skirmish.game import Game, Kind, Line, Question, Stat

DISTANCE = Ask("distance", "Distance", "number", required=True)


def throw_check(answers, rules):
    needs = 3 if answers["distance"] <= rules["near"] else 5
    outcomes = {"miss": "Miss", "hit": "Hit"}
    return Check(
        "throw", "The throw", [Throw("die", "The d6", 6)], lambda die: [*outcomes][die >= needs], outcomes
    )


def aim(move):
    others = [piece for piece in move.table.standing() if piece.side != move.side.key]
    return Ask(
        "target", "Target", "choice", required=True, options=piece_options(move.table, others)
    ), DISTANCE


def throw(move):
    if move.piece.marks.get("threw") == move.table.round:
        move.forbid("spent", f"{move.piece.name} has thrown this turn.", "T4")
    target = move.table.piece(move.answers["target"])

    def apply(result):
        move.piece.marks["threw"] = move.table.round
        target.hurt(result.outcomes["throw"] == "hit", move.side.key)
        return f"{move.piece.name} threw at {target.name}: a {result.outcomes['throw']}."

    return Deed(apply, [throw_check(move.answers, move.table.rules)])


def end_turn(move):
    return Deed(lambda result: "A new round." if move.table.pass_turn() else "The turn passes.")


class Snowballs(Game):
    key, title, credit, blurb = "snowballs", "Snowballs", "Snowballs, a game for tests", "Throw and duck."
    currency, budgets = "mittens", (10,)
    house_rules = (Ask("near", "An easy throw", "number", 10, source="house"),)
    kinds = {"child": Kind("Child", (Ask("coats", "Coats", "whole", 1, least=1, most=3),))}
    starters = (Line("Child", "child", {}),)
    armies = {"Uphill": [Line("Child", "child", {}, 2)], "Downhill": [Line("Teen", "child", {"coats": 2})]}
    actions = (
        Action("throw", "Throw", "T3", throw, aim),
        Action("end-turn", "End the turn", "T1", end_turn, by_piece=False),
    )
    questions = {"throw": Question("A throw", "T3", (DISTANCE,), throw_check, "distance", range(0, 21, 5))}

    def cost(self, line, rules):
        return 2 + line.profile["coats"]

    def hit_points(self, line, rules):
        return line.profile["coats"]

    def card(self, line, rules):
        return [Stat("Coats", str(line.profile["coats"]))]

    def default_line(self, name, size, hero):
        return Line(name, "child", {"coats": min(max(size, 1), 3)})

    def status(self, table, piece):
        return ["has thrown"] if piece.marks.get("threw") == table.round else []


GAME = Snowballs()
