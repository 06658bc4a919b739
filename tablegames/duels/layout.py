"""The table as it is drawn: each card with what a tap on it does, and the question of the moment."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from playbook.cards.card import RECKLESS, SHADOW_HLT, SHADOW_LIFE
from playbook.cards.moves import Move
from playbook.cards.view import View
from tablegames.duels.narration import Turn
from tablegames.duels.picking import DIRECT, Picking, Tap

Face = dict[str, Any]
SACRIFICES = {2: "one Minifigure", 3: "two of Rank 1, or one of Rank 2 or 3"}
AIMS = {
    "friend": "Pick one of your Minifigures.",
    "enemy": "Pick an enemy Minifigure.",
    "discard": "Pick a Minifigure from your discard pile.",
}


@dataclass
class Spot:
    """A card on the table."""

    id: str
    card: Face
    tap: Tap | None
    verb: str
    atk: int | None = None
    hlt: int | None = None
    note: str = ""
    why_not: str = ""

    @property
    def move(self) -> str:
        return json.dumps(self.tap.move) if self.tap and self.tap.move else ""


@dataclass
class Question:
    title: str
    hint: str = ""
    rule: str = ""
    answers: list[tuple[str, str]] = field(default_factory=list)  # a button's words, and its move


class Layout:
    def __init__(self, view: View, picks: list[str], news: Turn) -> None:
        self.view, self.picking = view, Picking(view["moves"], picks)
        self._news = [event for move in news.moves for event in move]
        self.hand = self._hand()
        self.yours = [self._figure(each) for each in view["you"]["field"]]
        self.theirs = [self._figure(each) for each in view["opponent"]["field"]]
        self.spots = [*self.hand, *self.yours, *self.theirs]
        self.chosen = next((each for each in self.spots if [each.id] == self.picking.picks[:1]), None)
        pile = {f"discard-{card['key']}": card for card in view["you"]["discard"]}
        self.recalls = [
            Spot(id, card, tap, "Take") for id, card in pile.items() if (tap := self.picking.tap(id))
        ]
        direct = self.picking.tap(DIRECT)
        self.direct = direct and Spot(DIRECT, {}, direct, "Attack directly")
        self.end_turn = next((json.dumps(each) for each in view["moves"] if each["type"] == "end-turn"), "")
        self.question = self._question() if view["moves"] else None

    @property
    def piles(self) -> dict[str, list[tuple[Face, int]]]:
        """Each discard pile, top first, with copies counted."""
        piles = {}
        for side in ("you", "opponent"):
            faces = {card["key"]: card for card in self.view[side]["discard"]}
            copies = Counter(card["key"] for card in reversed(self.view[side]["discard"]))
            piles[side] = [(faces[key], count) for key, count in copies.items()]
        return piles

    def life_change(self, player: int) -> int:
        return sum(e["amount"] for e in self._news if e["event"] == "life" and e["player"] == player)

    def _hand(self) -> list[Spot]:
        spots, copies = [], Counter[str]()
        for card in sorted(self.view["you"]["hand"], key=lambda each: (each["rank"] or 4, each["name"])):
            name = f"hand-{card['key']}"
            copies[name] += 1
            id, tap = name, self.picking.tap(name)
            if copies[name] > 1:
                id = f"{name}--{copies[name]}"
                tap = Tap(name, state="spare") if tap and tap.state == "picked" else tap
            verb = "Summon" if card["rank"] else "Play"
            spots.append(Spot(id, card, tap, verb, why_not="" if tap else self._why_not(card)))
        return spots

    def _why_not(self, card: Face) -> str:
        if not self.view["moves"] or self.view["attack"]:
            return ""
        if self.view["attacking"]:
            return "No card is played after the turn’s first attack."
        if not card["rank"]:
            return "There is nothing for it to pick."
        if self.view["summoned"]:
            return "You have summoned a Minifigure this turn."
        return f"You must sacrifice {SACRIFICES[card['rank']]} for it."

    def _figure(self, figure: dict[str, Any]) -> Spot:
        id = f"figure-{figure['id']}"
        tap = self.picking.tap(id)
        verb = "Attack with"
        if tap and tap.state == "lit" and self.picking.picks:
            summons = any(each.id == self.picking.picks[0] and each.card["rank"] for each in self.hand)
            attacks = self.picking.picks[0].startswith("figure")
            verb = "Sacrifice" if summons else "Attack" if attacks else "Pick"
        return Spot(id, figure["card"], tap, verb, figure["atk"], figure["hlt"], self._note(figure))

    def _note(self, figure: dict[str, Any]) -> str:
        attack = self.view["attack"] or {}
        if figure["id"] == attack.get("attacker"):
            return "Attacker"
        if figure["id"] == attack.get("target"):
            return "Target"
        befell = [event for event in self._news if event.get("id") == figure["id"]]
        if lost := sum(each["amount"] for each in befell if each["event"] in ("damage", "shadow")):
            return f"−{lost} HLT"
        if figure["attacked"]:
            return "Attacked"
        return "New" if any(each["event"] == "summon" for each in befell) else ""

    def _question(self) -> Question:
        if self.view["attack"]:
            return self._shadow()
        if self.chosen is None:
            return self._opening()
        card, ready = self.chosen.card, self.picking.ready
        if self.chosen.id.startswith("figure"):
            if ready:
                return self._reckless(self.chosen, ready)
            hint = "Nothing stands in its way." if self.direct else "Pick an enemy Minifigure."
            return Question(f"{card['name']} attacks with {self.chosen.atk} ATK", hint)
        if ready:
            return Question(card["name"], card["text"], answers=[(self.chosen.verb, json.dumps(ready[0]))])
        if card["rank"]:
            needed = "one more of Rank 1" if len(self.picking.picks) > 1 else SACRIFICES[card["rank"]]
            return Question(f"Summon {card['name']}", f"Pick what to sacrifice: {needed}.", "L3")
        aim = next(AIMS[each["reach"]] for each in card["effects"] if each["reach"] in AIMS)
        return Question(f"{card['name']}: {aim}", card["text"])

    def _opening(self) -> Question:
        kinds = {move["type"] for move in self.view["moves"]}
        plays, attacks = bool(kinds & {"summon", "idea"}), "attack" in kinds
        if plays and attacks:
            return Question("Your turn", "Play lit cards first, then attack.")
        if attacks:
            return Question("Your turn", "Pick a lit Minifigure to attack with.")
        first = " No attacks in the first turn." if self.view["turn"] == 1 else ""
        return Question("Your turn", ("Pick a lit card." if plays else "Nothing is left to play.") + first)

    def _reckless(self, attacker: Spot, moves: list[Move]) -> Question:
        more = next(each["amount"] for each in attacker.card["effects"] if each["kind"] == RECKLESS)
        atk, ways = attacker.atk or 0, {move["reckless"]: json.dumps(move) for move in moves}
        target = next((each for each in self.theirs if each.id in self.picking.picks), None)
        facing = f"{target.card['name']} has {target.hlt} HLT." if target else "The attack is direct."
        return Question(
            "Be Reckless?",
            f"{attacker.card['name']} may give up {more} HLT for {more} more ATK. {facing}",
            "L8",
            [(f"Yes: {atk + more} ATK", ways[True]), (f"No: {atk} ATK", ways[False])],
        )

    def _shadow(self) -> Question:
        attack = self.view["attack"]
        target = next(each for each in self.view["you"]["field"] if each["id"] == attack["target"])
        left, card = target["hlt"] - attack["atk"], target["card"]
        otherwise = (
            f"is left with {left} HLT" if left > 0 else f"is destroyed: you lose {2 * card['rank']} Life"
        )
        ways = {move["negate"]: json.dumps(move) for move in self.view["moves"]}
        return Question(
            "Use Shadow?",
            f"{card['name']} is attacked with {attack['atk']} ATK. Negate that for {SHADOW_HLT} of its HLT "
            f"and {SHADOW_LIFE} Life, or it {otherwise}.",
            "L9",
            [("Use Shadow", ways[True]), ("Take the hit", ways[False])],
        )
