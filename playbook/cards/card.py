"""What a card is. The cards themselves are in `catalogue`."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from playbook.words import counted

LION_KNIGHTS, DRAGON_KNIGHTS, NINJAS, ISLANDERS = "lion-knights", "dragon-knights", "ninjas", "islanders"
UNITED, RECKLESS, SHADOW, OFFERING = "united-knights", "reckless", "shadow", "ultimate-offering"
SHADOW_HLT, SHADOW_LIFE = 5, 3

# Every kind of effect, as a card says it. `{who}` is from REACHES.
WORDING = {
    UNITED: "United Knights: +1 ATK for each other Lion Knight on your field.",
    RECKLESS: "Reckless {n}: when it attacks, it may give up {n} HLT for {n} more ATK in that battle.",
    SHADOW: f"Shadow: when it is attacked, you may give up {SHADOW_HLT} of its HLT and {SHADOW_LIFE} Life to negate the attack.",  # noqa: E501
    OFFERING: "Ultimate Offering: when it is sacrificed, gain Life of twice its Rank.",
    "draw": "Draw {cards}.",
    "gain": "Gain {n} Life.",
    "burn": "Your opponent loses {n} Life.",
    "damage": "{who} loses {n} HLT.",
    "toughen": "{who} gains {n} HLT.",
    "sharpen": "{who} gains {n} ATK.",
    "rally": "{who} gains {n} ATK this turn.",
    "weaken": "{who} loses {n} ATK.",
    "send-back": "{who} goes back to its owner’s hand.",
    "sacrifice": "{who} is sacrificed.",
    "recall": "Take a Minifigure from your discard pile into your hand.",
}
REACHES = {
    "friend": "One of your Minifigures",
    "friends": "Each of your Minifigures",
    "enemy": "One enemy Minifigure",
    "enemies": "Each enemy Minifigure",
    "discard": "",
    "": "",
}


@dataclass(frozen=True)
class Effect:
    kind: str
    amount: int = 0
    reach: str = ""


@dataclass(frozen=True)
class Card:
    """A Minifigure has a Rank, and an Idea has none."""

    key: str
    name: str
    people: str = ""  # blank for an Idea that belongs to none
    rank: int = 0
    atk: int = 0
    hlt: int = 0
    effects: tuple[Effect, ...] = ()

    def effect(self, kind: str) -> Effect | None:
        return next((effect for effect in self.effects if effect.kind == kind), None)

    @property
    def aim(self) -> str:
        """What its player picks, if anything. All of an Idea's effects share the one pick."""
        return next((each.reach for each in self.effects if each.reach in ("friend", "enemy", "discard")), "")

    @property
    def text(self) -> str:
        sentences, named = [], ""
        for each in self.effects:
            who = "It also" if each.reach == named == self.aim else REACHES[each.reach]
            cards = counted(each.amount, "card")
            sentences.append(WORDING[each.kind].format(n=each.amount, who=who, cards=cards))
            named = each.reach
        return " ".join(sentences)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"effects": [asdict(effect) for effect in self.effects]}

    def face(self) -> dict[str, Any]:
        """As a player is shown it."""
        return self.to_json() | {"text": self.text}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Card":
        return replace(cls(**stored), effects=tuple(Effect(**each) for each in stored["effects"]))
