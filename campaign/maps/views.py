"""The map, its picture, and the GM's page for arranging it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from battles.selectors import open_battles
from battles.stories.pictures import Prepared, check_size, prepare
from campaign.commands.offensives import check_defender
from campaign.maps import arranging
from campaign.maps.drawing import draw, draw_map
from campaign.maps.layout import FARTHEST, ROW, STEP
from campaign.maps.scene import Place, Scene, board_of, scene_of
from factions.seating import my_factions
from factions.state import key_of
from ledger.books import Books
from ledger.commands import require_gm
from ledger.views.merging import merging, only_changes
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt, no_such_action
from playbook.names import by_name
from playbook.refusal import Refusal, objection


def round_asked(request: HttpRequest) -> int | None:
    asked = request.GET.get("round", "")
    if asked and not (asked.isdecimal() and len(asked) < 10):
        raise Refusal("not-found", "This campaign has no map of that round.")
    return int(asked) if asked else None


@campaign_page
@require_safe
def campaign_map(request: HttpRequest, books: Books) -> HttpResponse:
    scene = scene_of(books, round_asked(request))
    query = f"round={scene.round}&" if scene.past else ""
    chosen = next((place for place in scene.places if place.key == request.GET.get("place")), None)
    context = {
        "scene": scene,
        "drawing": draw(books, scene, link=lambda place: f"{request.path}?{query}place={place.key}#map-card"),
        "place": chosen,
        **(_moves(books, scene, chosen) if chosen else {}),
    }
    return page(request, books, "maps/map.html", context)


def _moves(books: Books, scene: Scene, place: Place) -> dict[str, object]:
    if scene.past:
        return {}
    for battle in open_battles(books):
        if key_of(battle.battlefield) == place.key:
            return {"battle": battle}
    if place.owner and objection(check_defender, books, place.owner, "battlefield"):
        return {}
    return {
        "attackers": [each for each in my_factions(books) if each.holds_offensive and each != place.owner]
    }


def picture_file(request: HttpRequest, books: Books) -> HttpResponse:
    round = round_asked(request)
    answer = HttpResponse(draw_map(books, round, standalone=True), content_type="image/svg+xml")
    name = f"{books.campaign.slug}-round-{books.campaign.round if round is None else round}.svg"
    answer["Content-Disposition"] = content_disposition_header(True, name) or ""
    answer["Cache-Control"] = "private, no-cache"
    return answer


def background_file(request: HttpRequest, books: Books) -> HttpResponse:
    board = board_of(books)
    if not board.digest:
        raise Refusal("not-found", "This map has no background.")
    tag = f'"{board.digest}"'
    answer = get_conditional_response(request, etag=tag)
    if answer is None:
        answer = HttpResponse(bytes(board.image), content_type="image/jpeg")
    answer["ETag"], answer["Cache-Control"] = tag, "private, no-cache"
    return answer


# The API serves the same two files.
picture_page = campaign_page(require_safe(picture_file))
background_page = campaign_page(require_safe(background_file))


@campaign_page
def arrange(request: HttpRequest, books: Books) -> HttpResponse:
    require_gm(books, "arrange the map")
    picture: Prepared | Refusal | None = None
    if sent := request.FILES.get("picture"):  # slow, so before the lock
        try:
            check_size(sent.size or 0)
            picture = prepare(sent.read())
        except Refusal as refusal:
            picture = refusal
    answer: HttpResponse = _arrange(request, books, picture=picture)
    return answer


@merging
def _arrange(request: HttpRequest, books: Books, picture: Prepared | Refusal | None) -> HttpResponse:
    attempt = Attempt(request.POST.get("do", ""), request.POST)
    if request.method == "POST":
        with attempt:
            messages.success(request, _change(request, books, attempt.form, picture))
            return redirect("map" if attempt.form == "move" else "arrange-map", books.campaign.slug)
    scene, typed = scene_of(books), request.POST
    rows = [
        (place, typed.get(f"x.{place.key}", place.at[0]), typed.get(f"y.{place.key}", place.at[1]))
        for place in by_name(scene.places, lambda place: place.name)
    ]
    context = {
        "tab": "map",
        "scene": scene,
        "drawing": draw(books, scene, link=lambda place: "#positions", spare=STEP),
        "rows": rows,
        "across": typed.get("across", scene.board.across if scene.board.digest else ""),
        "grid": {"step": STEP, "row": ROW, "farthest": FARTHEST, "nearest": arranging.NEAREST},
        "widths": (arranging.LEAST_ACROSS, arranging.MOST_ACROSS),
    }
    return page(request, books, "maps/arrange.html", context, attempt)


@transaction.atomic
def _change(request: HttpRequest, books: Books, deed: str, picture: Prepared | Refusal | None) -> str:
    """Apply the arranging form. Whichever button is pressed, all that was changed on the page is saved."""
    if deed not in ("move", "reset", "background", "remove"):
        raise no_such_action()
    changed, said = only_changes(request), []
    if deed == "reset":
        arranging.reset(books)
        said.append("The map lays itself out again.")
    elif deed == "move" or any(name.startswith(("x.", "y.")) for name in changed):
        arranging.move(books, {name: request.POST.get(name, "") for name in request.POST})
        said.append("The places are saved.")
    if deed == "remove":
        arranging.remove_background(books)
        said.append("The background is removed.")
    elif isinstance(picture, Refusal):
        raise picture
    elif deed == "background" or picture or "across" in changed:
        arranging.set_background(books, picture, request.POST.get("across", ""))
        said.append("The background is saved.")
    return " ".join(said)
