"""T1: a skirmish as it stands. It is all JSON, so `marks` may hold nothing else, and their order is lost."""

import json
from dataclasses import dataclass, field
from typing import Any

from playbook.skirmish.asks import Answers

Marks = dict[str, Any]


@dataclass
class Side:
    key: str
    name: str
    conceded: bool = False
    marks: Marks = field(default_factory=dict)


@dataclass
class Piece:
    key: str
    name: str
    side: str
    kind: str
    profile: Answers
    hp: int
    damage: int = 0
    fallen: bool = False
    by: str | None = None  # the side that felled it
    aboard: str | None = None  # the piece that carries it
    controller: str = ""  # W1: the one player of a team who moves it
    marks: Marks = field(default_factory=dict)

    @property
    def hp_left(self) -> int:
        return 0 if self.fallen else self.hp - self.damage

    def fall(self, by: str | None) -> None:
        self.damage, self.fallen, self.by = self.hp, True, by

    def hurt(self, damage: int, by: str | None) -> None:
        self.damage += damage
        if self.damage >= self.hp:
            self.fall(by)

    def mend(self, damage: int) -> None:
        self.damage = max(self.damage - damage, 0)
        if self.damage < self.hp:
            self.fallen, self.by = False, None


@dataclass
class Owed:
    """An action that must be taken before any other, such as the roll for a wreck's passengers."""

    action: str
    side: str
    marks: Marks = field(default_factory=dict)


@dataclass
class Table:
    game: str
    rules: Answers  # the house rules
    sides: list[Side]  # in turn order
    pieces: list[Piece]  # fixed once play begins
    turn: str  # the side to move
    round: int = 1
    owed: list[Owed] = field(default_factory=list)
    over: bool = False
    winner: str | None = None
    marks: Marks = field(default_factory=dict)

    def side(self, key: str) -> Side:
        return next(side for side in self.sides if side.key == key)

    def piece(self, key: str) -> Piece:
        return next(piece for piece in self.pieces if piece.key == key)

    def standing(self, side: str | None = None) -> list[Piece]:
        """The pieces still in the fight."""
        sides = {each.key for each in self.sides if not each.conceded and side in (None, each.key)}
        return [piece for piece in self.pieces if not piece.fallen and piece.side in sides]

    def sides_left(self) -> list[Side]:
        left = {piece.side for piece in self.standing()}
        return [side for side in self.sides if side.key in left]

    def passengers(self, carrier: Piece) -> list[Piece]:
        return [piece for piece in self.pieces if piece.aboard == carrier.key and not piece.fallen]

    def pass_turn(self) -> bool:
        """To the next side that is left. Says whether that began a new round."""
        keys, left = [side.key for side in self.sides], [side.key for side in self.sides_left()]
        later = [key for key in keys[keys.index(self.turn) + 1 :] if key in left]
        self.turn = (later or left or keys)[0]
        self.round += not later
        return not later

    def finish(self, winner: str | None) -> str:
        self.over, self.winner, self.owed = True, winner, []
        return f"Victory for {self.side(winner).name}!" if winner else "It ends in a draw."

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = json.loads(json.dumps(self, default=vars, sort_keys=True))
        return found

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Table":
        """A copy, in the same order whichever database held it."""
        found = json.loads(json.dumps(stored, sort_keys=True))
        parts = {"sides": Side, "pieces": Piece, "owed": Owed}
        return cls(**found | {name: [kind(**each) for each in found[name]] for name, kind in parts.items()})
