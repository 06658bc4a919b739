"""Accounting for every line of a list: as a row of units, a detail of one, a heading, a total, or not at all."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from factions.lists.lines import MOST_ROWS, Doubt, Kind, Said, Written, too_many_rows
from factions.lists.phrases import YES, add_gear
from factions.lists.readings import Reading
from factions.lists.rows import ListedUnit, Row
from factions.lists.totals import check_totals, settle_prices

HEROES = re.compile(r"(?:the |my |our )?hero(?:es|s|ines?)?", re.I)


@dataclass
class ArmyList:
    written: Written
    readings: list[Reading]

    @property
    def units(self) -> list[ListedUnit]:
        return [reading.row.unit for reading in self.readings if reading.row and reading.row.unit]

    @property
    def cost(self) -> Decimal:
        return sum((unit.cost for unit in self.units), Decimal(0))

    @property
    def warnings(self) -> list[str]:
        return [warning for reading in self.readings for warning in reading.warnings] + self.written.remarks


def account_for(
    written: Written,
    kinds: Mapping[int, Kind] | None = None,
    cells: Mapping[int, dict[str, str]] | None = None,
) -> ArmyList:
    """`kinds` and `cells` are the player's corrections, by each line's place in `written.lines`."""
    kinds, cells = kinds or {}, cells or {}
    readings = [
        Reading(line, kinds.get(at, line.kind), at in kinds, cells.get(at, {}))
        for at, line in enumerate(written.lines)
    ]
    if sum(reading.kind is Kind.UNIT for reading in readings) > MOST_ROWS:
        raise too_many_rows()
    for reading, said in _gathered(readings):
        reading.row = Row.of(said)
        reading.doubts += reading.row.doubts
        if "each" in said.figures and not (said.count or said.bare) and " each" in reading.line.words.lower():
            reading.doubts.append(Doubt("It has a price for each, but no count.", ["count"], by_total=True))
    settle_prices(readings)
    for reading in readings:
        if reading.row and reading.typed:
            reading.row.correct(reading.typed)
            reading.doubts = [doubt for doubt in reading.doubts if not reading.typed.keys() & doubt.about]
    check_totals(readings)
    return ArmyList(written, readings)


def _gathered(readings: list[Reading]) -> list[tuple[Reading, Said]]:
    """Each unit, with all that its own line and its details say. Every line gets its doubts on the way."""
    units: list[tuple[Reading, Said]] = []
    above: Reading | None = None  # the unit that details belong to, or the line that came between
    heroes = False
    for reading in readings:
        line = reading.line
        reading.doubts = [line.doubt] if line.doubt and not reading.chosen else []
        if reading.kind is Kind.UNIT:
            said = Said(line.said.name)
            said.take(line.said)
            after_first = above is not None and above.kind is Kind.UNIT
            heroes = heroes and said.count in ("", "1") and not (line.after_gap and after_first)
            if heroes:
                said.roles["hero"] = YES
                reading.doubts = reading.doubts if after_first and not line.bullet else []
            reading.doubts += _doubts_since(said, 0, 0)
            units.append((reading, said))
            above = reading
        elif reading.kind is Kind.DETAIL:
            if units and (above is units[-1][0] or reading.chosen):
                _add_detail(reading, units[-1][1])
            elif above and above.kind is Kind.UNREAD:
                reading.account = f"Left out with {above.line.place}."
            else:
                reading.doubts.append(
                    Doubt("It describes a unit, but stands under none, so it was not used.")
                )
        elif reading.kind is Kind.UNREAD:
            reading.account = "Struck out." if line.struck else ""
            dropped = line.kind is Kind.UNIT or line.said.count or (line.struck and line.said.name)
            above = reading if dropped and not (above and line.depth > above.line.depth) else above
        else:
            reading.doubts += _unused_by_heading(reading)
            heroes = reading.kind is Kind.HEADING and bool(HEROES.fullmatch(line.said.name))
            above = reading if reading.kind is Kind.HEADING else above
    return units


def _add_detail(reading: Reading, unit: Said) -> None:
    line, known = reading.line, (len(unit.doubts), len(unit.unused))
    if line.said.name or (line.listed_under and not line.said.weapons):
        add_gear(unit, line.words, line.listed_under)
    else:
        unit.take(line.said)
    # They are shown here, so an answer cannot set the unit's cells.
    reading.doubts += [Doubt(doubt.text, by_total=doubt.by_total) for doubt in _doubts_since(unit, *known)]
    reading.account = f"Of {unit.name}."


def _doubts_since(said: Said, doubts: int, unused: int) -> list[Doubt]:
    return said.doubts[doubts:] + [Doubt(text, ["value"]) for text in said.unused[unused:]]


def _unused_by_heading(reading: Reading) -> list[Doubt]:
    line, said = reading.line, reading.line.said
    doubts = [Doubt(text) for text in said.unused]
    keys = ("count", "size", "each") if reading.kind is Kind.HEADING and not line.in_table else ()
    if (said.stats or len(said.bare) > 1 or any(key in said.figures for key in keys)) and not reading.chosen:
        doubts.append(Doubt("Its figures were not given to the units under it."))
    return doubts
