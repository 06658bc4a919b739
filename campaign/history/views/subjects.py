"""The history pages of a Battlefield and of a round, without what was undone."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.models import Battle, BattlePhase
from campaign.core.standings import after_rulings
from campaign.history.views.charts import standings_table
from campaign.models import RoundStanding
from factions.models import Battlefield
from factions.selectors import factions
from ledger.books import Books
from ledger.history import REVERSALS, moves_of, standing
from ledger.models import Mention, Phase
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.pagination import paginate
from playbook.refusal import Refusal


def changes_of_owner(books: Books, place: Battlefield) -> QuerySet[Mention]:
    return moves_of(books.campaign, "battlefield", place.key, "owner").exclude(entry__type__in=REVERSALS)


@campaign_page
@require_safe
def owners(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    place, campaign = row_or_404(books, Battlefield, key), books.campaign
    changes, pager = paginate(request, changes_of_owner(books, place), "revision", standing(campaign))
    keyed = {each.key: each for each in factions(books)}
    reigns = [{"owner": keyed.get(each.after or ""), "entry": each.entry} for each in changes]
    context = {**pager, "tab": "battlefields", "place": place, "reigns": reigns}
    return page(request, books, "history/owners.html", context)


@campaign_page
@require_safe
def battles_at(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    place = row_or_404(books, Battlefield, key)
    fought = Battle.objects.filter(battlefield=place).exclude(phase=BattlePhase.CALLED_OFF)
    battles, pager = paginate(request, fought, "number")
    context = {**pager, "tab": "battlefields", "place": place, "battles": books.adopt(battles)}
    return page(request, books, "history/battles.html", context)


@campaign_page
@require_safe
def round_standings(request: HttpRequest, books: Books, round: int) -> HttpResponse:
    campaign = books.campaign
    last = campaign.round - (campaign.phase != Phase.ENDED)
    stored = books.find(RoundStanding, round=round) if round <= last else []
    if not stored:
        raise Refusal("not-found", "A round has standings only once it was played out on this site.")
    context = {
        "tab": "history",
        "standing": stored[0],
        **standings_table(books, after_rulings(books, stored[0]).factions),
        "later": later if (later := campaign.round_after(round)) <= last else None,
        "earlier": campaign.round_before(round),
    }
    return page(request, books, "history/standings.html", context)
