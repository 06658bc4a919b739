"""The forms that take pasted armies. An army is used only once its reading has been shown."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django.http import QueryDict

from campaign.one_battle.armies import MOST_SIDES, PastedArmy, read_army
from campaign.one_battle.starting import OneBattleFields
from ledger.fields import read
from ledger.views.parsing import parse_number
from playbook.refusal import Refusal, invalid

ROLES = ("Attacks", "Defends")


@dataclass
class ArmyBox:
    """One side's boxes, as they were typed, and how its army was read."""

    name: str
    text: str
    key: str = ""
    note: str = ""  # its part in the first battle, or its survivors before the next
    army: PastedArmy | None = None
    error: str = ""

    def read(self) -> None:
        try:
            self.army = read_army(self.text, self.name or "this side", "army") if self.text.strip() else None
        except Refusal as refusal:
            self.error = refusal.message


def mark_of(boxes: Iterable[ArmyBox]) -> str:
    """Names the lists that were shown. With none, it is blank."""
    texts = [box.text.split() for box in boxes if box.text.strip()]
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:24] if texts else ""


def side_boxes(posted: QueryDict) -> list[ArmyBox]:
    """A side past the second that is left blank is dropped."""
    pairs = zip_longest(posted.getlist("side"), posted.getlist("army"), fillvalue="")
    typed = [ArmyBox(name, text) for name, text in pairs]
    boxes = [box for place, box in enumerate(typed) if place < 2 or (box.name + box.text).strip()]
    # One more than the limit, so that the refusal is about their number.
    boxes = boxes[: MOST_SIDES + 1]
    for box in boxes:
        box.read()
    wanted = max(2, min(len(boxes) + ("add" in posted), MOST_SIDES))
    boxes += [ArmyBox("", "") for _ in range(wanted - len(boxes))]
    for place, box in enumerate(boxes):
        box.note = ROLES[place] if place < len(ROLES) else "Fights everybody"
    return boxes


def wanted_battle(posted: QueryDict, boxes: Iterable[ArmyBox]) -> Mapping[str, Any]:
    if not posted.get("place", "").strip():
        raise invalid("Say where the battle is fought.", "place")
    sides = [{"name": box.name, "army": box.text} for box in boxes]
    for place, side in enumerate(sides):
        if not side["name"].strip():
            raise invalid(f"Side {place + 1} needs a name.", f"sides.{place}.name")
    hours = parse_number(typed, "hours") if (typed := posted.get("hours", "").strip()) else None
    flags = {name: name in posted for name in ("sealed", "together")}
    return read(OneBattleFields, {"place": posted["place"], "sides": sides, "hours": hours, **flags})
