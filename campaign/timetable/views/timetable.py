"""The timetable: what is due, when the club meets, and the calendar feed of both."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.models.timetable import CalendarLink, Stage
from campaign.timetable import feed, nights, setting
from campaign.timetable.answers import answer_night, answers_to
from campaign.timetable.clocks import deadline_of, present, running
from campaign.timetable.fields import AnswerFields, ExtendFields, NewNightsFields, NightFields, PauseFields
from campaign.timetable.waits import OUTCOMES
from ledger.books import Books
from ledger.fields import Fields, fields_of
from ledger.ui.addresses import absolute
from ledger.views.forms import command_form
from ledger.views.merging import merging
from ledger.views.pages import campaign_page, gm_page, page
from ledger.views.parsing import parse_form
from ledger.views.submitting import Attempt, no_such_action
from playbook.deadlines import length, spoken
from playbook.refusal import Refusal, invalid

EXTENSIONS = ((1, "1 hour"), (6, "6 hours"), (24, "1 day"), (72, "3 days"), (168, "1 week"))


def act(request: HttpRequest, **actions: Callable[[QueryDict], str]) -> Attempt | None:
    """Do the posted action and flash its sentence. None if it was done; else what to draw the page with."""
    if request.method != "POST":
        return Attempt()
    name = request.POST.get("action", "")
    attempt = Attempt(name, request.POST)
    with attempt:
        if name not in actions:
            raise no_such_action()
        messages.success(request, actions[name](request.POST))
    return attempt if attempt.refusal else None


@campaign_page
def timetable(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = act(
        request,
        pause=lambda posted: setting.pause(books, parse_form(PauseFields, posted)),
        extend=lambda posted: setting.extend(books, _clock_meant(posted), parse_form(ExtendFields, posted)),
        night=lambda posted: nights.add_nights(books, parse_form(NewNightsFields, posted)),
        renew=lambda _: feed.renew_link(books),
        revoke=lambda _: feed.revoke_link(books),
    )
    if attempt is None:
        return redirect(request.path)
    campaign, secret = books.campaign, feed.secret_of(books)
    address = secret and absolute(request, reverse("calendar", args=[secret]))
    timed = [stage for stage in Stage if stage in campaign.deadlines]
    context = {
        **_ahead(books),
        "cited": [OUTCOMES[stage][1] for stage in timed],
        "rules": [(stage.label, deadline_of(campaign, stage), OUTCOMES[stage][0]) for stage in timed],
        "may_change": books.caller.is_gm and not campaign.archived,
        "extensions": EXTENSIONS,
        "form": _night_form(attempt, NewNightsFields, {}),
        "address": address,
        "subscription": address and f"webcal:{address.partition(':')[2]}",
    }
    return page(request, books, "timetable/timetable.html", context, attempt)


@gm_page
@require_POST
def resume(request: HttpRequest, books: Books) -> HttpResponse:
    try:
        messages.success(request, setting.resume_play(books, request.POST.get("held", "").split()))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(books.campaign)


@never_cache
@campaign_page
def coming_up(request: HttpRequest, books: Books) -> HttpResponse:
    """The lines on Now, fetched apart so that Now pays no query for them."""
    ahead = _ahead(books)
    ahead["clocks"] = [each for each in ahead["clocks"] if not each["wait"].host]  # Now gives a turn's itself
    return page(request, books, "timetable/coming_up.html", ahead)


@gm_page
@merging
def night(request: HttpRequest, books: Books, pk: int) -> HttpResponse:
    found = nights.night_numbered(books.campaign, pk)
    attempt = act(
        request,
        night=lambda posted: nights.change_night(books, pk, parse_form(NightFields, posted)),
        cancel=lambda _: nights.cancel_night(books, pk),
    )
    if attempt is None:
        return redirect("timetable", books.campaign.slug)
    zone = books.campaign.zone
    start = found.starts_at.astimezone(zone)
    form = _night_form(attempt, NightFields, {**vars(found), "date": start.date(), "time": f"{start:%H:%M}"})
    context = {"tab": "campaign", "night": found, "form": form, "zone": zone.key}
    return page(request, books, "timetable/night.html", context, attempt)


@campaign_page
def answer(request: HttpRequest, books: Books, pk: int) -> HttpResponse:
    """Where a game night's notice leads, and where its buttons post from any page."""
    night, attempt = nights.night_numbered(books.campaign, pk), Attempt()
    if request.method == "POST":
        with attempt:
            messages.success(request, answer_night(books, pk, parse_form(AnswerFields, request.POST)))
            back = request.POST.get("back", "")
            is_ours = (
                back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)
            )
            return redirect(back if is_ours else request.path)
    context = {"tab": "campaign", "answers": answers_to([night], books.caller.user)[0]}
    return page(request, books, "timetable/answer_night.html", context, attempt)


@require_safe
@never_cache
def calendar(request: HttpRequest, secret: str) -> HttpResponse:
    links = CalendarLink.objects.filter(secret=secret, member__user__is_active=True)
    if (link := links.select_related("member__campaign").first()) is None:
        raise Http404("This calendar address has been revoked, or never existed.")
    campaign = link.member.campaign
    body = feed.calendar(Books(campaign), absolute(request, reverse("timetable", args=[campaign.slug])))
    return HttpResponse(body, "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})


def _ahead(books: Books) -> dict[str, Any]:
    zone, now = books.campaign.zone, present(books.campaign)
    return {
        "tab": "campaign",
        "zone": zone.key,
        "clocks": [
            {
                "clock": clock,
                "wait": wait,
                "when": spoken(clock.due_at, zone),
                "left": length(clock.due_at - now) if clock.due_at > now else "",
            }
            for clock, wait in running(books)
        ],
        "nights": answers_to(nights.coming(books.campaign), books.caller.user),
    }


def _clock_meant(posted: QueryDict) -> int:
    text = posted.get("clock", "")
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise invalid("Say which deadline to extend.", "clock")
    return int(text)


def _night_form(attempt: Attempt, fields: type[Fields], initial: dict[str, Any]) -> Any:
    labels = {
        "place": "Place (optional)",
        "time": "Starts at",
        "hours": "Hours long",
        "weeks": "Weeks running",
    }
    form = command_form(attempt, "night", fields, fields_of(fields), initial=initial, labels=labels)
    form.fields["time"].widget.input_type = "time"
    return form
