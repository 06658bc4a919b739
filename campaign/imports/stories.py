"""An export's stories and their panels. In an older file a story is only its text, and photos stand apart."""

from collections.abc import Iterator

from battles.models import OF_NO_BATTLE, Panel, StoryKind
from battles.stories.panels import MOST_PANELS, with_words
from campaign.imports.faults import need
from campaign.imports.format import Document, Row
from campaign.imports.holdings import Index, need_key, placed
from campaign.posts.front_page import MOST_PINNED


def check_posts(document: Document, known: Index) -> None:
    """Check the pins and the comments, and give every story the fields that an older file lacks."""
    pinned = 0
    for place, story in placed(document, "stories"):
        _fill_in(story)
        if story.get("pinned"):
            pinned += 1
            need(story["kind"] == StoryKind.ANNOUNCEMENT, f"{place}.pinned", "only an announcement is pinned")
            need(pinned <= MOST_PINNED, f"{place}.pinned", f"at most {MOST_PINNED} are pinned")
        for spot, comment in placed(story, "comments", place):
            need_key(known["factions"], comment["faction"], f"{spot}.faction", "factions")


def arrange(document: Document) -> None:
    """Check the panels, and give every story its date and every photo of a battle its panel."""
    photos, used = document["photos"], set()
    for place, story in placed(document, "stories"):
        misplaced = story["battle"] and story["kind"] in OF_NO_BATTLE
        need(not misplaced, place, "this kind of story has no battle")
        need(len(story["panels"]) <= MOST_PANELS, f"{place}.panels", f"there is room for {MOST_PANELS:,}")
        for spot, panel in placed(story, "panels", place):
            need(len(panel) == 1, spot, "a panel has either a text or a photo")
            if (number := panel.get("photo")) is None:
                continue
            need(number < len(photos), f"{spot}.photo", "there is no photo with this number")
            photo = photos[number]
            free = number not in used and not photo["battlefield"] and "picture" not in photo
            need(free, f"{spot}.photo", "this photo already has another place")
            used.add(number)
            photo["battle"] = story["battle"]
    accounts = {_teller(each): each for each in document["stories"] if each["kind"] == StoryKind.ACCOUNT}
    for number, photo in enumerate(photos):
        if photo["battle"] and number not in used:
            if (teller := _teller(photo)) not in accounts:
                accounts[teller] = _fill_in({"battle": teller[0], "author_name": teller[1], "text": ""})
                document["stories"].append(accounts[teller])
            accounts[teller]["panels"].append({"photo": number})
    _date(document)


def _fill_in(story: Row) -> Row:
    story.setdefault("kind", StoryKind.ACCOUNT)
    story.setdefault("panels", [])
    story.setdefault("comments", [])
    return story


def _teller(row: Row) -> tuple[str | None, str]:
    return row["battle"], row["author_name"]


def _date(document: Document) -> None:
    """A story with no time of its own is as old as its battle's latest step."""
    times = {entry["revision"]: entry["at"] for entry in document["entries"]}
    moved = {battle["key"]: times.get(battle["moved_at"]) for battle in document["battles"]}
    for story in document["stories"]:
        if at := moved.get(story["battle"]) or times.get(1):
            story.setdefault("published_at", at)


def panels_in(document: Document, story_ids: list[int], photo_ids: list[int]) -> Iterator[Panel]:
    """The panels to store. Where a story's `text` is not what its panels say, the text holds."""
    for story, story_id in zip(document["stories"], story_ids, strict=True):
        panels = [
            Panel(text=each["text"])
            if "text" in each
            else Panel(photo_id=photo_ids[each["photo"]], text=document["photos"][each["photo"]]["caption"])
            for each in story["panels"]
        ]
        for position, panel in enumerate(with_words(panels, story["text"])):
            panel.story_id, panel.position = story_id, position
            yield panel
