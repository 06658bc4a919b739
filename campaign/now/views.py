"""Now, the campaign's own page: my move, the map, the latest news and the ladder."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from battles.selectors import open_battles, this_round
from campaign.core.ranking import goal_told, verdict
from campaign.core.standings import by_rank, goal_reached, next_for_the_offensive
from campaign.deals.reading import awaiting_the_caller
from campaign.maps.glance import glance
from campaign.now.featured import featured_post
from campaign.now.ladder import ladder
from campaign.now.moves import errands, forceable, left_to_the_gm
from campaign.now.news import latest_news, recent_battles
from factions.seating import my_factions, seats
from ledger.books import Books
from ledger.models import Phase
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import submit


@campaign_page
def now(request: HttpRequest, books: Books) -> HttpResponse:
    if books.campaign.one_battle and (fought := this_round(books)):
        return redirect("battle", books.campaign.slug, fought[-1].key)
    attempt = submit(
        request, books, "pass-offensive", "finish-development", "close-development", "close-muster"
    )
    if attempt.done:
        return redirect(request.path)
    campaign = books.campaign
    recent = recent_battles(books)
    mine, theirs = errands(books)
    standings, figures = by_rank(books)
    playing = not campaign.archived and campaign.phase != Phase.ENDED
    last = playing and bool(goal_reached(books))
    news = latest_news(books, recent)
    context = {
        "mine": mine,
        "theirs": theirs,
        "played": [each for each in my_factions(books) if playing and each.pk in seats(books)],
        "offers": awaiting_the_caller(books),
        "forceable": forceable(books),
        "left_to_the_gm": left_to_the_gm(books),
        "map": glance(books),
        "battles": open_battles(books),
        "news": news,
        "featured": featured_post(books, news) if campaign.front_page else None,
        "ladder": ladder(books, standings, figures),
        "verdict": verdict(figures, campaign) if campaign.phase == Phase.ENDED else "",
        "goal": goal_told(campaign) if playing else "",
        "last": last,
        "next_up": next_for_the_offensive(books) if playing and not last else [],
        "may_undo": books.caller.is_gm and not campaign.archived and campaign.revision > campaign.undo_floor,
    }
    return page(request, books, "now/now.html", context, attempt)
