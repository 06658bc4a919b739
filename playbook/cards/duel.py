"""A duel as it stands, secrets and all. Players are numbered 0 and 1. Only `view` is fit to be shown."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from playbook.cards.card import LION_KNIGHTS, UNITED, Card


@dataclass
class Minifigure:
    id: int  # counted as they are summoned, so it says nothing of a deck's order
    card: str
    hlt: int
    sharpened: int = 0
    rallied: int = 0  # until the turn ends
    attacked: bool = False


@dataclass
class Player:
    life: int
    starting_life: int
    deck: list[str]  # drawn from the end
    hand: list[str] = field(default_factory=list)
    discard: list[str] = field(default_factory=list)
    minifigures: list[Minifigure] = field(default_factory=list)

    def minifigure(self, id: int) -> Minifigure:
        return next(each for each in self.minifigures if each.id == id)

    def copy(self) -> "Player":
        figures = [replace(each) for each in self.minifigures]
        return Player(self.life, self.starting_life, self.deck[:], self.hand[:], self.discard[:], figures)


@dataclass(frozen=True)
class Attack:
    """L9: an attack that waits for the defender's choice."""

    attacker: int
    target: int
    atk: int


@dataclass
class Duel:
    # Its own copy, so that a duel plays and replays the same after the cards are tuned.
    cards: Mapping[str, Card]
    players: list[Player]
    active: int  # whose turn it is
    turn: int = 1
    step: int = 0  # moves made; each move names it, so a repeated or stale one is never legal
    summoned: bool = False
    attacking: bool = False
    attack: Attack | None = None
    figures_summoned: int = 0
    winner: int | None = None
    ending: str = ""  # `life`, `deck` or `conceded`

    @property
    def to_move(self) -> int | None:
        if self.winner is not None:
            return None
        return 1 - self.active if self.attack else self.active

    def atk(self, owner: int, figure: Minifigure) -> int:
        card = self.cards[figure.card]
        atk = card.atk + figure.sharpened + figure.rallied
        if card.effect(UNITED):  # L7
            others = (each for each in self.players[owner].minifigures if each is not figure)
            atk += sum(self.cards[each.card].people == LION_KNIGHTS for each in others)
        return max(atk, 0)

    def copy(self) -> "Duel":
        return replace(self, players=[player.copy() for player in self.players])

    def to_json(self) -> dict[str, Any]:
        cards = {key: card.to_json() for key, card in self.cards.items()}
        return asdict(replace(self, cards={})) | {"cards": cards}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Duel":
        players = [
            Player(**each | {"minifigures": [Minifigure(**one) for one in each["minifigures"]]}).copy()
            for each in stored["players"]
        ]
        cards = {key: Card.from_json(card) for key, card in stored["cards"].items()}
        attack = stored["attack"] and Attack(**stored["attack"])
        return replace(cls(**stored), cards=cards, players=players, attack=attack)
