"""The game, as the builder and the tracker see it."""

from playbook.refusal import Refusal
from playbook.skirmish.armies import filled
from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Game, Line, Stat
from playbook.skirmish.table import Piece, Table
from playbook.starwars import cards, crashes, tables, transports, turns
from playbook.starwars.actions import ACTIONS
from playbook.starwars.rolls import QUESTIONS
from playbook.starwars.starters import ARMIES, STARTERS, for_size
from playbook.starwars.turns import done
from playbook.words import counted


class StarWars(Game):
    key = "starwars"
    title = "Star Wars"
    credit = "“LEGO Star Wars Table Top”, a fan game whose author we do not know"
    blurb = "Troopers, walkers and dropships, on a d6. Enter your own cards, or use our invented starter set."
    people = "spacer"
    currency = "credits"
    budgets = tables.BUDGETS
    house_rules = ()  # every figure is the game's own, or is on a card
    kinds = cards.KINDS
    starters = STARTERS
    armies = ARMIES
    actions = ACTIONS
    questions = QUESTIONS

    def cost(self, line: Line, rules: Answers) -> int:
        return int(line.profile["cost"])

    def hit_points(self, line: Line, rules: Answers) -> int:
        return int(line.profile["hp"])

    def card(self, line: Line, rules: Answers) -> list[Stat]:
        stats = cards.stat_card(line)
        ours = any(filled(self, each).profile == line.profile for each in STARTERS if each.kind == line.kind)
        return [*stats, Stat("Figures", "Our starter set, not official")] if ours else stats

    def default_line(self, name: str, size: int, hero: bool) -> Line:
        return for_size(name, size, hero)

    def piece_problems(self, line: Line, rules: Answers) -> list[Refusal]:
        return cards.card_problems(line)

    def begin(self, table: Table) -> str:
        turns.owe_opening(table, [side.key for side in table.sides])
        return "Deploy in the zones that you agreed, then roll for the order of play."

    def after(self, table: Table) -> str:
        if table.over:
            return ""
        turns.drop_conceded(table)
        said = crashes.owe_crashes(table) or super().after(table)
        if table.over or table.owed or table.standing(table.turn):
            return said
        return turns.next_turn(table)

    def status(self, table: Table, piece: Piece) -> list[str]:
        if piece.fallen:
            return [] if piece.kind == tables.INFANTRY else ["its wreck stays"]
        if piece.aboard:
            return [f"aboard {table.piece(piece.aboard).name}"]
        infantry, vehicles = transports.by_kind(table, piece) if transports.is_transport(piece) else ([], [])
        status = [f"carries {len(infantry)} of {piece.profile['room']} infantry"] if infantry else []
        status += [f"carries {each.name}" for each in vehicles]
        if done(piece, "ferried"):
            return [*status, "hatch used: no move or attack"]
        if done(piece, "moved"):
            status.append(f"{cards.cm(turns.move_left(piece))} left")
        if done(piece, "got-off"):
            status.append("just got off: no attack")
        for weapon in cards.weapons_of(piece.profile):
            if (left := turns.rounds_left(piece, weapon)) < weapon.rounds:
                status.append(
                    f"{weapon.name}: {counted(left, 'round')} left" if left else f"{weapon.name} fired"
                )
        return status

    def spent(self, table: Table, piece: Piece) -> bool:
        may_fire = turns.ready_weapons(piece) and not done(piece, "got-off")
        return bool(done(piece, "ferried")) or not (may_fire or turns.move_left(piece))
