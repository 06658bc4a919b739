"""How a Faction's Budget, bricks and Alert came to be what they are."""

from dataclasses import dataclass
from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.settlement import COUNTED_BY_HAND, FOR_THE_VICTORY, WITH_ITS_SHIPMENT
from factions.models import Faction
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.history import LogLine, marked, moves_of
from ledger.models import Mention
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.pagination import paginate
from ledger.wiring import wiring
from playbook.refusal import Refusal

# Settling moves these figures by other rules than it moves bricks.
SETTLING = {"budget": ["P7", "P8"], "alert": ["P3"]}


@dataclass(frozen=True)
class Move:
    line: LogLine
    change: Decimal
    balance: Decimal
    rules: list[str]


def _move(mention: Mention, line: LogLine, figure: str) -> Move:
    before, after = (Decimal(str(each or 0)) for each in (mention.before, mention.after))
    kind = line.entry.type
    declared = COMMANDS.get(kind) or wiring.work.get(kind)
    rules = [declared.rule] if declared and declared.rule else []
    if kind == "settle-result":
        shipment = figure == "budget" and WITH_ITS_SHIPMENT in line.entry.summary
        rules = ["O8"] if shipment else SETTLING.get(figure, rules)
        if figure == "glory" and FOR_THE_VICTORY in line.entry.summary:
            rules = [*rules, "F4"]
        if figure in ("glory", "sacrifice") and COUNTED_BY_HAND in line.entry.summary:
            rules = [*rules, "F5"]
    return Move(line, after - before, after, rules)


@campaign_page
@require_safe
def statement(request: HttpRequest, books: Books, key: str, figure: str) -> HttpResponse:
    """The statement of one of a Faction's figures.

    As at a bank, an undone entry stays, and the undo is a line of its own.
    """
    faction, campaign = row_or_404(books, Faction, key), books.campaign
    if figure not in Faction.STATEMENT_COLUMNS:
        raise Refusal("not-found", "There are statements of Budget, Glory, Sacrifice and Alert only.")
    moves = moves_of(campaign, "faction", key, figure).filter(revision__lte=campaign.revision)
    mentions, pager = paginate(request, moves, "revision")
    lines = marked(campaign, [each.entry for each in mentions])
    context = {
        **pager,
        "tab": "factions",
        "faction": faction,
        "stated": figure,
        "figures": [(each, getattr(faction, each)) for each in Faction.STATEMENT_COLUMNS],
        "unit": "Ü" if figure == "budget" else "",
        "moves": [_move(mention, line, figure) for mention, line in zip(mentions, lines, strict=True)],
        "brought_forward": mentions[-1].before or 0 if pager["older"] else None,
    }
    return page(request, books, "history/statement.html", context)
