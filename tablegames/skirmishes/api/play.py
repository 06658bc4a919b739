"""Playing a skirmish: the table, what can be done and its odds, moves, undo and the log."""

from typing import Any

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api.commands import IDEMPOTENCY
from ledger.api.views import PagedView, operation
from ledger.fields import Fields, read
from playbook.skirmish import play
from playbook.skirmish.dice import throws_of
from tablegames.ask_schemas import schema_of
from tablegames.games import game_named
from tablegames.skirmishes import gateway
from tablegames.skirmishes.api import play_serializers as schemas
from tablegames.skirmishes.player_names import PlayerNames
from tablegames.skirmishes.seats import admit


class AtTable(PagedView):
    """A route of one skirmish, which only those at it can tell from no route at all."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.skirmish, self.place = admit(request.user, kwargs["id"])
        self.game = game_named(self.skirmish.game)

    def body(self, fields: type[Fields]) -> dict[str, Any]:
        return read(fields, self.request.data if self.request.stream else {})


class TableView(AtTable):
    @operation("get-skirmish-table", schemas.SkirmishTable)
    def get(self, request: Request, id: int) -> Response:
        """The table as it stands."""
        game, table = self.game, gateway.laid_table(self.skirmish)
        if self.skirmish.battle_id is None:  # in a campaign, Factions control the pieces
            seated = self.skirmish.players.values_list("user__username", flat=True)
            names = PlayerNames(seated, self.place.user)
            for piece in table.pieces:
                piece.controller = names.shown(piece.controller)
        pieces = [
            vars(piece)
            | {
                "hp_left": piece.hp_left,
                "status": [] if piece.fallen else game.status(table, piece),
                "spent": not piece.fallen and game.spent(table, piece),
            }
            for piece in table.pieces
        ]
        shown = vars(table) | {
            "revision": self.skirmish.revision,
            "owed": next(iter(table.owed), None),
            "pieces": pieces,
            "notes": game.notes(table),
            "your_sides": sorted(self.place.sides),
        }
        return Response(schemas.SkirmishTable(shown).data)


class OffersView(AtTable):
    @operation("get-skirmish-offers", schemas.SkirmishOffers, parameters=[schemas.SkirmishActor])
    def get(self, request: Request, id: int) -> Response:
        """The actions that a piece has, or else a side. A move may still be refused."""
        actor = read(schemas.SkirmishActor, request.query_params.dict())
        offers = [
            {"action": each.key, "name": each.label, "rule": each.rule, "answers": schema_of(each.asks(move))}
            for each, move in play.offers(self.game, gateway.laid_table(self.skirmish), **actor)
        ]
        return Response({"offers": offers})


class MoveOddsView(AtTable):
    @operation("get-skirmish-move-odds", schemas.SkirmishMoveOdds, request=schemas.SkirmishOrder)
    def post(self, request: Request, id: int) -> Response:
        """T3: the exact odds of a move, and the dice that it takes. Nothing changes."""
        order = play.Order(**self.body(schemas.SkirmishOrder))
        move, deed = play.prepare(self.game, *gateway.authorised(self.skirmish, self.place, order))
        throws = [
            {"name": each.name, "label": each.label, "least": each.faces[0], "most": each.faces[-1]}
            for each in throws_of(deed.checks)
        ]
        checks = [{"name": each.name, "label": each.label, "outcomes": each.odds()} for each in deed.checks]
        shown = {"working": deed.working, "throws": throws, "checks": checks, "overruled": move.overruled}
        return Response(schemas.SkirmishMoveOdds(shown).data)


class MovesView(AtTable):
    @operation(
        "make-skirmish-move", schemas.SkirmishLogLine, request=schemas.SkirmishMove, parameters=[IDEMPOTENCY]
    )
    def post(self, request: Request, id: int) -> Response:
        """Make a move, for one of the caller's sides."""
        given, key = self.body(schemas.SkirmishMove), request.headers.get("Idempotency-Key", "")
        seen = given.pop("expected_revision", None)
        line = gateway.act(id, self.place.user, play.Order(**given), seen, key)
        return Response(schemas.SkirmishLogLine(line).data)


class UndoView(AtTable):
    @operation(
        "undo-skirmish-move",
        schemas.SkirmishLogLine,
        request=schemas.SkirmishRevision,
        parameters=[IDEMPOTENCY],
    )
    def post(self, request: Request, id: int) -> Response:
        """Take back the last move that still stands. Any player may."""
        seen = self.body(schemas.SkirmishRevision).get("expected_revision")
        line = gateway.undo(id, self.place.user, seen, request.headers.get("Idempotency-Key", ""))
        return Response(schemas.SkirmishLogLine(line).data)


class LogView(AtTable):
    newest_by = "revision"

    @operation("list-skirmish-log", schemas.SkirmishLogLine(many=True))
    def get(self, request: Request, id: int) -> Response:
        """Every move and every undo, newest first."""
        return self.paged(self.skirmish.log.select_related("user").defer("before"), schemas.SkirmishLogLine)


urlpatterns = [
    path(f"skirmishes/<int:id>/{name}/", view.as_view(), name=f"api-skirmish-{name}")
    for name, view in {
        "table": TableView,
        "offers": OffersView,
        "odds": MoveOddsView,
        "moves": MovesView,
        "undo": UndoView,
        "log": LogView,
    }.items()
]
