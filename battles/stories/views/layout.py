"""The page on which the photos of a Battlefield's layout are kept."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from battles.stories import photo_editing, writing
from battles.stories.editor import upload_limits
from battles.stories.photo_storing import LONGEST_CAPTION
from battles.stories.pictures import Prepared
from factions.models import Battlefield
from ledger.books import Books
from ledger.views.merging import merging, only_changes
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal, invalid


@campaign_page
def layout(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    place = row_or_404(books, Battlefield, key)
    prepared: list[Prepared] | Refusal
    try:
        writing.check_writer(books)
        prepared = photo_editing.prepare_all(request.FILES.getlist("photos"))  # slow, so before the lock
    except Refusal as refusal:
        prepared = refusal
    answer: HttpResponse = _form(request, books, place=place, prepared=prepared)
    return answer


@merging
def _form(
    request: HttpRequest, books: Books, place: Battlefield, prepared: list[Prepared] | Refusal
) -> HttpResponse:
    posted, attempt = request.POST, Attempt()
    back = reverse("battlefield", args=[books.campaign.slug, place.key])
    try:
        if isinstance(prepared, Refusal):
            raise prepared
        if request.method == "POST":
            _save(request, books, place, prepared)
            if prepared:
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
        for photo in photo_editing.album(books, place)
        if writing.may_edit(books, photo.author_id)
    ]
    context = {
        "tab": "battlefields",
        "place": place,
        "back": back,
        "photos": photos,
        "caption": posted.get("caption", ""),
        "choose_again": bool(request.FILES),
        "may_write": writing.may_write(books),
        "limits": upload_limits(),
        "longest_caption": LONGEST_CAPTION,
    }
    return page(request, books, "stories/layout.html", context, attempt)


def _save(request: HttpRequest, books: Books, place: Battlefield, prepared: list[Prepared]) -> None:
    """Save everything in the form, or nothing."""
    posted, changed = request.POST, only_changes(request)
    caption = _caption(posted, "caption")
    with writing.writing(books) as held:
        for photo in photo_editing.album(held, place):
            if f"remove.{photo.pk}" in posted:
                photo_editing.remove_photo(held, photo)
                continue
            if f"withdraw.{photo.pk}" in posted:
                photo_editing.approve(held, photo, False)
            if (name := f"caption.{photo.pk}") in changed:
                photo_editing.set_caption(held, photo, _caption(posted, name))
        photo_editing.add_photos(held, place, prepared, caption)


def _caption(posted: QueryDict, name: str) -> str:
    text = " ".join(posted.get(name, "").split())
    if "\0" in text:
        raise invalid("A caption cannot contain a NUL character.", name)
    if len(text) > LONGEST_CAPTION:
        raise invalid(
            f"A caption can have {LONGEST_CAPTION:,} characters, and this one has {len(text):,}.", name
        )
    return text
