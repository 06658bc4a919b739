"""The recording form's part for one Faction: who fought, who fell, and how it ended for them."""

from collections.abc import Sequence
from copy import copy
from decimal import Decimal
from typing import Any

from battles.display.ranks import Rank
from battles.forces import fighter
from battles.forms.bricks import BricksByHand
from battles.forms.casualties import FateCount, RankCount
from battles.forms.credits import Credits
from battles.models import Side
from campaign.recording.fields import Fold, RecordFields
from factions.lists.figures import MOST_ALIKE
from factions.models import Faction
from factions.selectors import LikeUnits
from playbook.refusal import invalid
from playbook.table import ACTIVE, Fighter
from playbook.units import HERO_SIZE

SIDES = [
    (Side.ATTACKER.value, "With the attacker"),
    (Side.DEFENDER.value, "With the defender"),
    (Side.MEDDLER.value, "Meddling alone"),
]
LARGEST = 100  # the Size that a unit is drawn with until its own is typed, so that it can be damaged


def hero_key(faction: Faction) -> str:
    """Stands for a new Hero in the names of fields. No unit's key has brackets."""
    return f"(hero-{faction.key})"


def newcomers_key(number: int) -> str:
    return f"(new-{number})"


class Losses(RankCount):
    """A row's lines of casualties, which are drawn before it is known how many of the row fought."""

    def __init__(self, fields: RecordFields, fighters: list[Fighter]) -> None:
        super().__init__(Rank(fighters), [], fields.credits.names, fields.credits)
        self.take(fields.posted)

    @property
    def spare(self) -> list[FateCount]:
        empty = {line.fate for line in self.shown if not line.used}
        return [line for line in super().spare if line.fate not in empty]

    @property
    def in_use(self) -> bool:
        unhurt = ("", str(self.rank.first.brought))
        return any(line.fate != ACTIVE or line.damage.strip() not in unhurt for line in self.lines)

    def among(self, fought: Sequence[Fighter]) -> list[dict[str, Any]]:
        """The casualties, given those of the row that fought."""
        if fought:
            mustered = copy(self)
            mustered.rank = Rank(list(fought))
            return mustered.read()
        if self.in_use:
            message = f"{self.rank.first.name}: a loss is counted, but none is said to have fought."
            raise invalid(message, rule="C1")
        return []


class ArmyRow:
    """Like units of an Army, with their counts as typed."""

    def __init__(self, fields: RecordFields, like: LikeUnits) -> None:
        self.like, self.name = like, f"sent.{like.first.key}"
        self.sent, self.garrison = fields.text(self.name), fields.text(f"garrison.{like.first.key}")
        self.losses = Losses(fields, [fighter(like.first)] * like.count)
        self.detail = self.losses.rank.detail + " · defeated" * like.first.defeated

    @property
    def in_use(self) -> bool:
        return bool({self.sent, self.garrison} - {"", "0"}) or self.losses.in_use


class Newcomers:
    """Like units that fought, of a kind that their Army lacks."""

    def __init__(self, fields: RecordFields, number: int) -> None:
        self.stem = stem = f"new.{number}"
        self.name = f"{stem}.name"
        self.fold = Fold(
            fields.text(self.name) or f"A kind of unit ({number})",
            [
                fields.who(f"{stem}.faction", "Whose", "Choose"),
                fields.box(self.name, "Name"),
                fields.figure(f"{stem}.count", "How many", "1"),
                fields.figure(f"{stem}.size", "Size", "1"),
                fields.figure(f"{stem}.value", "Ü each", "1", "decimal"),
                fields.tick(f"{stem}.garrison", "In the garrison"),
            ],
        )
        unit = Fighter(newcomers_key(number), f"New kind {number}", LARGEST, Decimal(1))
        self.losses = Losses(fields, [unit] * MOST_ALIKE)

    @property
    def in_use(self) -> bool:
        return self.fold.in_use or self.losses.in_use


class ForceFields:
    def __init__(
        self, fields: RecordFields, faction: Faction, army: list[LikeUnits], loss_steps: int
    ) -> None:
        key = faction.key
        self.faction, self.name = faction, f"force.{key}"
        self.errors: list[str] = []
        self.side = fields.pick(f"side.{key}", f"Side of {faction}", [("", "Stayed out"), *SIDES])
        self.rows = [ArmyRow(fields, like) for like in army]
        self.hero = Fold("A new Hero", [fields.box(f"hero.{key}", "The Hero’s name")])
        self.heros_fate = Losses(fields, [Fighter(hero_key(faction), "The new Hero", HERO_SIZE, Decimal(1))])
        self.conceded = fields.tick(f"conceded.{key}", "Conceded")
        self.ending = Fold(
            "Bennies, betrayal, a Suicide Run",
            [
                fields.figure(f"bennies.{key}", "Bennies spent"),
                fields.pick(f"sides.{key}", "Side at the end", [("", "As at the start"), *SIDES]),
                fields.tick(f"suicide_runs.{key}", "Made a Suicide Run"),
            ],
        )
        self.bricks = BricksByHand(fields, [(key, faction.name)], {})
        hint = "Fill in both, and it gets just those. Leave both blank, and the rules count them."
        self.by_hand = Fold("Count its bricks by hand", self.bricks.rows[0][2], hint=hint)
        self.glory = glory_fold(fields, key, loss_steps)

    @property
    def folds(self) -> list[Fold]:
        return [self.ending, self.glory, self.by_hand]

    @property
    def in_use(self) -> bool:
        parts: list[ArmyRow | Fold | Losses] = [*self.rows, self.hero, self.heros_fate, *self.folds]
        return bool(self.conceded.value()) or any(part.in_use for part in parts)


def glory_fold(fields: RecordFields, loser: str, loss_steps: int) -> Fold:
    """P5: who gets each brick for a force's losses."""
    boxes = [
        fields.box(
            f"glory_to.{loser}.{index}", f"Brick {index + 1}", "Whoever did the most", list=Credits.LIST
        )
        for index in range(loss_steps)
    ]
    return Fold("Who gets the Glory for its losses?", boxes, "crowd")
