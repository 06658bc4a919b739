"""Host a battle, its sides' links, and going on from it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from battles.models import Battle
from campaign.models import Invite
from campaign.one_battle import going_on
from campaign.one_battle.armies import MOST_SIDES
from campaign.one_battle.forms import ArmyBox, mark_of, side_boxes, wanted_battle
from campaign.one_battle.sides import check_one_battle, new_link, sides_of
from campaign.one_battle.staging import fit_to_fight
from campaign.one_battle.starting import host_battle, read_armies
from factions.selectors import player_factions
from ledger.accounts import user_of
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import read
from ledger.models import Campaign
from ledger.ui.addresses import public_site
from ledger.views.once import create_once
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal
from playbook.words import tally


@login_required
def host_a_battle(request: HttpRequest) -> HttpResponse:
    posted, user, refusal = request.POST, user_of(request), None
    boxes = side_boxes(posted)
    is_checked = request.method == "POST" and "add" not in posted
    if is_checked:
        try:
            wanted = wanted_battle(posted, boxes)
            armies = read_armies(wanted["sides"])
            if posted.get("start") == mark_of(boxes):
                mine = Campaign.objects.filter(members__user=user)
                campaign = create_once(request, mine, lambda: host_battle(user, wanted, armies))
                return redirect("sides", campaign.slug)
        except Refusal as refused:
            refusal = refused
    context = {
        "typed": posted if request.method == "POST" else {"sealed": "on"},
        "boxes": boxes,
        "may_add": len(boxes) < MOST_SIDES,
        "mark": mark_of(boxes) if is_checked and not refusal else "",
        "changed": "start" in posted and not refusal,
        "refusal": refusal,
    }
    return render(request, "one_battle/new.html", context, status=refusal.status if refusal else 200)


@never_cache
@campaign_page
def sides(request: HttpRequest, books: Books) -> HttpResponse:
    shown, attempt = sides_of(books), Attempt()
    if request.method == "POST":
        with attempt:
            side = request.POST.get("side", "")
            made = create_once(request, Invite.objects.all(), lambda: new_link(books, side))
            messages.success(request, f"There is a new link for {made.label}. The old one no longer works.")
            return redirect(request.path)
    context = {"sides": shown, "battle": going_on.latest_battle(books), "on_internet": public_site(request)}
    return page(request, books, "one_battle/sides.html", context, attempt)


@campaign_page
def go_on(request: HttpRequest, books: Books) -> HttpResponse:
    require_gm(books, "say how to go on")
    posted, attempt = request.POST, Attempt()
    if "whole" not in posted or books.campaign.archived:  # "Make it a campaign" may be sent twice
        check_one_battle(books)
    boxes = [
        ArmyBox(each.name, posted.get(f"army.{each.key}", ""), each.key, tally(fit_to_fight(books, each)))
        for each in player_factions(books)
    ]
    for box in boxes:
        box.read()
    with attempt:
        if "whole" in posted:
            going_on.make_whole(books)
            messages.success(request, "It is a whole campaign now. The GM’s desk is under More.")
            return redirect(books.campaign)
        if request.method == "POST":
            given = {"restore": "restore" in posted, "reinforcements": {box.key: box.text for box in boxes}}
            named = {"place": place} if (place := posted.get("place", "").strip()) else {}
            wanted = read(going_on.NextBattleFields, given | named)
            more = going_on.read_reinforcements(books, wanted["reinforcements"])
            if posted.get("start") == mark_of(boxes):
                battle = create_once(
                    request, Battle.objects.all(), lambda: going_on.next_battle(books, wanted, more)
                )
                messages.success(request, f"The sides met again at {battle.place}, and turn 1 is open.")
                return redirect("battle", books.campaign.slug, battle.key)
    battle = going_on.latest_battle(books)
    context = {
        "battle": battle,
        "over": going_on.is_over(books),
        "typed": posted if request.method == "POST" else {"place": battle.place, "restore": "on"},
        "boxes": boxes,
        "mark": mark_of(boxes),
    }
    return page(request, books, "one_battle/next.html", context, attempt)
