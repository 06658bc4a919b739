"""What a table game must say about itself. Its package names one of these `GAME`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from playbook.refusal import Refusal
from playbook.skirmish.actions import Action
from playbook.skirmish.asks import Answers, Ask
from playbook.skirmish.dice import Check
from playbook.skirmish.table import Piece, Table


@dataclass(frozen=True)
class Kind:
    """A sort of piece, and what a player decides about one. The answers are its profile."""

    label: str
    asks: tuple[Ask, ...] = ()
    large: bool = False  # drawn as a vehicle or the like, not as a minifig


@dataclass(frozen=True)
class Line:
    """Like pieces in an army."""

    name: str
    kind: str
    profile: Answers
    count: int = 1


@dataclass(frozen=True)
class Stat:
    """One figure on a stat card. With a colour, it is drawn as that many studs."""

    label: str
    value: str
    studs: int = 0
    colour: str = ""


@dataclass(frozen=True)
class Question:
    """One of the `odds/` routes. It builds the same check that the tracker rolls."""

    label: str
    rule: str
    asks: tuple[Ask, ...]
    check: Callable[[Answers, Answers], Check]  # given the answers and the house rules
    across: str = ""  # the ask that a chart runs along
    steps: Sequence[float] = ()  # and its values there


class Game(ABC):
    key: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]  # the game's full name, and its author
    blurb: ClassVar[str]
    people: ClassVar[str] = "knight"  # how its minifigs are drawn, where their names do not say
    currency: ClassVar[str]
    budgets: ClassVar[Sequence[int]]  # offered for an army; any figure is allowed
    house_rules: ClassVar[Sequence[Ask]]
    kinds: ClassVar[Mapping[str, Kind]]
    starters: ClassVar[Sequence[Line]]  # ready-made pieces to build from
    armies: ClassVar[Mapping[str, Sequence[Line]]]  # ready-made legal armies, two at least
    actions: ClassVar[Sequence[Action]]  # the commonest first; one has the key `end-turn`
    questions: ClassVar[Mapping[str, Question]]

    @abstractmethod
    def cost(self, line: Line, rules: Answers) -> int:
        """Of one of the line's pieces."""

    @abstractmethod
    def hit_points(self, line: Line, rules: Answers) -> int: ...

    @abstractmethod
    def card(self, line: Line, rules: Answers) -> list[Stat]: ...

    @abstractmethod
    def default_line(self, name: str, size: int, hero: bool) -> Line:
        """T5: for a campaign's unit that has no saved profile."""

    def piece_problems(self, line: Line, rules: Answers) -> list[Refusal]:
        """T2: the limits that one piece breaks."""
        return []

    def army_problems(self, lines: Sequence[Line], rules: Answers) -> list[Refusal]:
        """T2: the limits that the pieces break together, but for the budget."""
        return []

    def begin(self, table: Table) -> str:
        """Get a new table ready, and say anything that its players should know."""
        return ""

    def after(self, table: Table) -> str:
        """Whatever follows from any move, a correction or a concession too. It may finish the skirmish."""
        left = table.sides_left()
        if table.over or table.owed or len(left) > 1:
            return ""
        return table.finish(left[0].key if left else None)

    @abstractmethod
    def status(self, table: Table, piece: Piece) -> list[str]:
        """A few words each for what the tracker keeps: "1 action left", "asleep"."""

    def spent(self, table: Table, piece: Piece) -> bool:
        """Whether it has done all that it may this turn."""
        return False

    def notes(self, table: Table) -> list[str]:
        """What is in play apart from the pieces: fuses, force fields, kills."""
        return []
