"""The GM's page for naming a battle's host."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from battles.hosting import factions_in
from battles.selectors import battle_keyed
from campaign.turns.forum import forum_battle
from campaign.turns.hosting import HostingFields, may_be_hosted, name_host
from factions.models import Faction
from ledger.books import Books
from ledger.commands import require_gm
from ledger.models import Role
from ledger.views.forms import command_form
from ledger.views.merging import merging
from ledger.views.pages import campaign_page, page
from ledger.views.parsing import parse_form
from ledger.views.submitting import Attempt
from playbook.words import listed

LABELS = {"sealed": "Seal the orders", "together": "Everybody moves together", "hours": "Hours for orders"}
HINTS = {
    "host": "Whoever has the bricks. A spectator becomes a player, with no Faction.",
    "sealed": "Only a Faction’s players and the host can read them until the battle is done. Not even you.",
    "together": "Every Faction gives orders each turn. Otherwise they take turns.",
    "hours": "A day is 24, and a week 168. Leave it blank for no deadline.",
}


@campaign_page
@merging
def hosting(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    require_gm(books, "name a battle’s host")
    battle, attempt = battle_keyed(books, key), Attempt()
    if request.method == "POST":
        attempt = Attempt("hosting", request.POST)
        with attempt:
            named = name_host(books, key, parse_form(HostingFields, request.POST)).hosting
            messages.success(request, f"{named.host_name} is the host of {battle.mention}.")
            return redirect("battle", books.campaign.slug, key)
    forum = forum_battle(books, battle)
    members = _members(books, factions_in(books, battle))
    initial = {}
    if forum:
        initial = vars(forum.hosting) | {"host": members.get(forum.hosting.host_id, ("",))[0]}
    choices = {"host": [("", "Pick a member"), *members.values()]}
    names = ["host", "sealed", "together", "hours"]
    form = command_form(
        attempt, "hosting", HostingFields, names, initial=initial, choices=choices, labels=LABELS, hints=HINTS
    )
    may = may_be_hosted(books, battle) and not books.campaign.archived
    context = {"battle": battle, "form": form, "forum": forum, "may": may}
    return page(request, books, "turns/hosting.html", context, attempt)


def _members(books: Books, fighting: set[int]) -> dict[int | None, tuple[str, str]]:
    """Each member's choice by user's id, with those who could take sealed orders first."""
    members = books.campaign.members.filter(user__is_active=True).select_related("user")
    found = []
    for member in members.prefetch_related("seats"):
        seated = (each.faction_id for each in member.seats.all())
        plays = [books.get(Faction, pk).name for pk in seated if pk in fighting]
        name = label = member.user.get_username()
        if plays:
            label += f" (plays {listed(plays)})"
        elif member.role != Role.PLAYER:
            label += f" ({member.get_role_display()})"
        found.append((bool(plays), name.casefold(), member.user_id, (name, label)))
    return {user: choice for _, _, user, choice in sorted(found)}
