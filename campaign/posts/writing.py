"""Writing a Faction's post or a GM's announcement, and pinning one. All of it needs the campaign's lock."""

from django.db.models import QuerySet

from battles.models import OF_NO_BATTLE, Panel, Story, StoryKind
from battles.stories import panels
from battles.stories.markdown import excerpt
from battles.stories.writing import check_writer
from campaign.notices.posting import members_of, tell
from campaign.posts.front_page import MOST_PINNED, list_front_page, pinned_in
from factions.models import Faction
from factions.seating import may_act_for
from ledger.books import Books
from ledger.commands import require_gm
from playbook.refusal import Refusal, invalid

MOST_IN_A_ROUND = 100  # by one member
LONGEST_NOTICE = 500


def posts_of(books: Books) -> QuerySet[Story]:
    """The published posts and announcements, hidden ones too."""
    return Story.everything.filter(campaign=books.campaign.pk, kind__in=OF_NO_BATTLE).exclude(
        published_at=None
    )


def post_in_hand(books: Books) -> Story:
    """The caller's draft, stored or not. Whose post it is, or that it is an announcement, is said last."""
    return panels.own_draft(books, StoryKind.POST, None)


def write_post(
    books: Books, text: str, *, faction: Faction | None = None, announcement: bool = False, title: str = ""
) -> Story:
    """Publish some Markdown as the caller: for a Faction, in their own name, or as an announcement."""
    if not (text := text.strip()):
        raise invalid("Write something first.", "text")
    story = Story(
        campaign=books.campaign,
        kind=StoryKind.POST,
        author=books.caller.user,
        author_name=books.caller.name,
        title=title,
        published_at=None,
    )
    _check(books, faction, announcement)
    panels.store_panels(books, story, [Panel(text=text)])
    return _publish(books, story, faction, announcement)


def publish_post(
    books: Books, draft: Story, *, faction: Faction | None = None, announcement: bool = False
) -> Story:
    """Publish the caller's draft."""
    _check(books, faction, announcement)
    return _publish(books, draft, faction, announcement)


def _check(books: Books, faction: Faction | None, announcement: bool) -> None:
    check_writer(books)
    if announcement:
        require_gm(books, "make an announcement")
        if faction:
            raise invalid("An announcement is the GM’s own, so it names no Faction.", "faction")
    if faction and not may_act_for(books, faction):
        raise Refusal("not-yours", f"Only its players or a GM can post for {faction}.", field="faction")
    own = posts_of(books).filter(round=books.campaign.round, author=books.caller.user)
    if own.count() >= MOST_IN_A_ROUND:
        raise invalid(
            f"Each member has room for {MOST_IN_A_ROUND} posts in a round. Remove an old one first."
        )


def _publish(books: Books, story: Story, faction: Faction | None, announcement: bool) -> Story:
    story.kind = StoryKind.ANNOUNCEMENT if announcement else StoryKind.POST
    story.faction, story.round = faction, books.campaign.round
    panels.publish(books, story)
    if announcement:
        set_pinned(books, story, True)
        _announce(books, story)
    else:
        list_front_page(books.campaign)
    return story


def set_pinned(books: Books, story: Story, pinned: bool) -> None:
    """Pinning one too many unpins the oldest of the others."""
    require_gm(books, "pin an announcement")
    check_writer(books)
    if pinned:
        if story.kind != StoryKind.ANNOUNCEMENT or story.hidden:
            raise invalid("Only an announcement that is not hidden can be pinned.", "pinned")
        crowded = list(pinned_in(books.campaign.pk).exclude(pk=story.pk)[MOST_PINNED - 1 :])
        Story.objects.filter(pk__in=[each.pk for each in crowded]).update(pinned=False)
    story.pinned = pinned
    story.save(update_fields=["pinned"])
    list_front_page(books.campaign)


def _announce(books: Books, story: Story) -> None:
    campaign, author = books.campaign, books.caller.user
    words = excerpt(panels.stored_panels(story), LONGEST_NOTICE) or "a photo."
    tell(
        (each for each in members_of(campaign) if each != author),
        f"{story.author_name} announced: {words}",
        key=f"announcement:{story.pk}",
        link=story.get_absolute_url(),
        campaign=campaign,
        chat=True,
    )
