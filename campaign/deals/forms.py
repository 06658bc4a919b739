"""The form in which a deal's terms are picked. Like units are one row with a count."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.commands.deals import TermsFields
from campaign.deals.offers import LONGEST_NOTE, SIDES
from factions import selectors as holdings
from factions.counters import held_counters
from factions.drawn_rows import DrawnRows, RowFields, army_rows
from factions.models import Faction
from factions.selectors import LikeUnits
from ledger.books import Books
from ledger.views.forms import PlainForm, figure_box
from ledger.views.parsing import parse_form, parse_number
from playbook.names import told_apart
from playbook.refusal import invalid
from playbook.words import inches

KINDS = ("units", "prisoners")
ROWS = RowFields("rows", [f"{side}-{kind}" for side in SIDES for kind in KINDS])


@dataclass(frozen=True)
class Fold:
    """One kind of thing that a side might give: rows with counts, or boxes to tick."""

    title: str
    used: bool
    rows: list[dict[str, Any]] | None = None
    ticks: forms.BoundField | None = None


def add_note(form: PlainForm) -> None:
    form.add("note", "A note, if you like", forms.CharField(max_length=LONGEST_NOTE))


def counted_keys(row: LikeUnits, typed: str, field: str) -> list[str]:
    """So many of a row's units."""
    count = parse_number(typed or "0", field, row.first.name)
    if count % 1 or not 0 <= count <= row.count:
        raise invalid(f"{row.first.name}: pick a whole number from 0 to {row.count}.", field)
    return row.keys[: int(count)]


class TermsForm:
    """`initial` has the `give` and `get` to begin from."""

    def __init__(
        self,
        books: Books,
        faction: Faction,
        to: Faction,
        posted: QueryDict | None,
        initial: Mapping[str, Any],
    ) -> None:
        self.books, self.initial = books, initial
        self.rows: dict[tuple[str, str], list[LikeUnits]] = {}
        givers = dict(zip(SIDES, (faction, to), strict=True))
        for side, giver in givers.items():
            army, held = holdings.army_and_prisoners(books, giver)
            self.rows[side, "units"] = holdings.like_units(unit for unit in army if not unit.held_at_id)
            self.rows[side, "prisoners"] = holdings.like_units(held)
        self.drawn = DrawnRows(ROWS, army_rows(row for rows in self.rows.values() for row in rows), posted)
        self.form = PlainForm(None if posted is None else self.drawn.posted)
        self.sides = [
            (giver, self._boxes(side, giver), self._folds(side, giver)) for side, giver in givers.items()
        ]
        add_note(self.form)

    def _boxes(self, side: str, giver: Faction) -> list[forms.BoundField]:
        terms = self.initial.get(side, {})
        figures = [("budget", "Budget, in Ü", inches(giver.budget), terms.get("budget"))]
        figures += [
            (name, name.title(), getattr(giver, name), terms.get(name)) for name in ("glory", "sacrifice")
        ]
        for counter, count in held_counters(self.books.campaign, giver):
            wanted = terms.get("counters", {}).get(counter.key)
            figures.append((f"counters.{counter.key}", counter.name, str(count), wanted))
        for name, label, held, wanted in figures:
            box = self.form.add(f"{side}.{name}", label, figure_box(whole=name != "budget"))
            box.initial, box.help_text = wanted, f"of {held}"
        return [self.form[f"{side}.{name}"] for name, *_ in figures]

    def _folds(self, side: str, giver: Faction) -> list[Fold]:
        terms, folds = self.initial.get(side, {}), []
        for kind in KINDS:
            picked, rows = set(terms.get(kind, ())), []
            for like in self.rows[side, kind]:
                name = f"{side}-{kind}.{like.first.key}"
                count = self.drawn.posted.get(name, str(len(picked.intersection(like.keys))))
                rows.append({"like": like, "name": name, "value": count, "detail": _detail(like)})
            if rows:
                folds.append(Fold(kind.title(), any(row["value"] not in ("", "0") for row in rows), rows))
        items = (item for item in holdings.loot(self.books) if item.owner == giver)
        ground = (place for place in holdings.battlefields_of(self.books, giver) if not place.is_headquarters)
        for kind, options in (
            ("loot", told_apart((item.key, f"{item} ({inches(item.value)})") for item in items)),
            ("battlefields", holdings.place_options(ground)),
        ):
            if options:
                ticks = forms.MultipleChoiceField(
                    choices=options, initial=terms.get(kind), widget=forms.CheckboxSelectMultiple
                )
                self.form.add(name := f"{side}.{kind}", f"{kind.title()} of {giver}", ticks)
                folds.append(Fold(kind.title(), bool(self.form[name].value()), ticks=self.form[name]))
        return folds

    def terms(self) -> dict[str, Any]:
        """The `give` and `get` that were sent."""
        if self.drawn.lost:
            raise invalid(f"{self.drawn.why} Check the deal, and send it again.")
        posted = self.drawn.posted
        terms = {side: parse_form(TermsFields, posted, f"{side}.") for side in SIDES}
        for (side, kind), rows in self.rows.items():
            typed = ((row, posted.get(f"{side}-{kind}.{row.first.key}", "")) for row in rows)
            if keys := [key for row, text in typed for key in counted_keys(row, text, f"{side}.{kind}")]:
                terms[side][kind] = keys
        return terms


def _detail(like: LikeUnits) -> str:
    unit = like.first
    marks = {"Hero": unit.hero, "defeated": unit.defeated, f"of {unit.faction}": unit.held_at_id}
    return " · ".join(
        [f"Size {unit.size}", inches(unit.current_value), *(mark for mark in marks if marks[mark])]
    )
