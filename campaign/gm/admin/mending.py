"""The admin's page for a row that a ruling can mend. It gives commands, and never saves a model."""

import re
from dataclasses import dataclass
from typing import Any, ClassVar

from django.contrib.admin.utils import unquote
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from campaign.commands.rulings import RulingFields
from campaign.gm.admin.sheet import FORM, RowFields, Sheet
from campaign.gm.views.rulings import KINDS, obstacle_to
from factions.models import Named
from ledger.admin.base import GameRowAdmin, address
from ledger.admin.scope import books_as_gm
from ledger.books import Books
from ledger.models import Entry
from ledger.views.forms import command_form
from ledger.views.merging import merging, only_changes
from ledger.views.submitting import submit

# Two tables of this many stay within one batch, and within what one form may post.
INLINE_ROWS = 30


@dataclass(frozen=True)
class Inline:
    """Rows that are mended on their owner's page."""

    title: str
    kind: str
    owner: str  # the column that points at the owner
    names: tuple[str, ...]
    ordering: tuple[str, ...]

    def table(self, request: HttpRequest, books: Books, owner: Named) -> "InlineTable":
        rows = KINDS[self.kind].objects.filter(campaign=books.campaign)
        owned = rows.filter(**{self.owner: owner}).order_by(*self.ordering, "pk")
        page = Paginator(owned, INLINE_ROWS).get_page(request.GET.get(f"{self.kind}-page"))
        shown = page.object_list
        if request.method == "POST":
            # The rows that the form showed, wherever play has moved them since.
            sent = (re.fullmatch(rf"{self.kind}-([0-9]{{1,18}})-name", name) for name in request.POST)
            ids = [match[1] for match in sent if match]
            shown = rows.filter(pk__in=ids).order_by(*self.ordering, "pk")
        lines = [RowFields(row, self.names, f"{self.kind}-{row.pk}") for row in books.adopt(shown)]
        return InlineTable(self, page, lines)


@dataclass(frozen=True)
class InlineTable:
    inline: Inline
    page: "Page[Any]"
    lines: list[RowFields]


class MendingAdmin(GameRowAdmin):
    kind: ClassVar[str]
    tables: ClassVar[tuple[Inline, ...]] = ()
    readonly_fields = ()

    def _found(self, request: HttpRequest, object_id: str) -> Any:
        if row := self.get_object(request, unquote(object_id)):
            return row
        raise Http404(f"There is no such {self.opts.verbose_name} in your campaigns.")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": f"Select {self.opts.verbose_name} to mend"})

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> Any:
        row = self._found(request, object_id)
        return merging(self._mend)(request, books_as_gm(request, row.campaign_id), row=row)

    def _mend(self, request: HttpRequest, books: Books, row: Any) -> HttpResponse:
        main = RowFields(books.get(KINDS[self.kind], row.pk))
        tables = [inline.table(request, books, row) for inline in self.tables]
        sheet = Sheet([main, *(line for table in tables for line in table.lines)])
        attempt = submit(request, books, **{FORM: lambda _: sheet.read(only_changes(request))})
        if attempt.done:
            # A Hero who fell, or a prisoner set free, is still a unit.
            return redirect(request.get_full_path() if self.get_object(request, row.pk) else main.address)
        sheet.draw(books, attempt)
        context = {
            **self.admin_site.each_context(request),
            "title": f"Mend {row}",
            "opts": self.opts,
            "campaign": books.campaign,
            "caller": books.caller,
            "listing": address(self.model, "changelist", campaign__id__exact=row.campaign_id),
            "log": self._log_of(row),
            "main": main,
            "tables": tables,
            "why": command_form(attempt, FORM, RulingFields, ["reason"], labels={"reason": "Why?"}),
            "refusal": attempt.refusal,
            "obstacle": obstacle_to(books, self.kind, row.key, main.values),
        }
        status = attempt.refusal.status if attempt.refusal else 200
        return TemplateResponse(request, "admin/mend.html", context, status=status)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return redirect(self._log_of(self._found(request, object_id)))

    def _log_of(self, row: Named) -> str:
        kind, key = next(row.subjects())
        indexed = key == row.key and kind in ({self.kind, "hero"} - {"loot"})
        about = {kind: key} if indexed else {"q": row.name}
        return address(Entry, "changelist", campaign__id__exact=row.campaign_id, **about)
