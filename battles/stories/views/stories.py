"""The pages on which a battle's story is written, and its photos or a Battlefield's are kept."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from battles.models import Battle, Story
from battles.selectors import battle_keyed
from battles.stories import photo_editing, writing
from battles.stories.pictures import MAX_MEGABYTES, Prepared
from factions.models import Battlefield
from ledger.books import Books
from ledger.fields import LONGEST_TEXT
from ledger.views.merging import as_sent, merging, only_changes
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal, invalid


@campaign_page
def story(request: HttpRequest, books: Books, key: str, number: int | None = None) -> HttpResponse:
    """The caller's own story, or the one with that number."""
    battle = battle_keyed(books, key)
    told = _story(books, battle, number)
    if told and not writing.may_edit(books, told.author_id):
        raise Refusal("forbidden", "Only its author or a GM can change a story.")
    if number is not None and told is None and request.method != "POST":
        raise Refusal("not-found", "There is no such story; it may have been removed.")
    return _edit(request, books, battle, reverse("battle", args=[books.campaign.slug, key]), number)


@campaign_page
def layout(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    place = row_or_404(books, Battlefield, key)
    return _edit(request, books, place, reverse("battlefield", args=[books.campaign.slug, key]))


def _edit(
    request: HttpRequest, books: Books, subject: photo_editing.Pictured, back: str, number: int | None = None
) -> HttpResponse:
    prepared: list[Prepared] | Refusal
    try:
        writing.check_writer(books)
        prepared = photo_editing.prepare_all(request.FILES.getlist("photos"))  # slow, so before the lock
    except Refusal as refusal:
        prepared = refusal
    answer: HttpResponse = _form(request, books, subject=subject, back=back, number=number, prepared=prepared)
    return answer


@merging
def _form(
    request: HttpRequest,
    books: Books,
    subject: photo_editing.Pictured,
    back: str,
    number: int | None,
    prepared: list[Prepared] | Refusal,
) -> HttpResponse:
    posted, attempt = request.POST, Attempt()
    try:
        if isinstance(prepared, Refusal):
            raise prepared
        if request.method == "POST":
            if _save(request, books, subject, number, prepared):
                messages.success(request, "Saved. Each photo can now have a caption of its own.")
                return redirect(f"{request.path}#photos")
            messages.success(request, "Saved.")
            return redirect(f"{back}#report")
    except Refusal as refusal:
        if refusal.code == "forbidden":
            raise
        attempt.refusal = refusal
    photos = [
        {
            "photo": photo,
            "caption": posted.get(f"caption.{photo.pk}", photo.caption),
            "remove": f"remove.{photo.pk}" in posted,
            "withdraw": f"withdraw.{photo.pk}" in posted,
        }
        for photo in photo_editing.album(books, subject)
        if writing.may_edit(books, photo.author_id)
    ]
    context: dict[str, Any] = {
        "tab": "battlefields",
        "subject": subject,
        "back": back,
        "photos": photos,
        "caption": posted.get("caption", ""),
        "choose_again": bool(request.FILES),
        "may_write": writing.may_write(books),
        "limits": {
            "photos": photo_editing.MOST_AT_ONCE,
            "each": MAX_MEGABYTES,
            "together": settings.PHOTOS_AT_ONCE_MB,
        },
    }
    if isinstance(subject, Battle):
        told = _story(books, subject, number)
        stored = told.text if told else ""
        context |= {
            "tab": "battles",
            "battle": subject,
            "story": told,
            "text": posted.get("text", stored),
            "version": writing.version_of(stored),
        }
    return page(request, books, "stories/story.html", context, attempt)


def _story(books: Books, battle: Battle, number: int | None) -> Story | None:
    if number is None:
        return writing.own_story(books, battle)
    return writing.stories_of(books).filter(battle=battle, pk=number).first()


def _save(
    request: HttpRequest,
    books: Books,
    subject: photo_editing.Pictured,
    number: int | None,
    prepared: list[Prepared],
) -> bool:
    """Save everything in the form or nothing, and say whether that included new photos."""
    posted = request.POST
    text = "" if "remove" in posted else _typed(posted, "text", "A story", LONGEST_TEXT)
    caption = _caption(posted, "caption")
    # Removing goes by the words that were seen, which the merge may have replaced.
    version = (as_sent(request) if "remove" in posted else posted).get("version", "")
    changed = only_changes(request)
    with writing.writing(books) as held:
        if isinstance(subject, Battle) and "text" in posted:
            writing.tell(held, subject, _story(held, subject, number), text, version)
        for photo in photo_editing.album(held, subject):
            if f"remove.{photo.pk}" in posted:
                photo_editing.remove_photo(held, photo)
                continue
            if f"withdraw.{photo.pk}" in posted:
                photo_editing.approve(held, photo, False)
            if (name := f"caption.{photo.pk}") in changed:
                photo_editing.set_caption(held, photo, _caption(posted, name))
        photo_editing.add_photos(held, subject, prepared, caption)
    return bool(prepared)


def _caption(posted: QueryDict, name: str) -> str:
    return " ".join(_typed(posted, name, "A caption", photo_editing.LONGEST_CAPTION).split())


def _typed(posted: QueryDict, name: str, what: str, longest: int) -> str:
    text = posted.get(name, "").replace("\r\n", "\n").strip()
    if "\0" in text:
        raise invalid(f"{what} cannot contain a NUL character.", name)
    if len(text) > longest:
        raise invalid(f"{what} can have {longest:,} characters, and this one has {len(text):,}.", name)
    return text
