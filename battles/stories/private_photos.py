"""Photos that only their own feature shows: a draft's, or those of sealed orders.

`Photo.objects` leaves them out, so no list, queue or export has them. The routes that serve a photo ask the
check that is in `battle_wiring.private_photos` under its `private_to`. With no such check, nobody sees it.
"""

from battles.models import Battle, Photo, Story, StoryKind
from battles.stories.panels import take_photo
from battles.wiring import battle_wiring
from ledger.books import Books


def make_private(books: Books, battle: Battle, number: int, private_to: str) -> Photo:
    """Hand one of the caller's photos of the battle to a feature, unless it has it already. It needs the lock."""
    held = Photo.everything.filter(battle=battle, private_to=private_to, author=books.caller.user)
    return held.filter(pk=number).first() or take_photo(books, battle.pk, number, private_to, "photo")


def private_photo(books: Books, number: int) -> Photo | None:
    """The private photo with this id, if its feature lets the caller see it."""
    for photo in Photo.everything.filter(campaign=books.campaign.pk, pk=number):
        may_see = battle_wiring.private_photos.get(photo.private_to)
        if may_see and may_see(books, photo):
            return photo
    return None


def may_see_story(books: Books, story: Story) -> bool:
    """A draft is for its writer alone. A hidden story is for the GMs too.

    An announcement may say where and when children meet, so it is for members.
    """
    user = books.caller.user
    if books.caller.public and story.kind == StoryKind.ANNOUNCEMENT:
        return False
    if user is not None and story.author_id == user.pk:
        return True
    return not story.is_draft and (not story.hidden or books.caller.is_gm)


def may_see_panel_photo(books: Books, photo: Photo) -> bool:
    return any(may_see_story(books, story) for story in Story.everything.filter(panels__photo=photo))
