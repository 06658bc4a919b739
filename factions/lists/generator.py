"""The JSON that semillakan6's BrikWars Army Generator saves, and the plain list of units that our API gives."""

import json
import re
from typing import Any

from factions.lists.figures import amount
from factions.lists.rows import ArmyList, Row, tidy
from playbook.numbers import Unreadable
from playbook.refusal import invalid
from playbook.words import figure

NO_ARMY = "This JSON is not an army: it needs `squads`, each with a list of `units`."


def read_generator(text: str) -> ArmyList:
    try:
        saved = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise invalid(f"This JSON is broken at line {error.lineno}: {error.msg}.", "file") from None
    except RecursionError:
        raise invalid(NO_ARMY, "file") from None
    squads = saved.get("squads", [saved]) if isinstance(saved, dict) else [{"units": saved}]
    if not isinstance(squads, list):
        raise invalid(NO_ARMY, "file")
    army = ArmyList()
    for number, squad in enumerate(squads, 1):
        if not isinstance(squad, dict) or not isinstance(units := squad.get("units"), list):
            raise invalid(NO_ARMY, "file")
        for at, unit in enumerate(units, 1):
            place = f"Squad {number}, unit {at}" if len(squads) > 1 else f"Unit {at}"
            if not isinstance(unit, dict):
                raise invalid(f"{place} is not a JSON object.", "file")
            army.add(_row(army, place, {key.lower(): each for key, each in unit.items()}))
    return army


def _row(army: ArmyList, place: str, unit: dict[str, Any]) -> Row:
    count, value, doubt = _text(unit.get("unit_number", unit.get("count"))), _text(unit.get("value")), ""
    if re.fullmatch(r"[0.]*", count):
        count = ""
    elif not re.search(r"\d", count):
        army.remarks.append(f"{place}: the count “{count[:40]}” was read as 1, as the Generator reads it.")
        count = ""
    try:
        if costs := [cost for kind in ("equipment", "magik") for cost in _costs(unit, kind) if cost]:
            value = figure(amount(value) + sum(amount(cost, "The cost") for cost in costs))
    except Unreadable as why:
        doubt = str(why)
    name = unit.get("name")
    return Row(place, name if isinstance(name, str) else "", count, _text(unit.get("size")), value, doubt)


def _costs(unit: dict[str, Any], kind: str) -> list[str]:
    items = unit.get(kind) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise Unreadable(f"Its {kind} is not a list of things with a cost.")
    return [_text(item.get("cost")) for item in items]


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        return f"a list of {len(value)}"
    return "" if value is None else tidy(str(value))
