"""A duel's events in sentences, as one of its players reads them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from playbook.cards.card import Card
from playbook.cards.effects import Event
from playbook.words import counted

# `{s}` ends a verb for the opponent, and not for "you".
SENTENCES = {
    "drew": "{who} draw{s} {cards}.",
    "summon": "{who} summon{s} {card}.",
    "sacrifice": "{who} sacrifice{s} {card}.",
    "idea": "{who} play{s} {card}.",
    "recall": "{who} take{s} {card} back from the discard pile.",
    "reckless": "{whose} {card} is Reckless, and gives up {n} HLT.",
    "attack": "{whose} {card} attacks {target} with {n} ATK.",
    "shadow": "{whose} {card} gives up {n} HLT to Shadow: the attack is negated.",
    "damage": "{whose} {card} loses {n} HLT.",
    "destroyed": "{whose} {card} is destroyed.",
    "toughen": "{whose} {card} gains {n} HLT.",
    "sharpen": "{whose} {card} gains {n} ATK.",
    "rally": "{whose} {card} gains {n} ATK this turn.",
    "weaken": "{whose} {card} loses {n} ATK.",
    "send-back": "{whose} {card} goes back to the hand.",
    "life": "{who} {change}{s} {n} Life.",
}
ENDINGS = {
    "life": "{who} {has} no Life left.",
    "deck": "{who} must draw from an empty deck.",
    "conceded": "{who} concede{s}.",
}


@dataclass
class Turn:
    number: int
    yours: bool
    moves: list[list[Event]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # one for each of `moves`

    @property
    def is_begun(self) -> bool:
        return any(event["event"] != "drew" for move in self.moves for event in move)


@dataclass(frozen=True)
class Narrator:
    cards: Mapping[str, Card]
    reader: int
    opponent: str

    def sentence(self, event: Event) -> str:
        yours, amount = event["player"] == self.reader, event.get("amount", 0)
        wording = ENDINGS[event["ending"]] if event["event"] == "lost" else SENTENCES[event["event"]]
        return wording.format(
            who="You" if yours else self.opponent,
            whose="Your" if yours else f"{self.opponent}’s",
            s="" if yours else "s",
            has="have" if yours else "has",
            card=self.cards[event["card"]].name if "card" in event else "",
            target=self.cards[event["target"]].name if event.get("target") else "directly",
            n=abs(amount),
            cards=counted(amount, "card"),
            change="gain" if amount > 0 else "lose",
        )

    def turns(self, first: int, moves: Iterable[list[Event]]) -> list[Turn]:
        turns = [Turn(1, first == self.reader)]
        for events in moves:
            if events and events[0]["event"] == "turn":
                turns.append(Turn(events[0]["amount"], events[0]["player"] == self.reader))
                events = events[1:]
            if events:
                turns[-1].moves.append(events)
                turns[-1].lines.append(" ".join(map(self.sentence, events)))
        return turns


def latest(turns: list[Turn]) -> Turn:
    """The news: all of the opponent's turn until you act in yours, and then your last move."""
    turn = turns[-1]
    if not turn.yours:
        return turn
    if not turn.is_begun and len(turns) > 1:
        return turns[-2]
    return last_move(turns)


def last_move(turns: list[Turn]) -> Turn:
    turn = turns[-1]
    return Turn(turn.number, turn.yours, turn.moves[-1:], turn.lines[-1:])
