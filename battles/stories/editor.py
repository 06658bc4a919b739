"""The panel editor, as a part that any page can hold. docs/reference/page-parts.md shows how."""

from collections.abc import Callable
from functools import cached_property

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect

from battles.models import Photo, Story
from battles.stories import panels
from battles.stories.editor_form import KEY, Row, blank_row, checked, merged
from battles.stories.photo_editing import MOST_AT_ONCE, approve, prepare_all
from battles.stories.photo_storing import LONGEST_CAPTION
from battles.stories.pictures import MAX_MEGABYTES, Prepared
from battles.stories.writing import check_writer, may_write, writing
from ledger.books import Books
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal, invalid

PER_PAGE = 200
# The script sends it with an upload, or with typing that it saves unasked. The answer is then JSON.
IN_BACKGROUND = "X-Panels"


def upload_limits() -> dict[str, int]:
    return {"photos": MOST_AT_ONCE, "each": MAX_MEGABYTES, "together": settings.PHOTOS_AT_ONCE_MB}


class Editor:
    """One story in the hands of one writer. A draft is saved as it is typed; what is published, on Save.

    `find` gives the story, stored or not, and refuses a caller who may not change it. It is asked again under
    the lock. `publish` is called under the lock too, with the stored draft, and returns where to go next.
    `back` is where to go after a correction.
    """

    longest_caption = LONGEST_CAPTION

    def __init__(
        self,
        request: HttpRequest,
        books: Books,
        find: Callable[[Books], Story],
        publish: Callable[[Books, Story], str],
        back: str = "",
    ) -> None:
        self.request, self.books, self.find, self.publish = request, books, find, publish
        self.back = back or request.path
        self.story = find(books)
        self.attempt = Attempt()
        self.may_write, self.limits = may_write(books), upload_limits()
        self.unsaved = request.POST  # to be drawn again, as typed

    def take(self) -> HttpResponse | None:
        """Do what was posted. With no answer, draw the page, and give it `attempt`."""
        request = self.request
        if request.method != "POST" or "story" not in request.POST:
            return None
        in_background = IN_BACKGROUND in request.headers
        try:
            check_writer(self.books)
            prepared = prepare_all(request.FILES.getlist("photos"))  # slow, so before the lock
            return self._in_background(prepared) if in_background else self._press(prepared)
        except Refusal as refusal:
            if in_background:
                return JsonResponse({"code": refusal.code, "message": refusal.message}, status=refusal.status)
            if refusal.code == "forbidden":
                raise
            self.attempt.refusal, self.story = refusal, self.find(self.books)
            return None

    def _in_background(self, prepared: list[Prepared]) -> HttpResponse:
        key = self.request.POST.get("key", "")
        with writing(self.books) as books:
            story = self._same_story(books)
            if not prepared:
                if not story.is_draft:
                    raise invalid("What is published is changed only by Save.")
                self._store(books, story)
                return JsonResponse({"story": story.pk})
            panel, *_ = panels.add_photo_panels(books, story, prepared, key=key if KEY.fullmatch(key) else "")
            return JsonResponse({"story": story.pk, "key": panel.key, "photo": panel.photo_id})

    def _press(self, prepared: list[Prepared]) -> HttpResponse:
        request, posted = self.request, self.request.POST
        withheld = list(filter(KEY.fullmatch, posted.getlist("withhold")[: PER_PAGE * 2]))
        with writing(self.books) as books:
            story = self._same_story(books)
            if "discard" in posted:
                return self._discard(story)
            self._store(books, story)
            for photo in Photo.objects.filter(panel__story=story.pk or 0, panel__key__in=withheld):
                approve(books, photo, False)
            if prepared:
                panels.add_photo_panels(books, story, prepared)
            if not story.is_draft and not panels.drop_if_empty(story) and not story.panels.exists():
                raise invalid(f"A published {story.kind} needs at least one panel.")
        if KEY.fullmatch(moved := posted.get("move", "").partition(".")[2]):
            return redirect(f"{request.get_full_path()}#panel-{moved}")
        if story.is_draft and "publish" in posted:
            # The draft is saved by now, whatever becomes of publishing it.
            self.unsaved = QueryDict()
            with writing(self.books) as books:
                if (story := self._same_story(books)).is_draft:
                    if story.pk is None:
                        raise invalid(panels.NOTHING_YET)
                    return redirect(self.publish(books, story))
        if story.is_draft or (prepared and "publish" not in posted):
            messages.success(request, "Saved. Only you can see this draft." if story.is_draft else "Saved.")
            return redirect(request.get_full_path())
        messages.success(request, "Saved.")
        return redirect(self.back)

    def _same_story(self, books: Books) -> Story:
        """The story, if it is still the one that the form was drawn for."""
        story, posted = self.find(books), self.request.POST
        if posted["story"] not in ("", str(story.pk)):
            message = (
                "That story was published or removed while you were writing. Look it over, and save again."
            )
            raise Refusal("stale", message)
        if "drafting" in posted and "publish" not in posted and not story.is_draft:
            message = (
                "This was published while you were writing. Save again if everybody is to see your changes."
            )
            raise Refusal("stale", message)
        return story

    def _store(self, books: Books, story: Story) -> None:
        kept = checked(merged(panels.stored_panels(story), self.request.POST))
        if kept or story.pk:
            panels.store_panels(books, story, kept)

    def _discard(self, story: Story) -> HttpResponse:
        panels.check_removable(story)
        stored, posted = panels.stored_panels(story), self.request.POST
        if not story.is_draft and any(row.is_unseen for row in merged(stored, posted)):
            raise Refusal("stale", "This story was changed after you opened it. Read it again first.")
        messages.success(self.request, "The draft is thrown away." if story.is_draft else "Removed.")
        panels.discard(story)
        return redirect(self.back)

    @cached_property
    def page(self) -> Page[Row]:
        rows = merged(panels.stored_panels(self.story), self.unsaved)
        pages = Paginator([*rows, blank_row(rows)], PER_PAGE, orphans=MOST_AT_ONCE)
        return pages.get_page(self.request.GET.get("page"))

    @cached_property
    def withheld(self) -> set[int]:
        """The story's photos that a GM keeps for players only."""
        photos = Photo.objects.filter(panel__story=self.story.pk or 0, players_only=True)
        return set(photos.values_list("pk", flat=True))

    @property
    def was(self) -> str:
        """The stored order of the panels that are drawn."""
        drawn = (row.panel for row in self.page if row.panel.pk)
        return " ".join(panel.key for panel in sorted(drawn, key=lambda panel: panel.position))
