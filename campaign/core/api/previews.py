"""What the pages show before a button is pressed, in the API. Nothing here is stored."""

from django.urls import path
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles.models import Party
from battles.previews import preview_result
from battles.selectors import battle_keyed
from campaign.core.api.serializers import BattlefieldState, FactionState, Serializer
from campaign.core.api.tables import BattleResult, BattleTable, result_state, table_state
from factions.models import Battlefield, Faction
from factions.state import battlefield_state, faction_state
from ledger.api.views import CampaignView, operation
from ledger.batch import BatchFields
from ledger.commands import COMMANDS
from ledger.fields import read
from ledger.gateway import rehearse
from ledger.snapshots import plain
from ledger.undo_preview import preview_undo
from ledger.views.parsing import parse_number
from playbook.refusal import invalid
from playbook.words import listed

# Those that a page prices. Others would roll dice, or show secrets: closing a muster follows standing orders.
PREVIEWED = (
    *("recruit", "recruit-list", "upgrade-unit", "repair-unit", "dismiss-unit"),
    *("introduce-hero", "revive-hero"),
    *("give", "store", "release-prisoner", "cash-loot", "bear-loot", "enlist"),
    *("spotlight-battlefield", "add-production", "remobilize", "fortify", "raise-alert"),
    *("muster", "counter-muster", "claim-battlefield"),
)


class PreviewFields(BatchFields):
    pass


class Previewed(Serializer):
    summary = s.CharField()
    factions = FactionState(many=True, help_text="Those that it would change, as it would leave them.")
    battlefields = BattlefieldState(many=True)
    tables = BattleTable(many=True, help_text="Of the battles for which it musters.")


class UndoneThing(Serializer):
    name = s.CharField()
    change = s.CharField()


class UndoTopic(Serializer):
    title = s.CharField()
    lines = UndoneThing(many=True)
    unlisted = s.IntegerField()


class UndoPreview(Serializer):
    changes = UndoTopic(many=True)


class PreviewView(CampaignView):
    @operation("preview-commands", Previewed, request=PreviewFields)
    def post(self, request: Request, slug: str) -> Response:
        """What purchases, a muster or a Battlefield's fate would do, or their refusal. It takes a batch's fields."""
        COMMANDS["batch"].check_role(self.books)
        for step, each in enumerate(read(PreviewFields, request.data)["commands"]):
            if not isinstance(each, dict) or each.get("type") not in PREVIEWED:
                raise invalid(f"Only these can be previewed: {listed(PREVIEWED)}.", f"commands.{step}")
        trial = rehearse(self.books, "batch", request.data)
        after = trial.books
        rows = [after.row_of(change) for change in after.changes()]
        battles = dict.fromkeys(row.battle for row in rows if isinstance(row, Party))
        shown = {
            "summary": trial.summary,
            "factions": [faction_state(after, row) for row in rows if isinstance(row, Faction)],
            "battlefields": [battlefield_state(row) for row in rows if isinstance(row, Battlefield)],
            "tables": [table_state(after, battle) for battle in battles],
        }
        return Response(plain(shown))


class ResultPreviewView(CampaignView):
    @operation(
        "preview-result", BattleResult, request=type("PreviewResult", (COMMANDS["report-result"].fields,), {})
    )
    def post(self, request: Request, slug: str, key: str) -> Response:
        """What a `report-result` with these fields would do once it was confirmed, or its refusal."""
        battle = battle_keyed(self.books, key)
        COMMANDS["report-result"].read(self.books, request.data)
        return Response(plain(result_state(preview_result(self.books, battle, dict(request.data)))))


class UndoPreviewView(CampaignView):
    @operation(
        "preview-undo",
        UndoPreview,
        parameters=[OpenApiParameter("to", int, description="GM: the revision to go back to.")],
    )
    def get(self, request: Request, slug: str) -> Response:
        """What `undo` would change, or its refusal."""
        asked = {"to": parse_number(to, "to")} if (to := request.query_params.get("to")) else {}
        topics = preview_undo(self.books, COMMANDS["undo"].read(self.books, asked).get("to"))
        changes = [
            vars(topic) | {"lines": [{"name": name, "change": change} for name, change in topic.lines]}
            for topic in topics
        ]
        return Response({"changes": changes})


urlpatterns = [
    path("preview/", PreviewView.as_view(), name="api-preview"),
    path("preview/undo/", UndoPreviewView.as_view(), name="api-preview-undo"),
    path("battles/<str:key>/preview/", ResultPreviewView.as_view(), name="api-preview-result"),
]
