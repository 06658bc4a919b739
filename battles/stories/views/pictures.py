"""The page on which something gets its picture."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from battles.stories import photo_editing, writing
from battles.stories.picture_editing import Frame, frame_of, prepare_picture, remove_picture, set_picture
from battles.stories.pictures import MAX_MEGABYTES
from factions.models import Loot
from factions.pictures import Slot
from ledger.books import Books
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal

# For each slot, the width and height that it is cropped to, and the page that shows it.
SHOWN = {
    Slot.STAT_CARD: ((1200, 800), "stat-card"),
    Slot.HERO: ((1000, 1000), "saga"),
    Slot.LOOT: ((800, 800), "battlefield"),
    Slot.BATTLEFIELD: ((1280, 720), "battlefield"),
    Slot.FLAG: ((750, 1000), "faction"),
    Slot.ARMY: ((1280, 640), "faction"),
}
BUTTONS = ("remove", "show", "withhold")


@campaign_page
def picture(request: HttpRequest, books: Books, slot: str, key: str) -> HttpResponse:
    frame, attempt = frame_of(books, slot, key), Attempt()
    photo = frame.photo
    if not (photo and books.caller.plays and writing.may_edit(books, photo.author_id)):
        frame.check_owner()
    if request.method == "POST":
        try:
            writing.check_writer(books)
            button = next((name for name in BUTTONS if name in request.POST), None)
            said = _press(frame, button, request.POST[button]) if button else _upload(request, frame)
        except Refusal as refusal:
            if refusal.code == "forbidden":
                raise
            attempt.refusal = refusal
        else:
            messages.success(request, said)
            return redirect(_shown_at(frame))
    context = {
        "tab": "battlefields" if frame.slot == Slot.BATTLEFIELD else "factions",
        "frame": frame,
        "photo": photo,
        "size": SHOWN[frame.slot][0],
        "back": _shown_at(frame),
        "may_write": writing.may_write(books),
        "megabytes": MAX_MEGABYTES,
    }
    return page(request, books, "stories/picture.html", context, attempt)


def _upload(request: HttpRequest, frame: Frame) -> str:
    frame.check_owner()
    prepared = prepare_picture(request.FILES.getlist("photo"))
    with writing.writing(frame.books) as held:
        photo = set_picture(frame_of(held, frame.slot, frame.subject.key), prepared)
    return "Saved." if photo.approved else "Saved. Spectators see it once a GM has approved it."


def _press(frame: Frame, button: str, number: str) -> str:
    """A button names the photo that was shown, so it never acts on one that came since."""
    with writing.writing(frame.books) as held:
        frame = frame_of(held, frame.slot, frame.subject.key)
        photo = frame.photo
        if photo is None and button == "remove":
            return "Removed."
        if photo is None or str(photo.pk) != number:
            raise Refusal("stale", "This picture was changed while you were looking. Look again.")
        if button == "remove":
            remove_picture(frame, photo)
            return "Removed."
        photo_editing.approve(held, photo, button == "show")
        return "Spectators can now see it." if photo.approved else "Kept for players only."


def _shown_at(frame: Frame) -> str:
    campaign, subject = frame.books.campaign, frame.subject
    if getattr(subject, "gone", ""):
        return campaign.get_absolute_url()
    route, key = SHOWN[frame.slot][1], subject.key
    if isinstance(subject, Loot):
        route, key = (route, subject.at.key) if subject.at else ("faction", getattr(subject.owner, "key", ""))
    return reverse(route, args=[campaign.slug, key])
