"""Serving a photo to those who may see it, and the GM's page for approving photos."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from battles.models import Battle, Photo, Story
from battles.selectors import battle_keyed
from battles.stories import photo_editing
from battles.stories.approving import Waiting, approve_all
from battles.stories.photos import photos_and_pictures
from battles.stories.picture_slots import LINKS
from battles.stories.private_photos import private_photo
from battles.stories.unattached import kept_photos
from battles.stories.writing import may_write, writing
from ledger.books import Books
from ledger.commands import require_gm
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal, invalid
from playbook.words import counted

PER_PAGE = 48


def jpeg(request: HttpRequest, books: Books, number: int, size: str) -> HttpResponse:
    """A photo as an HTTP response, if the caller may see it."""
    photo = kept_photos(books).filter(pk=number).first() or private_photo(books, number)
    return pixels_of(request, photo or photo_editing.photo_numbered(books, number), size)


def pixels_of(request: HttpRequest, photo: Photo, size: str) -> HttpResponse:
    """A browser may keep it, but asks each time, so a withdrawn approval holds at once."""
    tag = f'"{photo.pk}-{photo.added_at.timestamp()}"'
    answer = get_conditional_response(request, etag=tag)
    if answer is None:
        answer = HttpResponse(bytes(getattr(photo, size)), content_type="image/jpeg")
    answer["ETag"], answer["Cache-Control"] = tag, "private, no-cache"
    answer["X-Content-Type-Options"] = "nosniff"
    return answer


@campaign_page
@require_safe
def photo(request: HttpRequest, books: Books, number: int, size: str) -> HttpResponse:
    return jpeg(request, books, number, size)


@campaign_page
def approvals(request: HttpRequest, books: Books) -> HttpResponse:
    require_gm(books, "approve photos")
    players_only, attempt = request.GET.get("list") == "players-only", Attempt()
    # Only those that were shown, and never one that came in since.
    ticked = [int(each) for each in request.POST.getlist("photo") if _is_an_id(each)]
    listed = photos_and_pictures(books).filter(approved=False, players_only=players_only)
    waiting, story = (None, None) if players_only else _narrowed(books, request.GET)
    if waiting:
        listed = waiting.photos.order_by("pk")
    if request.method == "POST":
        with attempt:
            if waiting and "all" in request.POST:
                said = _shown(approve_all(books, waiting.battle, waiting.story_id, request.POST["all"]))
            else:
                said = _judge(books, listed, ticked[:PER_PAGE], request.POST)
            messages.success(request, said)
            return redirect(request.get_full_path())
    subjects = ("battle", "battlefield", "panel", *(f"picture__{link}" for link in LINKS))
    shown = Paginator(listed.select_related(*subjects), PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "tab": "battles",
        "page": shown,
        "players_only": players_only,
        "ticked": ticked,
        "waiting": waiting,
        "story": story,
        "battles": [] if waiting or players_only else _by_battle(books, listed),
        "may_write": may_write(books),
    }
    return page(request, books, "stories/approvals.html", context, attempt)


def _is_an_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 18


def _narrowed(books: Books, asked: QueryDict) -> tuple[Waiting | None, Story | None]:
    """What waits in one battle, or in one of its stories, if the address names that."""
    if not (key := asked.get("battle")):
        return None, None
    battle, number = battle_keyed(books, key), asked.get("story", "")
    if not number:
        return Waiting(battle), None
    if _is_an_id(number) and (story := Story.objects.filter(battle=battle.pk, pk=int(number)).first()):
        return Waiting(battle, story.pk), story
    raise Refusal("not-found", "There is no such story in this battle; it may have been removed.")


def _by_battle(books: Books, listed: QuerySet[Photo]) -> list[tuple[Battle, int]]:
    """The latest battles that have photos waiting, each with how many."""
    of_battles = listed.exclude(battle=None)
    counts = dict(of_battles.order_by("-battle_id").values_list("battle").annotate(Count("pk"))[:PER_PAGE])
    battles = books.by_id(Battle, counts)
    return [(battles[pk], count) for pk, count in counts.items()]


def _judge(books: Books, listed: QuerySet[Photo], ticked: list[int], posted: QueryDict) -> str:
    if not ticked:
        raise invalid("Tick at least one photo first.", "photo")
    with writing(books) as held:
        if "withhold" in posted:
            return _withhold(held, photos_and_pictures(held).filter(pk__in=ticked))
        return _show(held, listed.filter(pk__in=ticked), posted)


def _withhold(books: Books, photos: QuerySet[Photo]) -> str:
    for each in photos:
        photo_editing.approve(books, each, False)
    return f"Kept {counted(len(photos), 'photo')} for players only."


def _show(books: Books, photos: QuerySet[Photo], posted: QueryDict) -> str:
    for each in photos:
        if posted.get(f"was.{each.pk}", each.caption).split() != each.caption.split():
            message = f"A caption became “{each.caption}” while you were looking. Check it, and send again."
            raise Refusal("stale", message)
        photo_editing.approve(books, each, True)
    return _shown(len(photos))


def _shown(count: int) -> str:
    return f"Spectators can now see {counted(count, 'more photo')}."
