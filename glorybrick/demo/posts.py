"""The demo's week between: an announcement, three posts and some comments."""

from battles.stories import panels, photo_editing
from battles.stories.pictures import prepare
from battles.stories.writing import writing
from campaign.plans.authors import own_faction
from campaign.posts.comments import add_comment
from campaign.posts.writing import post_in_hand, publish_post, write_post
from glorybrick.demo.sketch import Scene, siege
from glorybrick.demo.story import LIONS, NINJAS, PIRATES, RANGERS
from glorybrick.demo.table import Storyteller

ANNOUNCEMENT = "**The reckoning is next week.** Bring your army, and your own sandwiches this time."
PRACTICE = "Wall practice went well. We are now very good at knocking down our own wall."


def gossip(table: Storyteller) -> None:
    _say(table, NINJAS, "We were not at your last battle. Or *were* we?", {RANGERS: "You waved at us."})
    _comment(table, _practise(table), {PIRATES: "Arr, do ours next. It needs a door.", LIONS: "Gladly."})
    replies = {LIONS: "Those were OUR sandwiches.", NINJAS: "The pickle was ours."}
    _say(table, PIRATES, "For sale: twelve sandwiches, lightly plundered. **No refunds.**", replies)
    with writing(table.books_of(table.gm)) as books:
        write_post(books, ANNOUNCEMENT, announcement=True)


def _say(table: Storyteller, faction: str, text: str, replies: dict[str, str]) -> None:
    with writing(table.books_of(table.players[faction])) as books:
        post = write_post(books, text, faction=own_faction(books, faction))
    _comment(table, post.pk, replies)


def _practise(table: Storyteller) -> int:
    with writing(table.books_of(table.players[LIONS])) as books:
        lions, draft = own_faction(books, LIONS), post_in_hand(books)
        scene = Scene((200, 285, 370), defenders=(760,), toppled=(500,), courses=2, blast=(590, 370))
        [panel] = panels.add_photo_panels(
            books, draft, [prepare(siege(lions.colour, lions.colour, scene))], PRACTICE
        )
        publish_post(books, draft, faction=lions)
    with writing(table.books_of(table.gm)) as books:
        photo_editing.approve(books, photo_editing.photo_numbered(books, panel.photo_id or 0), True)
    return draft.pk


def _comment(table: Storyteller, story: int, replies: dict[str, str]) -> None:
    for faction, text in replies.items():
        with writing(table.books_of(table.players[faction])) as books:
            add_comment(books, story, text)
