"""What a skirmish outside a campaign is laid from: a budget, house rules, and sides with their armies."""

from dataclasses import asdict, dataclass, field
from typing import Any

from playbook.refusal import Refusal, invalid
from playbook.skirmish.armies import army_cost, broken_limits, filled, house_rules, read_lines
from playbook.skirmish.asks import Answers, Ask
from playbook.skirmish.game import Game
from playbook.skirmish.play import pieces_of
from playbook.skirmish.table import Piece

COLOURS = ("red", "blue", "green", "yellow", "black", "white", "orange", "purple")
NAME = Ask("name", "Name", "text", most=80, hint="Optional.")
BUDGET = Ask("budget", "Budget for each side", "whole", most=1_000_000, hint="Leave it empty for no limit.")
SIDES = Ask("sides", "Sides", "whole", 2, least=2, most=len(COLOURS), hint="A team counts as one side.")
SIDE_NAME = Ask("name", "Name of the side", "text", required=True, most=40)


@dataclass
class LobbySide:
    """A side before play. It holds a copy of its army, so editing the saved one changes nothing here."""

    key: str
    name: str
    army: str = ""
    lines: list[Answers] = field(default_factory=list)
    controllers: dict[str, str] = field(default_factory=dict)  # W1: a username by piece


@dataclass
class Lineup:
    budget: int | None
    rules: Answers
    sides: list[LobbySide] = field(default_factory=list)
    links: int = 0  # how many joining links have been withdrawn
    rematch: int | None = None

    @classmethod
    def from_json(cls, game: Game, stored: dict[str, Any]) -> "Lineup":
        sides = [LobbySide(**each) for each in stored["camps"]]
        rules = house_rules(game) | stored["rules"]
        return cls(stored["budget"], rules, sides, stored["links"], stored["rematch"])

    def to_json(self) -> dict[str, Any]:
        stored = asdict(self)
        return {"camps": stored.pop("sides"), **stored}  # the name that stored skirmishes use

    def side(self, key: str) -> LobbySide:
        for side in self.sides:
            if side.key == key:
                return side
        raise invalid(f"This skirmish has no side {key[:40]!r}.", "side")

    def add_side(self) -> LobbySide:
        taken = {word for side in self.sides for word in (side.key, side.name.casefold())}
        free = [colour for colour in COLOURS if all(side.key != colour for side in self.sides)]
        if not free:
            raise Refusal("too-many", f"A skirmish has {len(COLOURS)} sides at most.", "T1")
        key = min(free, key=lambda colour: colour in taken)
        names = (key.title(), *(f"{key.title()} {n}" for n in range(2, len(COLOURS) + 2)))
        self.sides.append(LobbySide(key, next(name for name in names if name.casefold() not in taken)))
        return self.sides[-1]

    def pieces(self, game: Game, side: LobbySide) -> list[Piece]:
        pieces = pieces_of(game, side.key, read_lines(game, side.lines), self.rules)
        for piece in pieces:
            piece.controller = side.controllers.get(piece.key, "")
        return pieces

    def cost(self, game: Game, side: LobbySide) -> int:
        return army_cost(game, read_lines(game, side.lines), self.rules)

    def problems(self, game: Game, side: LobbySide) -> list[Refusal]:
        if not side.lines:
            return []
        return broken_limits(game, read_lines(game, side.lines), self.rules, self.budget)


def usual_budget(game: Game) -> int:
    """The smallest on offer that pays for two of the ready-made armies."""
    from_cheapest = sorted(
        army_cost(game, [filled(game, line) for line in lines], house_rules(game))
        for lines in game.armies.values()
    )
    return min((each for each in game.budgets if each >= from_cheapest[1]), default=from_cheapest[1])
