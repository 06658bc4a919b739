"""B5: reopening the muster sets a battle's turns aside, and undoing that brings them back."""

from django.db.models import QuerySet

from battles.models import Panel, Photo
from battles.stories import panels
from battles.stories.pictures import Prepared
from campaign.models.turns import Turn
from campaign.turns.drafts import draft_of
from campaign.turns.forum import ForumBattle, changing, forum_keyed
from ledger.books import Books
from playbook.refusal import Refusal


def follow_series(forum: ForumBattle) -> None:
    """Show the stories of the turns that count, and make the others drafts, which only the host sees."""
    battle = forum.battle
    for turn in Turn.objects.filter(battle=battle, story__battle=battle).select_related("story"):
        counts = turn.series == battle.reopened_at
        if turn.story and turn.story.is_draft == counts:
            turn.story.published_at = turn.published_at if counts else None
            panels.save_with_photos(turn.story)
    forum.hosting.losses = {}
    forum.hosting.save(update_fields=["losses"])


def set_aside(forum: ForumBattle) -> QuerySet[Turn]:
    """The published turns of the battle's other musters, oldest first."""
    turns = Turn.objects.filter(battle=forum.battle, published_at__isnull=False)
    return turns.exclude(series=forum.battle.reopened_at).order_by("pk")


def turn_set_aside(forum: ForumBattle, pk: int) -> Turn:
    forum.require_host("read the turns that were set aside")
    if turn := set_aside(forum).filter(pk=pk).first():
        return turn
    raise Refusal("not-found", "No such turn is set aside; the reopening may have been undone.")


def reuse(books: Books, key: str, pk: int) -> None:
    """Copy a turn's panels to the end of the host's draft. What the draft has already is not copied twice."""
    with changing(books) as held:
        forum = forum_keyed(held, key, "forbidden")
        turn, draft = turn_set_aside(forum, pk), draft_of(forum)
        for panel in Panel.objects.filter(story=turn.story_id or 0).order_by("position"):
            if panel.photo_id:
                panels.add_photo_panels(held, draft, [_copy_of(panel.photo_id)], panel.text)
            elif not (draft.pk and draft.panels.filter(photo=None, text=panel.text).exists()):
                panels.store_panels(held, draft, [*panels.stored_panels(draft), Panel(text=panel.text)])
        draft.save()


def _copy_of(photo_id: int) -> Prepared:
    pixels = Photo.everything.values_list("image", "thumbnail", "width", "height")
    image, thumbnail, width, height = pixels.get(pk=photo_id)
    return Prepared(bytes(image), bytes(thumbnail), width, height)
