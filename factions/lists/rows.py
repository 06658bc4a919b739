"""A row of like units: the cells that a player can correct, and what `recruit-list` is given for them."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from factions.lists.figures import amount_or_none, count_of, share_of, size_of, value_of
from factions.lists.lines import BODY_STATS, PRICES, WEAPON_STATS, Doubt, Said, tidy
from factions.lists.phrases import ITS_ACTION_DIE, YES
from playbook.numbers import Unreadable
from playbook.units import COMMAND_DICE, HERO_SIZE, HERO_VALUE
from playbook.words import figure, inches, listed

LONGEST_NAME = 80
# What a stat card holds.
MOST_ITEMS, LONGEST_ITEM, LONGEST_NOTES = 30, 500, 20_000
CELLS = ("name", "count", "size", "value", "hero", "scout", "command_die")
A_HERO_IS = f"A Hero is Size {HERO_SIZE} and {inches(HERO_VALUE)}"
NO_SPECIALIST = "A Hero is not also a Scout or a Command Specialist."


@dataclass(frozen=True)
class ListedUnit:
    name: str
    count: int
    size: int
    value: Decimal
    hero: bool = False
    scout: bool = False
    command_die: int | None = None
    card: dict[str, Any] = field(default_factory=dict)

    @property
    def cost(self) -> Decimal:
        return self.value * self.count

    @property
    def order(self) -> dict[str, Any]:
        """As a row of `recruit-list`, without the marks that it lacks."""
        return {name: value for name, value in vars(self).items() if value or name == "size"}


@dataclass
class Row:
    cells: dict[str, str]
    card: dict[str, Any] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    priced_by: str = ""  # which of PRICES gave the value
    share: str = ""  # the value if that price is for the whole row, while that is open
    stated: str = ""  # the row's own total
    unit: ListedUnit | None = None
    problems: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, said: Said) -> "Row":
        cells = dict.fromkeys(CELLS, "") | said.roles
        row = cls(cells | {"name": said.name, "count": said.count, "size": said.figures.get("size", "")})
        prices = {key: said.figures[key] for key in PRICES if key in said.figures}
        row._place_bare(said.bare, prices)
        row._price(prices)
        row._mark(said)
        row._fill_card(said)
        row.correct({})
        return row

    @property
    def costs(self) -> tuple[Decimal, Decimal]:
        """If its price is for each unit, and if it is for the row."""
        if not self.unit:
            return Decimal(0), Decimal(0)
        return self.unit.cost, (self.share_value or self.unit.value) * self.unit.count

    @property
    def share_value(self) -> Decimal | None:
        try:
            return value_of(self.share) if self.share else None
        except Unreadable:
            return None

    @property
    def card_summary(self) -> list[str]:
        card = self.card
        parts = [f"{stat.capitalize()} {card[stat]}" for stat in BODY_STATS if stat in card]
        parts += ["Deflection"] if "deflection" in card else []
        for weapon in card.get("weapons", []):
            stats = ", ".join(
                f"{stat.capitalize()} {weapon[stat]}" for stat in WEAPON_STATS if stat in weapon
            )
            parts.append(f"{weapon['name']} ({stats})" if stats else weapon["name"])
        return [
            *parts,
            *card.get("equipment", []),
            *card.get("specialties", []),
            *card.get("notes", "").splitlines(),
        ]

    def correct(self, cells: dict[str, str]) -> None:
        """Change some cells, and read them all. Those that can be read are then written plainly."""
        self.cells = {name: tidy(text) for name, text in (self.cells | cells).items()}
        self.problems, self.unit = {}, None
        values: dict[str, Any] = {}
        for name, read in READERS.items():
            try:
                values[name] = read(self.cells[name])
            except Unreadable as why:
                self.problems[name] = str(why)
        self.cells |= {name: figure(values[name]) for name in ("count", "size", "value") if name in values}
        if values["hero"]:
            fixed = {"size": HERO_SIZE, "value": HERO_VALUE}
            wrong = [name for name in fixed if values.get(name) != fixed[name]]
            self.problems = dict.fromkeys(wrong[:1], f"{A_HERO_IS}.") | self.problems
            if values["scout"] or self.cells["command_die"]:
                self.problems["hero"] = NO_SPECIALIST
        if not self.problems:
            self.unit = ListedUnit(**values, card=self.card)

    def _place_bare(self, bare: list[str], prices: dict[str, str]) -> None:
        """A lone figure is taken for the first thing that the line leaves out."""
        count, text = self.cells["count"], bare[0] if len(bare) == 1 else ""
        answers = {f"Size {text}": {"size": text}} if text.isdigit() and not self.cells["size"] else {}
        if text.isdigit() and not count:
            self.cells["count"] = text
            if "each" not in prices:
                answers |= {} if prices else {f"One, for {text}Ü": {"value": text}}
                answers = {label: cells | {"count": "1"} for label, cells in answers.items()}
                answers = {f"{text} of them": {"count": text}} | answers
                why = f"{text} was read as a count, but may be {'something else' if prices else 'a value or a Size'}."
                self.doubts.append(Doubt(why, ["count"], answers, by_total=bool(prices)))
        elif text and not prices:
            prices["price"] = text
            answers = {label: cells | {"value": "1"} for label, cells in answers.items()}
            answers = {f"{text}Ü each": {"value": text}} | answers
            self.doubts.append(
                Doubt(f"{text} was read as a price, but has no Ü.", ["value"], answers, by_total=True)
            )
        elif bare:
            why = f"It is not clear what {listed(bare[:9])} stand{'s' if text else ''} for, so that was not used."
            self.doubts.append(Doubt(why, ["count", "size", "value"]))

    def _price(self, prices: dict[str, str]) -> None:
        if not prices:
            return
        count, (self.priced_by, value), *others = self.cells["count"], *prices.items()
        key, other = others[-1] if others else ("", "")
        same = bool(other) and amount_or_none(other) == amount_or_none(value)
        if self.priced_by == "total" or (same and key == "total" and self.priced_by != "each"):
            value = share_of(value, count)
        elif other and not (same and key != "total"):
            self.stated = other
        elif self.priced_by != "each" and (share := share_of(value, count)) != share_of(value, ""):
            self.share = share
        self.cells["value"] = value
        self.doubts += [
            Doubt(f"Its price of {text[:20]} was not used.", ["value"]) for _, text in others[:-1]
        ]

    def _mark(self, said: Said) -> None:
        cells = self.cells
        if cells["command_die"] == ITS_ACTION_DIE:
            die = re.fullmatch(r"1?d(4|6|8|10|12)", said.stats.get("action", ""), re.I)
            cells["command_die"] = die[1] if die else "6"
        if not cells["hero"]:
            return
        fixed = {"size": str(HERO_SIZE), "value": figure(HERO_VALUE)}
        value = fixed["value"] if self.share == fixed["value"] else cells["value"] or fixed["value"]
        if amount_or_none(value) == HERO_VALUE and amount_or_none(cells["size"] or "1") == HERO_SIZE:
            self.doubts += [Doubt(NO_SPECIALIST, ["hero"])] if cells["scout"] or cells["command_die"] else []
            cells["value"], cells["scout"], cells["command_die"], self.share = value, "", "", ""
        else:
            answers = {"A Hero": {"hero": YES} | fixed, "An ordinary unit": {"hero": ""}}
            self.doubts.append(
                Doubt(f"{A_HERO_IS}, so this was read as an ordinary unit.", ["hero"], answers)
            )
            cells["hero"] = ""

    def _fill_card(self, said: Said) -> None:
        cut: list[str] = []

        def fitted(text: str, longest: int = LONGEST_NAME) -> str:
            if len(text) > longest:
                cut.append(text)
            return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text[:longest])

        card: dict[str, Any] = {stat: fitted(said.stats[stat]) for stat in BODY_STATS if stat in said.stats}
        card["deflection"] = "deflection" in said.stats
        card["weapons"] = [
            {
                key: fitted(text, LONGEST_ITEM if key == "notes" else LONGEST_NAME)
                for key, text in weapon.items()
            }
            for weapon in said.weapons[:MOST_ITEMS]
        ]
        for where in ("equipment", "specialties"):
            card[where] = [fitted(item, LONGEST_ITEM) for item in said.lists.get(where, [])[:MOST_ITEMS]]
        card["notes"] = fitted("\n".join(said.lists.get("notes", [])), LONGEST_NOTES)
        self.card = {name: value for name, value in card.items() if value}
        lengths = [
            len(said.weapons),
            *(len(items) for where, items in said.lists.items() if where != "notes"),
        ]
        if cut or max(lengths) > MOST_ITEMS:
            room = f"{MOST_ITEMS} things of a kind, and {LONGEST_NAME} characters for a stat or a weapon"
            self.doubts.append(Doubt(f"Its card was cut short. A card has room for {room}."))


def _name_of(text: str) -> str:
    if not text:
        raise Unreadable("It has no name.")
    if len(text) > LONGEST_NAME:
        raise Unreadable(f"A name has at most {LONGEST_NAME} characters, and this one has {len(text)}.")
    if any(unicodedata.category(letter) == "Cc" for letter in text):
        raise Unreadable("Its name holds a control character.")
    return text


def _die_of(text: str) -> int | None:
    if text and text not in map(str, COMMAND_DICE):
        dice = listed((f"d{die}" for die in COMMAND_DICE), "or")
        raise Unreadable(f"A command die is {dice}, and “{text[:40]}” is not.")
    return int(text) if text else None


READERS: dict[str, Callable[[str], Any]] = dict(
    zip(CELLS, (_name_of, count_of, size_of, value_of, bool, bool, _die_of), strict=True)
)
