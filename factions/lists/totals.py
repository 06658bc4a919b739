"""A list's own totals: they settle whether prices are for each or for the row, and all are checked."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

from factions.lists.figures import amount_or_none
from factions.lists.lines import Doubt, Kind
from factions.lists.readings import Reading
from factions.lists.vocabulary import PART_TOTAL
from playbook.words import counted, inches

MOST_SECTIONS = 20  # under one heading, short of the whole list
Span = tuple[int, int]  # of lines


class Claim(NamedTuple):
    """A heading or a total, with each run of lines that it may be about."""

    reading: Reading
    spans: list[Span]


class Sums:
    """The sum of any run of lines, in one step."""

    def __init__(self, figures: Iterable[Decimal | int]) -> None:
        self.running = list(accumulate(map(Decimal, figures), initial=Decimal(0)))

    def of(self, span: Span) -> Decimal:
        return self.running[span[1]] - self.running[span[0]]

    def nearest(self, spans: list[Span], stated: Decimal) -> Span:
        return min(spans, key=lambda span: abs(self.of(span) - stated))


def settle_prices(readings: list[Reading]) -> None:
    """Goes by the list as written, so that correcting one row never changes another."""
    costs = [reading.row.costs if reading.row else (Decimal(0), Decimal(0)) for reading in readings]
    each, whole = (Sums(cost[way] for cost in costs) for way in (0, 1))
    waiting = [at for at, reading in enumerate(readings) if reading.row and reading.row.share]
    for reading, spans in _claims(readings):
        stated = amount_or_none(_stated(reading))
        fits = ((span, sums) for span in spans for sums in (each, whole) if sums.of(span) == stated)
        if found := next(fits, None):
            (start, end), sums = found
            settled = slice(bisect_left(waiting, start), bisect_left(waiting, end))
            for at in waiting[settled]:
                _settle(readings[at], sums is whole, reading.line.place)
            del waiting[settled]
    _doubt_prices([readings[at] for at in waiting])


def check_totals(readings: list[Reading]) -> None:
    units = [reading.row.unit if reading.row else None for reading in readings]
    costs = Sums(unit.cost if unit else 0 for unit in units)
    heads = Sums(unit.count if unit else 0 for unit in units)
    everything, claims = (0, len(readings)), list(_claims(readings))
    # Only a total that is beyond doubt itself can end the doubts of others.
    sure = [claim for claim in claims if not claim.reading.doubts]
    agreed = [
        span
        for reading, spans in sure
        for span in spans
        if costs.of(span) == amount_or_none(_stated(reading))
    ]
    all_agree = any(costs.of(span) == costs.of(everything) for span in agreed)
    starts_and_ends = [0] * (len(readings) + 1)
    for start, end in [everything] if all_agree else agreed:
        starts_and_ends[start] += 1
        starts_and_ends[end] -= 1
    for reading, covered in zip(readings, accumulate(starts_and_ends), strict=False):
        reading.doubts = [doubt for doubt in reading.doubts if not (covered and doubt.by_total)]
        _check_row(reading)
    running = set(costs.running)
    for reading, spans in claims:
        stated = amount_or_none(_stated(reading))
        # With the whole borne out, a section may end where no heading says so.
        if (
            all_agree
            and reading.kind is Kind.HEADING
            and stated
            and costs.running[spans[0][0]] + stated in running
        ):
            reading.account = f"Its {inches(stated)} agrees with the units."
        elif text := _stated(reading):
            _check(reading, text, costs, spans, "cost")
        if text := reading.line.said.figures.get("heads") or (
            reading.line.said.count if reading.kind is Kind.TOTAL else ""
        ):
            _check(reading, text, heads, spans, "heads")


def _check(reading: Reading, text: str, sums: Sums, spans: list[Span], what: str) -> None:
    if (stated := amount_or_none(text)) is None:
        reading.doubts.append(Doubt(f"Its total, “{text[:40]}”, is not one number, so it was not checked."))
    elif (found := sums.of(sums.nearest(spans, stated))) == stated:
        reading.account = reading.account or "It agrees with the units."
    elif what == "cost":
        reading.doubts.append(
            Doubt(f"It gives a total of {inches(stated)}, but the units read cost {inches(found)}.")
        )
    else:
        reading.doubts.append(
            Doubt(f"It counts {text[:20]} in all, but the list was read as {counted(int(found), 'unit')}.")
        )


def _check_row(reading: Reading) -> None:
    row = reading.row
    if row and row.unit and row.stated and amount_or_none(row.stated) != row.unit.cost:
        reading.doubts.append(
            Doubt(f"It gives a total of {row.stated[:40]}, but costs {inches(row.unit.cost)}.")
        )


def _stated(reading: Reading) -> str:
    said = reading.line.said
    keys = ["total", "price", "worth"]
    if reading.kind is Kind.TOTAL or reading.line.in_table:
        keys.append("each")
    return next((said.figures[key] for key in keys if key in said.figures), said.bare[0] if said.bare else "")


def _claims(readings: list[Reading]) -> Iterator[Claim]:
    last = len(readings)
    breaks = [at for at, reading in enumerate(readings) if reading.kind in (Kind.HEADING, Kind.TOTAL)]
    totals = [at for at in breaks if readings[at].kind is Kind.TOTAL]
    units = Sums(reading.kind is Kind.UNIT for reading in readings)
    for number, at in enumerate(breaks):
        reading, previous = readings[at], breaks[number - 1] if number else -1
        opens = previous >= 0 and readings[previous].kind is Kind.HEADING and not units.of((previous, at))
        if reading.kind is Kind.HEADING or not units.of((0, at)) or (opens and units.of((at, last))):
            ends = [*breaks[number + 1 : number + MOST_SECTIONS], last]
            spans = [(at, end) for end in ends if units.of((at, end))] or [(0, last)]
        elif totals == [at] and not PART_TOTAL.search(reading.line.words):
            spans = [(0, at), (0, last)]
        else:
            starts = [*reversed(breaks[max(number - MOST_SECTIONS, 0) : number]), 0]
            spans = [(start, at) for start in starts if units.of((start, at))]
            # The last word is about the whole list, unless it says otherwise or the others were like it.
            if at == totals[-1] and not PART_TOTAL.search(reading.line.words) and not units.of((at, last)):
                words = readings[totals[-2]].line.words
                if PART_TOTAL.search(words) or "grand" in reading.line.words.lower():
                    spans = [(0, at)]
        yield Claim(reading, spans)


def _settle(reading: Reading, for_all: bool, place: str) -> None:
    row = reading.row
    if row and for_all and row.share_value:
        reading.account = f"The total in {place} shows that {row.cells['value']}Ü is for them all."
        row.correct({"value": row.share})


def _doubt_prices(readings: list[Reading]) -> None:
    """Of the prices that no total settled. Those under one heading or label all mean the same."""
    rows = [
        (reading, reading.row, reading.row.unit) for reading in readings if reading.row and reading.row.unit
    ]
    shares = [(row, unit, amount_or_none(row.share) or Decimal(0)) for _, row, unit in rows]
    # A Value is for each, unless every row would be worth its Size or more even if it were not.
    values_open = all(share >= max(unit.size, 1) for row, unit, share in shares if row.priced_by == "worth")
    # Twelve Spearmen never cost 1Ü in all.
    costs_open = all(share >= 1 or row.share_value for row, _, share in shares if row.priced_by == "price")
    for reading, row, unit in rows:
        if values_open if row.priced_by == "worth" else costs_open or not reading.line.in_table:
            price = inches(unit.value)
            answers = {f"{price} each": {"value": row.cells["value"]}}
            answers |= {f"{price} for all {unit.count}": {"value": row.share}} if row.share_value else {}
            why = f"{price} was read as the value of each, but may be for all {unit.count}."
            reading.doubts.append(Doubt(why, ["value"], answers))
