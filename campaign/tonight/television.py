"""The view for a television: the map, the tables and the ladder. It is the same whoever opens it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.core.ranking import goal_told, verdict
from campaign.core.rounds import waiting_for
from campaign.core.standings import by_rank
from campaign.maps.drawing import draw
from campaign.maps.glance import glance
from campaign.maps.scene import scene_of
from campaign.now.ladder import ladder
from campaign.now.news import recent_battles
from campaign.tonight.tables import tables_of
from factions.models import Battlefield
from ledger.books import Books
from ledger.models import Phase
from ledger.ui.polling import mark
from ledger.views.pages import campaign_page, page

MOST_NAMED_PLACES = 40  # with more, no name could be read across a room
FEWEST_TABLES = 4  # the latest results fill the column up to this


@never_cache
@campaign_page
@require_safe
def television(request: HttpRequest, books: Books) -> HttpResponse:
    campaign = books.campaign
    recent_battles(books)  # with the prisoners that headlines name
    standings, figures = by_rank(books)
    tables = tables_of(books)
    playing = [table for table in tables if not table.is_done]
    done = [table for table in reversed(tables) if table.is_done]
    is_legible = 0 < len(books.find(Battlefield)) <= MOST_NAMED_PLACES
    context = {
        "seen": mark(campaign),
        "map": draw(books, scene_of(books, with_prisoners=False)) if is_legible else glance(books),
        "tables": playing + done[: max(FEWEST_TABLES - max(len(playing), 1), 0)],
        "ladder": ladder(books, standings, figures),
        "developing": waiting_for(books) if campaign.phase == Phase.DEVELOPMENT else [],
        "verdict": verdict(figures, campaign) if campaign.phase == Phase.ENDED else "",
        "goal": goal_told(campaign) if campaign.phase != Phase.ENDED else "",
    }
    return page(request, books, "tonight/television.html", context)
