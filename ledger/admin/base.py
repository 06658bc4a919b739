"""What every part of a campaign has in common in the admin."""

from operator import attrgetter
from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Model, OrderBy, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from ledger.admin.scope import may_enter, within_reach
from ledger.name_lookups import Natural


def link(label: str, route: str, *args: object, query: str = "") -> str:
    return format_html('<a href="{}{}">{}</a>', reverse(route, args=args), query, label)


def address(model: type[Model], page: str, *args: object, **query: object) -> str:
    path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)
    return f"{path}?{urlencode({name: str(value) for name, value in query.items()})}" if query else path


class NaturalList(ChangeList):
    NAMES = ("name", "username", "actor", "author_name", "place", "label")

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        return [self._natural(each) for each in super().get_ordering(request, queryset)]

    def _natural(self, order: Any) -> Any:
        if not (isinstance(order, str) and order.lstrip("-").rpartition("__")[2] in self.NAMES):
            return order
        return OrderBy(Natural(order.lstrip("-")), descending=order.startswith("-"))


class NamesAdmin(admin.ModelAdmin[Any]):
    """Searches and sorts names as the rest of the site does."""

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [f"{name}__folded__contains" for name in super().get_search_fields(request)]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return NaturalList


class ReadOnlyAdmin(NamesAdmin):
    """An admin that cannot add, change or delete.

    Django's own writes would pass the gateway by: unchecked, unlogged, and beyond undo.
    """

    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    show_full_result_count = False
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class ScopedAdmin(ReadOnlyAdmin):
    """Rows that belong to a campaign. These alone are open to a GM who is no site administrator."""

    campaign_path: ClassVar[str] = "campaign"
    change_form_template = "admin/read_only_form.html"
    readonly_fields: ClassVar[tuple[str, ...]] = ("mend",)
    # The row's page: the link's label, the route, and the row's attributes that follow the campaign's slug in it.
    on_site: ClassVar[tuple[str, ...]]

    @admin.display(description="On the site")
    def mend(self, row: Any) -> str:
        label, route, *arguments = self.on_site
        return link(label, route, *(attrgetter(each)(row) for each in ("campaign.slug", *arguments)))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return within_reach(request, super().get_queryset(request), self.campaign_path)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may_enter(request)

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return may_enter(request)


class GameRowAdmin(ScopedAdmin):
    exclude = ("void",)
