"""Guessing what each line is. Where its words, its looks and the sums leave room for doubt, the line says so."""

import re
from decimal import Decimal

from factions.lists.figures import DIGIT, amount_or_none
from factions.lists.lines import PRICES, Kind, Line, Said
from factions.lists.phrases import ANSWERED, LABEL
from factions.lists.rows import Row
from factions.lists.vocabulary import ABOUT_THE_LIST, CHAT, GROUP, PURSE, gear_in, role_in

INDENT = 2  # spaces; one may only line the counts up
LONGEST_NAME = 7  # words
# A cost if prices are for each unit, and if they are for the row.
Costs = tuple[Decimal, Decimal]


def guess_kinds(lines: list[Line]) -> None:
    """Lines come as units, but for those whose form has settled it."""
    _find_details(lines)
    _find_headings(lines)
    _doubt_units(lines)


def _find_details(lines: list[Line]) -> None:
    parent: Line | None = None
    opener: Line | None = None  # "Weapons:"
    for before, line in zip([None, *lines], lines, strict=False):
        if opener and not (_is_under(line, opener) or (gear_in(line.said.name) and not line.after_gap)):
            opener = None
        if line.kind is Kind.UNIT and opener and (label := LABEL.match(opener.words)):
            line.kind, line.listed_under = Kind.DETAIL, label.lastgroup or ""
        elif line.kind is Kind.UNIT:
            _guess_alone(line, before, parent)
        if line.kind is Kind.DETAIL and parent and LABEL.fullmatch(line.words):
            opener = line
        elif line.kind is Kind.UNIT or (line.struck and not (parent and _is_under(line, parent))):
            nested = parent and parent.said.count and line.depth >= parent.depth + INDENT
            parent = parent if nested else line
        elif line.kind is Kind.HEADING:
            parent = None


def _guess_alone(line: Line, before: Line | None, parent: Line | None) -> None:
    said, words = line.said, line.words
    counted, figured = "count" in said.figures, bool(DIGIT.search(words) or said.figures)
    under = parent is not None and _is_under(line, parent) and not _is_group(parent)
    after_detail = before is not None and before.kind is Kind.DETAIL and not line.after_gap
    if not said.name:
        _guess_nameless(line, before, parent)
    elif (
        PURSE.search(said.name if line.in_table else words)
        and figured
        and not counted
        and "size" not in said.figures
    ):
        line.guess(Kind.UNREAD, "Its figure is no unit’s and no total, so it was not used.")
    elif gear_in(said.name) and parent and _is_gear_of(line, parent, under, after_detail):
        line.kind = Kind.DETAIL
    elif line.in_table:
        return
    elif ABOUT_THE_LIST.match(words) and not counted:
        line.kind, line.titled = Kind.HEADING, True
        said.bare = []
    elif not re.match(r"[(\[x×]?\d", words) and _is_chat(line):
        if under and not said.figures:
            line.kind, line.listed_under = Kind.DETAIL, "notes"
        elif counted or not (line.titled or GROUP.search(words)):
            line.guess(Kind.UNREAD, f"“{words[:40]}” looks like a remark.")
        else:
            line.guess(Kind.HEADING, "It was read as a heading." if figured and not said.price else "")
    elif after_detail and not said.figures and re.match(r"[\w ]{1,20}: ", words) and not said.roles:
        line.listed_under = "notes"
        line.guess(Kind.DETAIL, "It was read as a note on the unit above.")


def _guess_nameless(line: Line, before: Line | None, parent: Line | None) -> None:
    said = line.said
    has_card = said.stats or said.weapons or said.lists or said.roles or ANSWERED.fullmatch(line.words)
    if line.in_table:
        if has_card and not said.figures:
            line.kind = Kind.DETAIL
        elif not has_card and parent and said.price and "size" not in said.figures:
            line.kind = Kind.TOTAL
    elif LABEL.fullmatch(line.words) and (not parent or (line.after_gap and not _is_under(line, parent))):
        line.kind = Kind.HEADING
    elif said.price and not has_card and set(said.figures) <= {"price", "worth", "total", "heads"}:
        labelled = line.words[:1].isalpha()
        in_card = labelled and before is not None and before.kind is Kind.DETAIL and not before.said.price
        if (
            not parent
            or "total" in said.figures
            or (line.after_gap and not (in_card and not parent.said.price))
        ):
            line.kind = Kind.TOTAL
        elif labelled or _is_under(line, parent):
            line.kind = Kind.DETAIL
        else:
            line.guess(Kind.DETAIL, "It was read as the price of the unit above, but may be a total.", True)
    elif has_card or LABEL.match(line.words) or (said.figures and not re.match(r"\d+ ?[x×]", line.words)):
        line.kind = Kind.DETAIL
    elif not said.count:
        line.guess(Kind.UNREAD, "It names no unit.")


