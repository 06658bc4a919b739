"""G1: the page on which a GM gives a Faction things, or takes figures away."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaign.commands.grants import GrantedLootFields, GrantedUnitFields, GrantFields
from campaign.gm.views.base import desk_page, not_now
from factions.counters import held_counters
from factions.models import Faction
from factions.selectors import unretired_factions
from factions.stat_cards import cards_of
from ledger.books import Books
from ledger.views.forms import PlainForm, figure_box
from ledger.views.pages import gm_page, row_or_404
from ledger.views.parsing import parse_form, parse_number
from ledger.views.submitting import submit
from playbook.refusal import Refusal, invalid
from playbook.words import inches

BLANK_ROWS = 3  # of units, and of loot
FIGURES = ("budget", "glory", "sacrifice", "alert")
COLUMNS = {
    "units": {"name": "Name", "count": "How many", "size": "Size", "value": "Ü each", "hero": "A Hero"},
    "loot": {"name": "Name", "value": "Value, in Ü"},
}


class GrantForm(PlainForm):
    def __init__(self, books: Books, faction: Faction, posted: QueryDict | None) -> None:
        super().__init__(posted)
        self.faction = faction
        self.sources: dict[str, str] = {}  # for each row of the command, the row of this form that gave it
        ways = forms.ChoiceField(choices=[("give", "Give"), ("take", "Take away")], widget=forms.RadioSelect)
        self.add("way", "These figures", ways).initial = "give"
        held: list[tuple[str, str, object]] = [("budget", "Budget, in Ü", inches(faction.budget))]
        held += [(name, name.title(), getattr(faction, name)) for name in FIGURES[1:]]
        held += [
            (f"counters.{each.key}", each.name, count)
            for each, count in held_counters(books.campaign, faction)
        ]
        for name, label, now in held:
            self.add(name, label, figure_box(whole=name != "budget")).help_text = f"now {now}"
        self.figures = [self[name] for name, *_ in held]
        for card in (cards := cards_of(books, faction)):
            self.add(f"cards.{card.key}", card.name, figure_box()).help_text = f"{inches(card.value)} each"
        self.cards = [self[f"cards.{card.key}"] for card in cards]
        self.unit_rows, self.loot_rows = (self._rows(kind) for kind in COLUMNS)
        self.add("reason", "Why?", forms.CharField(), required=True).help_text = "Everyone will see this."

    def _rows(self, kind: str) -> list[list[forms.BoundField]]:
        for at in range(BLANK_ROWS):
            for column, label in COLUMNS[kind].items():
                kinds = {"name": forms.CharField(), "hero": forms.BooleanField()}
                box = self.add(
                    f"{kind}.{at}.{column}", label, kinds.get(column) or figure_box(whole=column != "value")
                )
                if kind == "units" and column not in kinds:
                    box.widget.attrs["placeholder"] = "1"
        return [[self[f"{kind}.{at}.{column}"] for column in COLUMNS[kind]] for at in range(BLANK_ROWS)]

    def has_units(self) -> bool:
        return self._has_typed("units.", "cards.")

    def has_loot(self) -> bool:
        return self._has_typed("loot.")

    def _has_typed(self, *starts: str) -> bool:
        return any(text for name, text in self.data.items() if name.startswith(starts))

    def read(self, posted: QueryDict) -> tuple[str, dict[str, Any]]:
        typed = parse_form(GrantFields, posted)
        given = {name: self._signed(typed[name], name) for name in FIGURES if name in typed}
        counts = typed.get("counters", {}).items()
        given["counters"] = {key: self._signed(count, f"counters.{key}") for key, count in counts}
        rows: dict[str, dict[str, Any]] = {"units": {}, "loot": {}}
        for name in (name for name in posted if name.startswith("cards.")):
            if count := parse_number(posted.get(name, "").strip() or "0", name, "How many"):
                rows["units"][name] = {"stat_card": name.removeprefix("cards."), "count": count}
        for kind, fields in (("units", GrantedUnitFields), ("loot", GrantedLootFields)):
            for name in (f"{kind}.{at}" for at in range(BLANK_ROWS)):
                if any(posted.get(f"{name}.{column}", "").strip() for column in COLUMNS[kind]):
                    rows[kind][name] = parse_form(fields, posted, f"{name}.")
            self.sources |= {f"{kind}.{at}": name for at, name in enumerate(rows[kind])}
            given[kind] = list(rows[kind].values())
        return "grant", {"faction": self.faction.key, "reason": posted.get("reason", ""), **given}

    def _signed(self, number: Any, field: str) -> Any:
        if self.data.get("way") != "take":
            return number
        if number < 0:
            raise invalid("To take a figure away, type it without a minus.", field)
        return -number

    def mark(self, refusal: Refusal) -> None:
        row, _, column = (refusal.field or "").rpartition(".")
        source = self.sources.get(row, row)
        closest_first = (f"{source}.{column}", source, refusal.field)
        if name := next((each for each in closest_first if each in self.fields), None):
            self.blame(name, refusal)


@gm_page
def grant(request: HttpRequest, books: Books, key: str = "") -> HttpResponse:
    """Without a key, the Factions to choose from."""
    context: dict[str, Any] = {"everyone": unretired_factions(books), "obstacle": not_now(books, "grant")}
    if not key:
        return desk_page(request, books, "gm/grant.html", context)
    faction = row_or_404(books, Faction, key)
    form = GrantForm(books, faction, request.POST if request.method == "POST" else None)
    attempt = submit(request, books, grant=form.read)
    if attempt.done:
        return redirect(request.path)
    if attempt.refusal:
        form.mark(attempt.refusal)
    return desk_page(request, books, "gm/grant.html", context | {"faction": faction, "form": form}, attempt)
