"""How a game declares something that can be done."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from playbook.refusal import Refusal
from playbook.skirmish.asks import Answers, Ask
from playbook.skirmish.dice import Check, Faces
from playbook.skirmish.table import Piece, Side, Table


@dataclass
class Move:
    """What a player asks for."""

    table: Table
    side: Side
    actor: Piece | None
    answers: Answers = field(default_factory=dict)
    overrule: bool = False
    overruled: list[Refusal] = field(default_factory=list)

    @property
    def piece(self) -> Piece:
        assert self.actor is not None
        return self.actor

    def forbid(self, code: str, message: str, rule: str, field: str | None = None) -> None:
        """T4: refuse, unless the players overrule. What cannot be done at all raises a `Refusal` itself."""
        refusal = Refusal(code, message, rule, field)
        if not self.overrule:
            raise refusal
        self.overruled.append(refusal)


@dataclass(frozen=True)
class Result:
    outcomes: Mapping[str, str]  # by check
    faces: Faces  # by throw


@dataclass(frozen=True)
class Deed:
    """A move that has been allowed. Only `apply` changes the table; it returns the log's sentence."""

    apply: Callable[[Result], str]
    checks: Sequence[Check] = ()
    working: str = ""  # how the odds come about: "A rifle at 14" needs 6, and a vest adds 1."


@dataclass(frozen=True)
class Action:
    key: str
    label: str
    rule: str
    plan: Callable[[Move], Deed]
    asks: Callable[[Move], Sequence[Ask]] = lambda move: ()
    # Whether this piece or side has it at all. What it has but may not do now is for `plan` to forbid.
    offered: Callable[[Move], bool] = lambda move: True
    by_piece: bool = True  # else by a side
    any_turn: bool = False
    only_when_owed: bool = False
    owed_by_all: bool = False  # when owed, any side in play may take it, or concede instead


def piece_options(table: Table, pieces: Iterable[Piece]) -> dict[str, str]:
    return {piece.key: f"{piece.name} ({table.side(piece.side).name})" for piece in pieces}
