"""An army list as it was written: its lines, and what each of them says."""

import unicodedata
from dataclasses import dataclass, field
from enum import StrEnum

from factions.lists.figures import amount_or_none
from playbook.refusal import Refusal

MOST_BYTES = 2 * 1024 * 1024
MOST_ROWS = 2_000
# Titles, totals and details are not rows, but a file with this many lines is not worth reading.
MOST_LINES = 5 * MOST_ROWS
LONGEST_LINE = 500
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\0"))
BODY_STATS = ("action", "move", "armor", "power")
WEAPON_STATS = ("use", "range", "damage")
# From the surest to the least sure that it is for one unit: "2Ü each", "Value 2", "2Ü". Then "6Ü in all".
PRICES = ("each", "worth", "price", "total")
UNNAMED_WEAPON = "Weapon"


class Kind(StrEnum):
    UNIT = "unit"
    DETAIL = "detail"
    HEADING = "heading"
    TOTAL = "total"
    UNREAD = "unread"


@dataclass
class Doubt:
    """A warning about one line."""

    text: str
    about: list[str] = field(default_factory=list)  # the cells whose correction ends it
    answers: dict[str, dict[str, str]] = field(default_factory=dict)  # the cells that each button sets
    by_total: bool = False  # a stated total that agrees ends it


@dataclass
class Said:
    """What some words say of a unit. Figures stay text, so that a bad one can be shown and corrected."""

    name: str = ""
    figures: dict[str, str] = field(default_factory=dict)  # count, heads ("12 men"), size, and PRICES
    bare: list[str] = field(default_factory=list)  # figures that do not say what they are
    roles: dict[str, str] = field(default_factory=dict)  # hero, scout and command_die
    stats: dict[str, str] = field(default_factory=dict)  # BODY_STATS and deflection
    weapons: list[dict[str, str]] = field(default_factory=list)
    lists: dict[str, list[str]] = field(default_factory=dict)  # equipment, specialties and notes
    unused: list[str] = field(default_factory=list)  # a sentence for each figure that went nowhere
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def count(self) -> str:
        return self.figures.get("count") or self.figures.get("heads", "")

    @property
    def price(self) -> str:
        return next((self.figures[key] for key in PRICES if key in self.figures), "")

    def put(self, key: str, text: str) -> None:
        """The first figure of a kind stands, and a different one is a doubt."""
        known = self.stats if key in (*BODY_STATS, "deflection") else self.figures
        first = known.setdefault(key, text)
        if first != text and (amount_or_none(first) or first) != amount_or_none(text):
            cell = "value" if key in PRICES else "count" if key == "heads" else key
            answers = {} if known is self.stats else {each[:20]: {cell: each} for each in (first, text)}
            both = f"{first[:40]} and {text[:40]}"
            self.doubts.append(Doubt(f"It gives two figures for its {cell}: {both}.", [cell], answers))

    def arm(self, stat: str, text: str) -> None:
        """A weapon's figure belongs to the weapon last named."""
        if not self.weapons or stat in self.weapons[-1]:
            self.weapons.append({"name": UNNAMED_WEAPON})
        self.weapons[-1][stat] = text

    def note(self, where: str, text: str) -> None:
        if where == "weapons":
            self.weapons.append({"name": text})
        else:
            self.lists.setdefault(where, []).append(text)

    def take(self, other: "Said") -> None:
        """Add all that `other` says, but for its name."""
        for key, text in (other.figures | other.stats).items():
            self.put(key, text)
        for weapon in other.weapons:
            if weapon["name"] != UNNAMED_WEAPON:
                self.weapons.append(dict(weapon))
                continue
            for stat in WEAPON_STATS:
                if stat in weapon:
                    self.arm(stat, weapon[stat])
        for where, items in other.lists.items():
            self.lists.setdefault(where, []).extend(items)
        self.roles = other.roles | self.roles
        self.bare += other.bare
        self.unused += other.unused
        self.doubts += other.doubts


@dataclass
class Line:
    place: str  # "Line 4"
    text: str  # as it was written
    words: str = ""  # without bullets and markup
    said: Said = field(default_factory=Said)
    kind: Kind = Kind.UNIT  # our guess
    doubt: Doubt | None = None  # of that guess
    # Its looks, which are evidence of its kind.
    depth: int = 0
    bullet: str = ""
    after_gap: bool = False
    titled: bool = False  # "# Foot", "== Foot ==", "Foot:"
    bold: bool = False
    struck: bool = False
    in_table: bool = False
    names_columns: bool = False
    listed_under: str = ""  # "weapons", if it is an item under "Weapons:"

    def guess(self, kind: Kind, why: str = "", by_total: bool = False) -> None:
        self.kind, self.doubt = kind, Doubt(why, by_total=by_total) if why else None


@dataclass
class Written:
    lines: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # about the whole file


def tidy(text: str) -> str:
    """One line, without the characters that nobody can see."""
    whole = text.translate(INVISIBLE).encode(errors="replace").decode()
    return " ".join(unicodedata.normalize("NFC", whole).split())


def too_many_rows() -> Refusal:
    limits = f"{MOST_ROWS:,} rows of units, in {MOST_LINES:,} lines"
    return Refusal("too-large", f"An army list has at most {limits}. Split this one.", field="file")
