"""Moving in: paste or upload, check the grid, and store it. Until then the form alone holds it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.core.saved_rules import NewCampaignFields, chosen_settings
from campaign.core.standings import standings
from campaign.maps.glance import glance
from campaign.starting.forms import FORM, opening_forms, read_opening
from campaign.starting.grid.forms import DrawnGrid, posted_grid
from campaign.starting.grid.reading import read_grid
from campaign.starting.grid.review import Note, Review
from campaign.starting.grid.tables import Grid
from campaign.starting.grid.template import template_file
from campaign.starting.storing import StoryFields, books_to_be, open_with_club, post_story
from campaign.starting.views.ways import made_once, to_campaign
from ledger.accounts import user_of
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.fields import read
from ledger.views.pages import gm_page
from ledger.views.submitting import Attempt, entry_for, submit_command
from playbook.refusal import Refusal, invalid, objection

MOST_LISTED = 20  # of the faults, and of the warnings, above the grid


@login_required
@require_safe
def template(request: HttpRequest) -> HttpResponse:
    return template_file()


@login_required
def move_in(request: HttpRequest) -> HttpResponse:
    return MovingIn(request).answer()


@gm_page
def move_in_here(request: HttpRequest, books: Books) -> HttpResponse:
    """Into a campaign that is still empty, or is so again after an undo."""
    if request.method != "POST":
        if obstacle := objection(COMMANDS["move-in"].check_moment, books, {}):
            messages.info(request, obstacle.message)
            return to_campaign(books.campaign)
    elif entry_for(request, books):
        return to_campaign(books.campaign)
    return MovingIn(request, books).answer()


class MovingIn:
    """One request's work. Without `books`, the campaign is made with its first entry."""

    def __init__(self, request: HttpRequest, books: Books | None = None) -> None:
        self.request, self.user, self.here = request, user_of(request), books
        self.posted = request.POST.copy()
        self.attempt = Attempt(FORM, self.posted) if request.method == "POST" else Attempt()
        self.grid = Grid()
        self.unread: Refusal | None = None  # why the paste or the file was not taken

    def answer(self) -> HttpResponse:
        if self.request.method != "POST":
            return self._page("send")
        has_more = self._read()
        if self.unread and "seen" not in self.posted:
            return self._page("send")
        opening = self._opening()
        books = self.here or books_to_be(self.user, opening)
        review = Review(self.grid, books.settings)
        story = self._story(review)
        is_ready = not (has_more or self.unread or self.attempt.refusal or review.faults)
        asked = "move" in self.posted
        if asked and is_ready and self.posted.get("seen") == review.mark:
            try:
                return self._store(opening, review.fields, story)
            except Refusal as refusal:
                review.blame(refusal)
        return self._check(books, review, asked)

    def _read(self) -> bool:
        """Take the grid as it came back, and add any paste or file. Says whether there was one."""
        text, upload = self.posted.get("cells", ""), self.request.FILES.get("file")
        sent = [text.encode(errors="replace")] if text.strip() else []
        if upload:
            sent.append(upload.read())
        try:
            self.grid = posted_grid(self.posted)
            if not (sent or "seen" in self.posted or "blank" in self.posted):
                raise invalid("Paste your cells, or choose a file.", "file")
            for content in sent:
                self.grid.take(read_grid(content, self.grid.factions))
                self.posted["cells"] = ""
        except Refusal as refusal:
            self.unread = refusal
        if not self.posted.get("name", "").strip():
            self.posted["name"] = self.grid.facts.name
        return bool(sent)

    def _opening(self) -> dict[str, Any]:
        if self.here:
            return {}
        with self.attempt:
            opening = read_opening(NewCampaignFields, self.posted)
            chosen_settings(self.user, opening)  # it refuses saved rules that are not the user's
            return opening
        return {}

    def _story(self, review: Review) -> str:
        try:
            return str(read(StoryFields, {"story": self.posted.get("story", "")})["story"])
        except Refusal as refusal:
            review.faults.append(Note(refusal.message.removeprefix("Story: "), "story", "The story so far"))
            return ""

    def _store(self, opening: dict[str, Any], club: dict[str, Any], story: str) -> HttpResponse:
        if not self.here:
            answer = made_once(self.request, lambda: open_with_club(self.user, opening, club, story))
            news = "Your campaign has moved in. If it is not right, one undo empties it."
            messages.success(self.request, news)
            return answer
        with transaction.atomic():
            entry = submit_command(self.request, self.here, "move-in", club)
            post_story(self.here, story)
        return to_campaign(entry.campaign)

    def _check(self, books: Books, review: Review, asked: bool) -> HttpResponse:
        if "blank" in self.posted and not self.grid.size:
            review.faults.clear()  # nothing is wrong with a grid that has only just been asked for
            rehearsal = None
        else:
            rehearsal = review.rehearse(books)
        faults, doubts = list(review.faults), review.doubts
        if self.unread:
            faults.insert(0, Note(self.unread.message, "cells", "What you added"))
        if refusal := self.attempt.refusal:
            faults.insert(0, Note(refusal.message, "opening", "The campaign"))
        context = {
            "grid": DrawnGrid(review),
            "review": review,
            "faults": faults,
            "doubts": doubts,
            "listed": f":{MOST_LISTED}",
            "rest": f"{MOST_LISTED}:",
            "asked": asked,
            "rehearsal": rehearsal,
            "map": rehearsal and glance(rehearsal.books),
            "standings": rehearsal and standings(rehearsal.books),
        }
        return self._page("check", context, refused=asked and bool(faults))

    def _page(self, name: str, context: dict[str, Any] | None = None, refused: bool = False) -> HttpResponse:
        shared: dict[str, Any] = {"posted": self.posted, "unread": self.unread}
        if self.here:
            shared["into"] = self.here.campaign
        else:
            shared |= opening_forms(self.user, self.attempt)
            shared["form"].fields["name"].required = False  # the sheet may give it
        status = self.unread.status if self.unread else 400 if refused else 200
        return render(self.request, f"starting/{name}.html", shared | (context or {}), status=status)
