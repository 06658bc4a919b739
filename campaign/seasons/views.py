"""The desk's pages about the campaign as a whole: its names, its archiving, and the next season."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.gm.views.base import desk_page
from campaign.seasons.api import ArchiveFields, RenameFields
from campaign.seasons.founding import STARTS, SeasonFields, check_start, new_season
from factions.models import Battlefield
from factions.selectors import factions
from ledger import archiving
from ledger.books import Books
from ledger.models import Campaign
from ledger.views.forms import command_form
from ledger.views.merging import merging
from ledger.views.pages import gm_page
from ledger.views.parsing import read_form
from ledger.views.submitting import Attempt
from playbook.names import by_name
from playbook.refusal import objection


@gm_page
@merging
def names(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = Attempt()
    if request.method == "POST":
        attempt = Attempt("rename", request.POST)
        with attempt:
            name = read_form(RenameFields, request.POST)["name"]
            archiving.rename(books, name)
            messages.success(request, f"The campaign is now called {name}.")
            return redirect(request.path)
    context = {
        "form": command_form(
            attempt,
            "rename",
            RenameFields,
            ["name"],
            initial={"name": books.campaign.name},
            hints={"name": "Its address stays the same, so every link still works."},
        ),
        "factions": factions(books),
        "battlefields": by_name(books.find(Battlefield)),
    }
    return desk_page(request, books, "seasons/names.html", context, attempt)


@gm_page
def archive(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = Attempt()
    if request.method == "POST":
        attempt = Attempt("archive", request.POST)
        with attempt:
            archived = read_form(ArchiveFields, request.POST)["archived"]
            archiving.set_archived(books, archived)
            messages.success(request, f"{books.campaign} is {'archived' if archived else 'back in play'}.")
            return redirect(books.campaign)
    return desk_page(request, books, "seasons/archive.html", {}, attempt)


@gm_page
def season(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = Attempt()
    if request.method == "POST":
        attempt = Attempt("season", request.POST)
        with attempt:
            given = read_form(SeasonFields, request.POST)
            nonce = request.POST.get("nonce", "")
            once = nonce and ascii((nonce, given["name"], given["start"], given["archive"]))
            begun = new_season(books, **given, once=once)
            messages.success(request, f"{begun} is ready to be set up.")
            return redirect("setup", begun.slug)
    obstacles = {start: objection(check_start, books, start) for start in STARTS}
    open_starts = [start for start in STARTS if not obstacles[start]]
    context = {
        "form": command_form(
            attempt,
            "season",
            SeasonFields,
            ["name", "archive"],
            initial={"name": next_name(books.campaign)},
            labels={"name": "The new season’s name", "archive": f"Archive {books.campaign}"},
        ),
        "obstacles": obstacles,
        "chosen": attempt.posted.get("start") or next(iter(open_starts), ""),
    }
    return desk_page(request, books, "seasons/season.html", context, attempt)


def next_name(campaign: Campaign) -> str:
    stem, found, number = campaign.name.rpartition(", season ")
    if found and number.isdecimal():
        ending = f", season {int(number) + 1}"
    else:
        stem, ending = campaign.name, ", season 2"
    return stem[: max(80 - len(ending), 0)] + ending
