"""What a battle's public address shows. Nothing here reads a session, so every reader gets the same."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from battles.hosting import hosted
from battles.models import Panel, Photo
from battles.stories.markdown import TAGS, excerpt, story_html
from battles.stories.strips import PUBLISHED, Run, contents_of, run_of
from battles.stories.views.photos import pixels_of
from campaign.exports.outside import photo_address
from campaign.models import BattleLink
from campaign.sharing.links import as_stranger, opened_by
from campaign.sharing.reports import Report, heading_of
from factions.models import Faction
from ledger.ui.addresses import absolute, is_open_to_strangers
from playbook.refusal import Refusal
from playbook.words import tally

LONGEST_PREVIEW = 200
HEADERS = {"X-Robots-Tag": "noindex", "Cache-Control": "private, no-cache"}


def words_html(markdown: str) -> SafeString:
    """A panel of words, in which a link that a stranger could not follow is just its text."""
    import nh3

    def kept(tag: str, name: str, value: str) -> str | None:
        return value if name != "href" or is_open_to_strangers(value) else None

    options: dict[str, Any] = {"tags": set(TAGS.split()), "link_rel": "nofollow noopener noreferrer"}
    return SafeString(nh3.clean(story_html(markdown), attribute_filter=kept, **options))


def shown_panels(address: str, run: Run) -> list[dict[str, Any]]:
    """All that a stranger is told of each panel. Only the first of a story has its `heading`."""
    shown, last = [], run.continued
    for panel in run.panels:
        photo = panel.photo and {
            "url": photo_address(address, panel.photo.pk),
            "thumbnail_url": photo_address(address, panel.photo.pk, small=True),
            "width": panel.photo.width,
            "height": panel.photo.height,
        }
        shown.append(
            {
                "heading": heading_of(panel.story) if panel.story_id != last else "",
                "text": panel.text,
                "html": "" if photo else words_html(panel.text),
                "photo": photo,
            }
        )
        last = panel.story_id
    return shown


def sides_of(report: Report) -> list[dict[str, Any]]:
    return [
        {"faction": party.faction, "side": party.side, "force": tally(party.fighters) if party.units else ""}
        for party in report.parties
    ]


def _photos(link: BattleLink) -> QuerySet[Photo]:
    """Those in the battle's report."""
    panels = Panel.objects.filter(PUBLISHED, story__battle=link.battle_id)
    return Photo.objects.filter(approved=True, panel__in=panels)


@require_safe
@vary_on_headers("HX-Request")
def public_battle(request: HttpRequest, key: str) -> HttpResponse:
    start, in_place = request.GET.get("from", ""), "HX-Request" in request.headers
    try:
        link = opened_by(key)
    except Refusal as refusal:
        return _reload() if in_place else _page(request, "sharing/gone.html", {"why": refusal.message}, 404)
    books, battle = as_stranger(link)
    try:
        run = run_of(books, battle, start)
    except Refusal:  # that part has been removed, but a forum's link to it should still lead somewhere
        return _reload() if in_place else redirect(link.path)
    report, state = Report(books, battle), hosted(books, battle)
    context = {
        "path": link.path,
        "report": report,
        "battle": battle,
        "panels": shown_panels(link.path, run),
        "onward": run.onward,
        "next_turn": state.turn if state else 0,
    }
    if in_place:
        return _page(request, "sharing/run.html", context)
    stories = list(contents_of(battle))
    for story in (each for each in stories if each.faction_id):
        story.faction = books.get(Faction, story.faction_id or 0)
    parts = ((story.pk, heading_of(story)) for story in stories if stories[1:2])
    context |= {
        "campaign": books.campaign,
        "sides": sides_of(report),
        "midway": bool(start),
        "parts": format_html_join("", '<a class="button button-small" href="?from={}">{}</a>', parts),
        "preview": _preview(request, link, report, run),
    }
    return _page(request, "sharing/public.html", context)


def _preview(request: HttpRequest, link: BattleLink, report: Report, run: Run) -> dict[str, Any]:
    """What a forum or a chat shows of a link to this page. It does not give the ending away."""
    midway = run.panels and "from" in request.GET
    photo = (
        next((each.photo for each in run.panels if each.photo), None) or _photos(link).order_by("pk").first()
    )
    picture = photo_address(link.path, photo.pk) if photo else static("glorybrick/icon-512.png")
    return {
        "title": report.battle.title + (f" · {heading_of(run.panels[0].story)}" if midway else ""),
        "text": f"{report.billing}. {excerpt(run.panels, LONGEST_PREVIEW)}".strip(),
        "url": absolute(request, request.get_full_path() if midway else link.path),
        "image": absolute(request, picture),
        "photo": photo,
    }


def _page(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    answer = render(request, template, context, status=status)
    for name, value in HEADERS.items():
        answer[name] = value
    return answer


def _reload() -> HttpResponse:
    return HttpResponse(status=204, headers={"HX-Refresh": "true", **HEADERS})


@require_safe
def public_photo(request: HttpRequest, key: str, number: int, size: str) -> HttpResponse:
    try:
        photo = _photos(opened_by(key)).filter(pk=number).first()
    except Refusal:
        photo = None
    if photo is None:
        return HttpResponseNotFound("There is no such picture.", content_type="text/plain", headers=HEADERS)
    answer = pixels_of(request, photo, size)
    answer["X-Robots-Tag"] = HEADERS["X-Robots-Tag"]
    return answer
