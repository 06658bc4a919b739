"""BOW as the tracker sees it."""

from playbook.bow import pieces, turns
from playbook.bow.attacks import ATTACKS, SHOOT, saber_options
from playbook.bow.contests import field_name
from playbook.bow.explosions import EXPLOSIONS, bomb_name
from playbook.bow.feats import FEATS
from playbook.bow.figures import HOUSE_RULES
from playbook.bow.healing import HEALING
from playbook.bow.movement import MOVEMENT
from playbook.bow.questions import QUESTIONS
from playbook.bow.spells import MISSILE, SPELLS
from playbook.bow.starters import ARMIES, STARTERS, for_size
from playbook.skirmish.actions import Action
from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Game, Line, Stat
from playbook.skirmish.table import Piece, Table
from playbook.words import counted


class Bow(Game):
    key, title = "bow", "BOW"
    credit = "BOW, the Bricks Only Wargame (advanced rules), by Alban Nanty"
    blurb = "No dice and no ruler: throw bricks and count studs, with stunts, light sabers and spells."
    people = "spacer"
    currency, budgets = "points", (100, 200, 400)
    house_rules = HOUSE_RULES
    kinds = pieces.KINDS
    starters = STARTERS
    armies = ARMIES
    actions = (
        SHOOT,
        MISSILE,
        *ATTACKS,
        *MOVEMENT,
        *SPELLS,
        *EXPLOSIONS,
        *HEALING,
        *FEATS,
        Action("done", "Finish this piece’s turn", "K2", turns.finish_piece),
        Action("end-turn", "End the turn", "K2", turns.end_turn, by_piece=False),
    )
    questions = QUESTIONS

    def cost(self, line: Line, rules: Answers) -> int:
        return sum(stat.studs for stat in self.card(line, rules)) * int(rules["stud_cost"])

    def hit_points(self, line: Line, rules: Answers) -> int:
        return pieces.figures(line, rules).hp

    def card(self, line: Line, rules: Answers) -> list[Stat]:
        return pieces.card(line, rules)

    def default_line(self, name: str, size: int, hero: bool) -> Line:
        return for_size(name, size, hero)

    def begin(self, table: Table) -> str:
        table.marks |= {"bombs": [], "fields": [], "sabers": []}
        return f"{table.side(table.turn).name} to play."

    def after(self, table: Table) -> str:
        woken, ending = turns.disturb_sleepers(table), super().after(table)
        return turns.said(woken, ending if table.over else turns.move_on(table))

    def status(self, table: Table, piece: Piece) -> list[str]:
        if piece.fallen:
            return []
        left, marks = turns.actions_left(table, piece), piece.marks
        held = pieces.sabers_held(piece, table.rules)
        words = {
            f"{counted(left, 'action')} left" if left else "played": True,
            "asleep": "asleep" in marks,
            "prone": marks.get("prone"),
            f"morale {marks.get('morale', 0):+}".replace("-", "−"): marks.get("morale"),
            "light saber" if held == 1 else f"{held} light sabers": held,
            "saber thrown": not held and "sabers" in marks,
        }
        return [word for word, so in words.items() if so]

    def spent(self, table: Table, piece: Piece) -> bool:
        return not turns.actions_left(table, piece)

    def notes(self, table: Table) -> list[str]:
        def when(timed: bool, placed: int) -> str:
            return f"goes off as that piece ends its turn in round {placed + 1}" if timed else "is armed"

        until = "its side’s next turn" if turns.spells_last(table) else "the round ends"
        return [
            *(
                f"{bomb_name(table, each)} {when(each['timed'], each['round'])}."
                for each in table.marks["bombs"]
            ),
            *(f"{field_name(table, field)}, until {until}." for field in table.marks["fields"]),
            *(f"On the ground: {saber}." for saber in saber_options(table).values()),
        ]
