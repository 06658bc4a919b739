"""A Faction's basket, in the API."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api.commands import IDEMPOTENCY
from campaign.core.api.serializers import Serializer
from campaign.plans.api import SECRET
from campaign.plans.authors import own_faction
from campaign.plans.baskets import checkout, filling
from campaign.plans.baskets.contents import Item, contents_of
from factions.models import Faction
from factions.selectors import capacity_left
from ledger.api.base import ErrorSerializer, error_body
from ledger.api.views import CampaignView, operation
from ledger.batch import MOST_COMMANDS
from ledger.books import Books
from ledger.fields import Fields, Flag, Several, read
from ledger.models import Campaign
from ledger.snapshots import plain


class BasketLineFields(Fields):
    commands = Several(
        child=s.JSONField(allow_null=True),
        min_length=1,
        max_length=MOST_COMMANDS,
        help_text="Each is `{type, …fields}`, a command of development. `faction` may be left out.",
    )


class BasketFields(Fields):
    finish = Flag(help_text="Whether buying it also finishes the Faction's development.")


class ConfirmBasketFields(Fields):
    version = s.IntegerField(help_text="As it was read; `stale` if the lines or their prices have changed.")


class BasketPrice(Serializer):
    budget = s.FloatField(required=False)
    glory = s.IntegerField(required=False)
    sacrifice = s.IntegerField(required=False)


class BasketItem(Serializer):
    id = s.IntegerField()
    text = s.CharField()
    commands = s.ListField(child=s.DictField())
    price = BasketPrice(help_text="A gain is negative.")
    created = s.ListField(child=s.CharField(), help_text="Keys by which later lines can name what it brings.")
    objection = ErrorSerializer(allow_null=True, help_text="Why it would stop the basket, as things stand.")


class BasketLeaves(Serializer):
    budget = s.FloatField()
    capacity = s.FloatField()
    glory = s.IntegerField()
    sacrifice = s.IntegerField()
    alert = s.IntegerField()


class BasketState(Serializer):
    lines = BasketItem(many=True)
    total = BasketPrice()
    left = BasketLeaves(help_text="What the Faction is expected to have afterwards, its income included.")
    finish = s.BooleanField()
    held = s.CharField(allow_null=True, help_text="Why it will not be bought until it is confirmed.")
    version = s.IntegerField()


def _item(item: Item) -> dict[str, Any]:
    return {
        "id": item.line.pk,
        "text": item.line.text,
        "commands": item.commands,
        "price": item.price,
        "created": item.created,
        "objection": item.objection and error_body(item.objection),
    }


class FactionsBasketView(CampaignView):
    faction: Faction

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.faction = own_faction(self.books, kwargs["key"])

    def answer(self, status: int = 200) -> Response:
        books = Books(Campaign.objects.get(pk=self.books.campaign.pk), self.books.caller)
        contents = contents_of(books, books.get(Faction, self.faction.pk))
        after, basket = contents.faction, contents.basket
        left = {name: getattr(after, name) for name in ("budget", "glory", "sacrifice", "alert")}
        body = {
            "lines": [_item(each) for each in contents.items],
            "total": contents.total,
            "left": left | {"capacity": capacity_left(contents.books, after)},
            "finish": bool(basket and basket.finish),
            "held": (basket and basket.held) or None,
            "version": contents.version,
        }
        return Response(plain(body), status, headers=SECRET)


class BasketView(FactionsBasketView):
    @operation("get-basket", BasketState)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """A Faction's basket, for its players and a GM."""
        return self.answer()

    @operation("change-basket", BasketState, request=BasketFields)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Choose whether buying the basket also finishes development."""
        filling.choose_finish(self.books, self.faction, **read(BasketFields, request.data))
        return self.answer()

    @operation("empty-basket", BasketState)
    def delete(self, request: Request, slug: str, key: str) -> Response:
        """Take everything out of the basket."""
        filling.remove(self.books, self.faction)
        return self.answer()


class LinesView(FactionsBasketView):
    @operation("add-to-basket", BasketState, 201, request=BasketLineFields, parameters=[IDEMPOTENCY])
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Add one line, before development opens. It is refused as its commands are expected to be."""
        commands = read(BasketLineFields, request.data)["commands"]
        filling.add(self.books, self.faction, commands, request.headers.get("Idempotency-Key", ""))
        return self.answer(201)


class LineView(FactionsBasketView):
    @operation("remove-from-basket", BasketState)
    def delete(self, request: Request, slug: str, key: str, id: int) -> Response:
        """Take one line out of the basket."""
        filling.remove(self.books, self.faction, str(id))
        return self.answer()


class ConfirmView(FactionsBasketView):
    @operation("confirm-basket", BasketState, request=ConfirmBasketFields)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Agree to the basket at its present prices. In development that buys it."""
        checkout.confirm(self.books, self.faction, **read(ConfirmBasketFields, request.data))
        return self.answer()


urlpatterns = [
    path("factions/<str:key>/basket/", BasketView.as_view(), name="api-basket"),
    path("factions/<str:key>/basket/lines/", LinesView.as_view(), name="api-basket-lines"),
    path("factions/<str:key>/basket/lines/<int:id>/", LineView.as_view(), name="api-basket-line"),
    path("factions/<str:key>/basket/confirm/", ConfirmView.as_view(), name="api-basket-confirm"),
]
