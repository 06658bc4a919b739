"""How a Faction's Budget, bricks and Alert came to be what they are."""

from dataclasses import dataclass
from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from factions.models import Faction
from ledger.books import Books
from ledger.history import LogLine, marked, moves_of
from ledger.models import Mention
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.pagination import paginate
from playbook.refusal import Refusal

# The rule by which each kind of entry moves a figure. An undo has none, and a batch may have several.
RULES = {
    "found-faction": "S1",
    "retire-faction": "S5",
    "ruling": "S7",
    "reopen-muster": "O6",
    "close-muster": "M4",
    "introduce-hero": "H1",
    "revive-hero": "H1",
    "settle-result": "P5",
    "cash-loot": "P9",
    "claim-battlefield": "P11",
    "open-development": "V1",
    "recruit": "V2",
    "recruit-list": "V2",
    "upgrade-unit": "V2",
    "repair-unit": "V2",
    "spotlight-battlefield": "V3",
    "add-production": "V3",
    "remobilize": "V3",
    "fortify": "V4",
    "raise-alert": "V5",
    "dismiss-unit": "V6",
}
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
    rules = [RULES[kind]] if kind in RULES else []
    return Move(
        line, after - before, after, SETTLING.get(figure, rules) if kind == "settle-result" else rules
    )


@campaign_page
@require_safe
def statement(request: HttpRequest, books: Books, key: str, figure: str) -> HttpResponse:
    """As at a bank, an undone entry stays, and the undo is a line of its own."""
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