def _is_gear_of(line: Line, parent: Line, under: bool, after_detail: bool) -> bool:
    said = line.said
    if said.price or said.bare or "size" in said.figures:
        return (under and line.depth >= parent.depth + INDENT) or (
            bool(said.weapons) and not (said.price or said.count or said.bare)
        )
    if line.in_table or _is_group(parent):
        return under
    return under or (not said.count and (after_detail or bool(said.weapons)) and not line.after_gap)


def _is_chat(line: Line) -> bool:
    if CHAT.match(line.words):
        return not (
            line.said.figures and len(line.said.name.split()) == 1 and "count" not in line.said.figures
        )
    return not line.said.figures and (
        line.words.endswith((".", "!", "?")) or len(line.said.name.split()) > LONGEST_NAME
    )


def _is_under(line: Line, other: Line) -> bool:
    if abs(line.depth - other.depth) >= INDENT:
        return line.depth > other.depth
    return bool(line.bullet) and line.bullet != other.bullet and other.bullet in ("", "1", "•", "*")


def _is_group(line: Line) -> bool:
    said = line.said
    return not {"count", "size"} & set(said.figures) and bool(
        GROUP.search(said.name if line.in_table else line.words)
    )


def _find_headings(lines: list[Line]) -> None:
    """From the last line up, since a heading is known by what follows it."""
    opening = next((line for line in lines if line.kind is not Kind.UNREAD), None)
    spells_one = any(line.said.count == "1" and line.kind is Kind.UNIT for line in lines)
    below: Costs = (Decimal(0), Decimal(0))
    ends = ({Decimal(0)}, {Decimal(0)})  # what `below` was wherever a section may end
    following: Line | None = None
    details: list[Line] = []
    undecided: list[tuple[Line, Decimal]] = []
    for line in reversed(lines):
        if line.kind is Kind.DETAIL:
            details.insert(0, line)
            continue
        ends_section = line.kind is not Kind.UNIT or line.after_gap
        if line.kind is Kind.UNIT:
            said = _with_details(line, details)
            price = amount_or_none(said.price)
            adds_up = bool(price) and any(
                price and rest - price in end for rest, end in zip(below, ends, strict=True)
            )
            if _may_be_heading(line, said, details):
                _guess_heading(line, said, following, adds_up, first=line is opening, odd=spells_one)
                ends_section = ends_section or adds_up or not price
            if line.doubt and adds_up and price:
                undecided.append((line, price))
            elif line.kind is Kind.UNIT:
                each, row = Row.of(said).costs
                below = (below[0] + each, below[1] + row)
        if line.kind is Kind.HEADING and not line.names_columns:
            for detail in details:
                if detail.said.price and not detail.said.name:
                    detail.guess(Kind.TOTAL)
        if ends_section or line.kind is Kind.HEADING:
            ends[0].add(below[0])
            ends[1].add(below[1])
        following, details = following if line.kind in (Kind.UNREAD, Kind.TOTAL) else line, []
    _decide_by_total(lines, undecided, below)


def _with_details(line: Line, details: list[Line]) -> Said:
    said = Said(line.said.name)
    for each in [line, *(detail for detail in details if not detail.said.name)]:
        said.take(each.said)
    return said


def _may_be_heading(line: Line, said: Said, details: list[Line]) -> bool:
    if any(not detail.said.price or detail.said.name for detail in details):
        return False
    if said.stats or said.weapons or {"count", "size"} & set(said.figures) or not said.name:
        return False
    if said.roles:  # "Hero:" and "Scouts:" may head a section, and "Hero: Lady Stud" does not
        return line.titled and bool(role_in(said.name))
    if said.bare or said.count or ("each" in said.figures and not line.in_table):
        return line.titled or (_is_group(line) and (line.bold or bool(said.count)))
    return True


