"""F5: the part of the result form in which a battle's bricks are counted by hand."""

from collections.abc import Iterable, Mapping

from django import forms

from battles.forms.casualties import whole
from ledger.views.forms import PlainForm
from playbook.refusal import invalid

BRICKS = ("glory", "sacrifice")


class BricksByHand:
    """Two boxes for each Faction, added to `form`. A Faction whose boxes are blank is left to the rules."""

    def __init__(
        self, form: PlainForm, factions: Iterable[tuple[str, str]], told: Mapping[str, Mapping[str, int]]
    ) -> None:
        self.rows: list[tuple[str, str, list[forms.BoundField]]] = []
        for key, name in factions:
            for brick in BRICKS:
                box = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
                field = form.add(f"bricks.{key}.{brick}", brick.title(), forms.CharField(widget=box))
                field.initial = str(told.get(key, {}).get(brick, ""))
            self.rows.append((key, name, [form[f"bricks.{key}.{brick}"] for brick in BRICKS]))

    @property
    def in_use(self) -> bool:
        return any(_typed(box) for _, _, boxes in self.rows for box in boxes)

    def read(self) -> dict[str, dict[str, int]]:
        """`bricks`, as `report-result` takes it."""
        return {
            key: {brick: _count(box, name) for brick, box in zip(BRICKS, boxes, strict=True)}
            for key, name, boxes in self.rows
            if any(map(_typed, boxes))
        }


def _typed(box: forms.BoundField) -> str:
    return str(box.value() or "").strip()


def _count(box: forms.BoundField, faction: str) -> int:
    if not (text := _typed(box)):
        raise invalid(f"Give the {box.label} of {faction} too, even if it is 0.", box.name, "F5")
    return whole(text, box.name, str(box.label))
