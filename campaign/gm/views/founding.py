"""The page that founds a Faction."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.core.heraldry import heraldry
from campaign.gm.views.base import desk_page, not_now
from factions.commands.founding import FIGURES, FoundFactionFields
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Phase
from ledger.views.forms import command_form
from ledger.views.pages import campaign_page
from ledger.views.submitting import submit


@campaign_page
def found(request: HttpRequest, books: Books) -> HttpResponse:
    command, is_gm = COMMANDS["found-faction"], books.caller.is_gm
    command.check_role(books)
    attempt = submit(request, books, "found-faction")
    if attempt.entry:
        if is_gm and books.campaign.phase == Phase.SETUP:
            return redirect("setup", books.campaign.slug)
        # S3: a latecomer has only this phase in which to raise its Army.
        return redirect("develop", books.campaign.slug, attempt.entry.created[0])
    command.check_caller(books, {})
    settings = books.settings
    form = command_form(
        attempt,
        "found-faction",
        FoundFactionFields,
        ["name", "headquarters", "npc", *FIGURES],
        initial={
            "budget": settings.start_budget,
            "alert": settings.start_alert,
            "production": settings.start_production,
            "fortification": settings.start_fortification,
        },
        labels={
            "name": "The Faction’s name",
            "headquarters": "The name of its Headquarters",
            "npc": "A non-player Faction",
            "budget": "Budget, in Ü",
            "production": "HQ’s Production",
            "fortification": "HQ’s Fortification",
        },
        hints={
            "headquarters": "Its first Battlefield: a castle, a lair, a moon base.",
            "npc": "Monsters that you play. They draw no income, and are not ranked.",
        },
    )
    context = {
        "tab": "settings" if is_gm else "factions",
        "form": form,
        "figures": [form[name] for name in FIGURES],
        "settings": settings,
        "heraldry": heraldry(books, None, attempt.posted),
        "obstacle": not_now(books, "found-faction"),
    }
    return desk_page(request, books, "gm/found.html", context, attempt)