def _guess_heading(
    line: Line, said: Said, following: Line | None, adds_up: bool, first: bool, odd: bool
) -> None:
    if following is None:
        if line.titled and not said.price:
            line.guess(
                Kind.HEADING,
                "" if _is_group(line) else "It was read as a heading, but no unit follows.",
                True,
            )
        return
    is_unit = following.kind is Kind.UNIT
    counted = not is_unit or bool(following.said.count or following.said.bare)
    deeper = is_unit and _is_under(following, line)
    bold = line.bold and not (is_unit and following.bold)
    alike = is_unit and bool(line.bullet) and line.bullet == following.bullet and not deeper
    grouped = _is_group(line) and not alike
    as_heading = "It was read as a heading, but may be a unit."
    if deeper and gear_in(following.said.name) and not (line.titled or bold or following.said.price):
        line.guess(Kind.HEADING, "It was read as a heading, but may be a unit with gear.")
    elif not said.price:
        if line.titled or (grouped and (counted or deeper or bold or bool(following.said.figures))):
            line.guess(Kind.HEADING)
        elif bold and not alike:
            line.guess(Kind.HEADING, "" if first or is_unit else as_heading, True)
        elif deeper or (first and not alike and (counted or following.said.figures)):
            line.guess(Kind.HEADING, as_heading, True)
    elif (
        line.titled
        or (bold and first)
        or (adds_up and (bold or (deeper and grouped)))
        or (grouped and counted and (adds_up or not line.in_table))
    ):
        line.guess(Kind.HEADING)
    elif adds_up and (deeper or grouped or (first and counted)):
        line.guess(
            Kind.HEADING,
            f"It was read as a heading, since {said.price}Ü is what the units under it cost. It may be a unit.",
            True,
        )
    elif adds_up and (
        counted or (not line.in_table and (first or line.after_gap or following.said.price != said.price))
    ):
        line.guess(
            Kind.UNIT,
            f"It was read as a unit, but may be a heading: the units under it cost {said.price}Ü too.",
            True,
        )
    elif grouped or (
        not line.in_table
        and (
            bold
            or deeper
            or (first and following.after_gap)
            or (counted and (first or line.after_gap or odd))
        )
    ):
        line.guess(Kind.UNIT, "It was read as a unit, but may be a heading with a total.", True)


def _decide_by_total(lines: list[Line], undecided: list[tuple[Line, Decimal]], others: Costs) -> None:
    """The closing total says whether lines that cost as much as those under them are units or headings."""
    totals = [line.said.price for line in lines if line.kind is Kind.TOTAL]
    if not undecided or not totals or (total := amount_or_none(totals[-1])) is None:
        return
    for kind, more in ((Kind.HEADING, Decimal(0)), (Kind.UNIT, sum(price for _, price in undecided))):
        if total - more in others:
            for line, _ in undecided:
                line.guess(kind, f"It was read as a {kind}, going by the total.", True)
            return


def _doubt_units(lines: list[Line]) -> None:
    """Of the lines that are left as units, those that may be a detail of another, or nothing at all."""
    parent: Line | None = None
    for at, line in enumerate(lines):
        if line.kind is not Kind.UNIT:
            parent = parent if line.kind is Kind.DETAIL else None
            continue
        said, details = line.said, _details_after(lines, at)
        priced = bool({"size", *PRICES} & set(said.figures))
        if parent and _is_under(line, parent) and (line.depth >= parent.depth + INDENT or not priced):
            inside = not (priced or said.bare) and (
                not said.count or (bool(line.bullet) and line.depth > parent.depth)
            )
            what = (
                "a detail of it, but may be a unit" if inside else "a unit of its own, but may be part of it"
            )
            line.guess(
                Kind.DETAIL if inside else Kind.UNIT,
                f"It stands under {parent.said.name[:40]}, and was read as {what}.",
                bool(parent.said.count),  # or the total may be that of a heading and its units
            )
            continue
        whole = _with_details(line, details)
        if line.doubt:
            pass
        elif not (
            whole.figures
            or whole.bare
            or whole.stats
            or whole.unused
            or whole.doubts
            or whole.roles.get("hero")
        ):
            line.guess(Kind.UNIT, f"“{line.words[:40]}” has no figures, and was read as one unit.", True)
        elif line.titled and not details:
            line.guess(Kind.UNIT, "It is written like a heading, but was read as a unit.", True)
        elif (
            parent and gear_in(said.name) and not {"size", *PRICES} & set(whole.figures) and not line.in_table
        ):
            line.guess(Kind.UNIT, "It was read as a unit, but may be gear of the unit above.", True)
        parent = line


def _details_after(lines: list[Line], at: int) -> list[Line]:
    end = at + 1
    while end < len(lines) and lines[end].kind is Kind.DETAIL:
        end += 1
    return lines[at + 1 : end]
