"""Comments on a story of any kind. They are plain text, and for members alone."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from battles.models import Comment, Story
from battles.stories.writing import check_writer, may_edit, may_write, writing
from campaign.notices.posting import tell
from campaign.posts.hiding import published_story, recall
from factions.seating import my_factions, seats
from ledger import gateway
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import Fields, Text
from playbook.refusal import Refusal, invalid


class CommentFields(Fields):
    text = Text(max_length=Comment.LONGEST, allow_blank=False, help_text="Plain text.")


def may_comment(books: Books, story: Story) -> bool:
    return may_write(books) and not (books.campaign.comments_off or story.hidden)


def readable(books: Books) -> QuerySet[Comment]:
    """Those that the caller may read, on stories that they may read. A hidden one is for its writer and the GMs."""
    caller, comments = books.caller, Comment.everything.filter(campaign=books.campaign.pk)
    if caller.public:
        return comments.none()
    comments = comments.filter(story__published_at__isnull=False)
    if caller.is_gm:
        return comments
    return comments.filter(
        Q(hidden=False) | Q(author=caller.user), Q(story__hidden=False) | Q(story__author=caller.user)
    )


def comment_numbered(books: Books, number: int) -> Comment:
    if comment := readable(books).filter(pk=number).select_related("story").first():
        return comment
    raise Refusal("not-found", "There is no such comment; it may have been removed.")


def add_comment(books: Books, number: int, text: str) -> Comment:
    """It needs the lock. It bears the crest of the first Faction at which its writer has a seat."""
    check_writer(books)
    story = published_story(books, number)
    if books.campaign.comments_off:
        raise Refusal("comments-off", "A GM has turned comments off.")
    if story.hidden:
        raise invalid("A GM has hidden this, so it takes no comments.")
    if Comment.everything.filter(story=story).count() >= Comment.MOST:
        raise invalid(f"This has {Comment.MOST} comments, and there is no room for more.")
    comment = Comment.objects.create(
        campaign=books.campaign,
        story=story,
        author=books.caller.user,
        author_name=books.caller.name,
        faction=next((each for each in my_factions(books) if each.pk in seats(books)), None),
        text=text,
    )
    story.count_comments()
    _tell_author(books, comment)
    return comment


def remove_comment(books: Books, number: int) -> None:
    with writing(books) as held:
        comment = comment_numbered(held, number)
        if not may_edit(held, comment.author_id):
            raise Refusal("forbidden", "Only its writer or a GM can remove a comment.")
        _recall(comment)
        comment.delete()
        comment.story.count_comments()


def hide_comment(books: Books, number: int, hidden: bool) -> Comment:
    require_gm(books, "hide a comment, or show it again")
    with gateway.locked(books.campaign.pk, books.caller) as held:
        comment = comment_numbered(held, number)
        comment.hidden = hidden
        comment.save(update_fields=["hidden"])
        comment.story.count_comments()
        if hidden:
            _recall(comment)
    return comment


def _recall(comment: Comment) -> None:
    recall(comment.campaign_id, Q(link=comment.get_absolute_url()))


def _tell_author(books: Books, comment: Comment) -> None:
    """Once an hour for each story. It never quotes, since an email cannot be hidden."""
    story, campaign = comment.story, books.campaign
    if story.author_id not in (None, comment.author_id):
        tell(
            User.objects.filter(pk=story.author_id or 0, memberships__campaign=campaign),
            f"{comment.author_name} commented on your {story.noun}.",
            key=f"comment:{story.pk}:{comment.written_at:%F %H}",
            link=comment.get_absolute_url(),
            campaign=campaign,
        )
