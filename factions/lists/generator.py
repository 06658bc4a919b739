"""The JSON that semillakan6's BrikWars Army Generator saves, and the plain list of units that our API gives."""

import json
import re
from typing import Any

from factions.lists.figures import DIGIT, amount
from factions.lists.lines import (
    BODY_STATS,
    LONGEST_LINE,
    MOST_LINES,
    WEAPON_STATS,
    Doubt,
    Kind,
    Line,
    Said,
    Written,
    tidy,
    too_many_rows,
)
from factions.lists.phrases import add_role
from playbook.numbers import Unreadable
from playbook.refusal import invalid
from playbook.words import figure

NO_ARMY = "This JSON is not an army: it needs `squads`, each with a list of `units`."
Saved = dict[str, Any]


def read_generator(text: str) -> Written:
    try:
        saved = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise invalid(f"This JSON is broken at line {error.lineno}: {error.msg}.", "file") from None
    except RecursionError:
        raise invalid(NO_ARMY, "file") from None
    squads = saved.get("squads", [saved]) if isinstance(saved, dict) else [{"units": saved}]
    if not isinstance(squads, list):
        raise invalid(NO_ARMY, "file")
    lines = []
    for number, squad in enumerate(squads, 1):
        if not isinstance(squad, dict) or not isinstance(units := squad.get("units"), list):
            raise invalid(NO_ARMY, "file")
        if units and (name := _text(squad.get("name"))):
            lines.append(Line(f"Squad {number}", name[:LONGEST_LINE], kind=Kind.HEADING))
        if len(lines) + len(units) > MOST_LINES:
            raise too_many_rows()
        for at, unit in enumerate(units, 1):
            place = f"Squad {number}, unit {at}" if len(squads) > 1 else f"Unit {at}"
            if not isinstance(unit, dict):
                raise invalid(f"{place} is not a JSON object.", "file")
            lines.append(_line(place, {key.lower(): each for key, each in unit.items()}))
    return Written(lines)


def _line(place: str, unit: Saved) -> Line:
    name = tidy(unit["name"]) if isinstance(unit.get("name"), str) else ""
    shown = [
        f"{key}: {text}"
        for key in ("unit_number", "count", "size", "value")
        if (text := _text(unit.get(key)))
    ]
    line = Line(place, ", ".join([name, *shown])[:LONGEST_LINE], name, Said(name))
    said = line.said
    figures = {"count": _count(said, unit), "size": _text(unit.get("size")), "each": _text(unit.get("value"))}
    try:
        _read_card(said, unit | (unit["card"] if isinstance(unit.get("card"), dict) else {}))
        costs = [_text(item.get("cost")) for kind in ("equipment", "magik") for item in _items(unit, kind)]
        if any(costs):
            line.text += f", gear: {' + '.join(filter(None, costs))}"[:LONGEST_LINE]
            figures["each"] = figure(
                sum(amount(cost, "The cost") for cost in [figures["each"], *costs] if cost)
            )
        elif "unit_number" in unit and not figures["each"]:
            said.doubts.append(
                Doubt("It has no value, which the Generator counts as 0. It was read as 1Ü.", ["value"])
            )
    except Unreadable as why:
        line.guess(Kind.UNREAD, str(why))
    said.figures = {key: text for key, text in figures.items() if text}
    return line


def _count(said: Said, unit: Saved) -> str:
    """The Generator takes the leading whole number, and 1 if there is none or it is 0."""
    if "unit_number" not in unit:
        return _text(unit.get("count"))
    text = _text(unit["unit_number"])
    lead = re.match(r"([-+]?[0-9]+)(?:\.0+\b)?", text)
    count = lead[1] if lead and lead[1].strip("+-0") else "1"
    if DIGIT.search(text[lead.end() :]) if lead else text:
        why = f"The count “{text[:40]}” was read as {count[:20]}, as the Generator reads it."
        said.doubts.append(Doubt(why, ["count"]))
    return count


def _read_card(said: Said, unit: Saved) -> None:
    said.stats = {stat: text for stat in BODY_STATS if (text := _text(unit.get(stat)))}
    if said.stats.get("move", "").isdigit():
        said.stats["move"] += '"'
    for key in ("hasdeflection", "deflection", "hero", "scout"):
        if _text(unit.get(key)).lower() == "true":
            add_role(said, key.removeprefix("has"))
    if die := _text(unit.get("command_die")):
        said.roles["command_die"] = die
    for item in _items(unit, "weapons"):
        weapon = {key: text for key in (*WEAPON_STATS, "notes") if (text := _text(item.get(key)))}
        weapon |= {"range": f'{weapon["range"]}"'} if weapon.get("range", "").isdigit() else {}
        said.weapons.append({"name": _label(item) or "Weapon"} | weapon)
    for kind, where in (("equipment", "equipment"), ("specialties", "specialties"), ("magik", "specialties")):
        for item in _items(unit, kind):
            label = f"Magik {_label(item)}".strip() if kind == "magik" else _label(item)
            if label:
                notes = _text(item.get("notes"))
                said.note(where, f"{label}: {notes}" if notes else label)
            if kind == "specialties":
                for key in ("type", "name"):
                    add_role(said, _text(item.get(key)).replace("_", " "))
    for key in ("custom_notes", "notes"):
        if isinstance(unit.get(key), str):
            for text in filter(None, map(tidy, unit[key].splitlines())):
                said.note("notes", text)


def _label(item: Saved) -> str:
    name = next(filter(None, (_text(item.get(key)) for key in ("name", "type", "die"))), "")
    many, size = (_text(item.get(key)) for key in ("amount", "size"))
    return (
        ("" if many in ("", "1") else f"{many} × ") + name + ("" if size in ("", "1") else f", Size {size}")
    )


def _items(unit: Saved, kind: str) -> list[Saved]:
    items = unit.get(kind) or []
    if not isinstance(items, list) or not all(isinstance(item, dict | str) for item in items):
        raise Unreadable(f"Its “{kind}” is not a list of things.")
    return [{"name": item} if isinstance(item, str) else item for item in items]


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        return f"a list of {len(value)}"
    return "" if value is None else tidy(str(value))
