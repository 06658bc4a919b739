"""Writing a checked export as a new campaign, a little at a time."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from django.contrib.auth.models import User

from battles.models import Comment, Photo, Roll, Story
from battles.stories.picture_slots import SLOTS, list_pictures, place_photo
from campaign.exports.json_export import CAMPAIGN_FIELDS, ROWS_AT_ONCE, SECTIONS, SUBJECTS
from campaign.imports import hostings
from campaign.imports.faults import fault
from campaign.imports.format import Document, Ids, Row, without
from campaign.imports.photos import prepared_columns
from campaign.imports.progress import Progress
from campaign.imports.source import Source
from campaign.imports.stories import panels_in
from campaign.imports.timetable import set_deadlines
from campaign.models import CampaignMap, GameNight, NightAnswer
from campaign.posts.front_page import list_front_page
from factions.crests import next_crest
from ledger import gateway, work
from ledger.books import Books
from ledger.models import Campaign, Entry, Member, Mention, Role
from playbook.refusal import Refusal

PHOTO_WEIGHT = 500  # a photo takes about as long as this many rows


def store(progress: Progress, document: Document, source: Source) -> Campaign:
    rows = sum(len(each) for each in document.values() if isinstance(each, list))
    weight = rows + PHOTO_WEIGHT * len(document["photos"])
    campaign = progress.open_campaign(document["campaign"]["name"], weight)
    _give_crests(document["factions"])
    ids = _store_game(progress, campaign, document)
    _store_entries(progress, campaign, document["entries"])
    photo_ids = _store_photos(progress, campaign, document, ids, source)
    story_ids = _store_stories(progress, campaign, document, ids, photo_ids)
    battles = {row["key"]: row for row in document["battles"]}
    for row in document["hostings"]:
        with progress.step():
            hostings.store(campaign, row, battles[row["battle"]], ids, story_ids, photo_ids)
    _store_rows(progress, (Roll(campaign=campaign, **_linked(row, ids)) for row in document["rolls"]))
    nights = document.get("timetable", {}).get("nights", [])
    answers = [row.pop("answers", ()) for row in nights]
    night_ids = _store_rows(progress, (GameNight(campaign=campaign, **row) for row in nights))
    given = zip(night_ids, answers, strict=True)
    _store_rows(progress, (NightAnswer(night_id=pk, **row) for pk, rows in given for row in rows))
    with progress.step(last=True) as held:
        _open(held, progress.user, document)
    campaign.refresh_from_db()  # owed work may be done by now
    return campaign


def _store_photos(
    progress: Progress, campaign: Campaign, document: Document, ids: Ids, source: Source
) -> list[int]:
    stored = []
    for number, row in enumerate(document["photos"]):
        pixels = prepared_columns(row["image"], source, f"photos.{number}.image")  # slow, so with no lock
        picture = row.pop("picture", None)
        with progress.step(PHOTO_WEIGHT):
            stored.append(Photo.objects.create(campaign=campaign, **_linked(row, ids) | pixels).pk)
            if picture:
                slot = picture["slot"]
                place_photo(campaign, stored[-1], slot, ids[SLOTS[slot][0]][picture["key"]])
    return stored


def _store_stories(
    progress: Progress, campaign: Campaign, document: Document, ids: Ids, photo_ids: list[int]
) -> list[int]:
    """Returns their ids, in the file's order."""
    rows = (
        without(row, "text", "panels", "comments") | {"comment_count": len(row["comments"])}
        for row in document["stories"]
    )
    stored = _store_rows(progress, (Story(campaign=campaign, **_linked(row, ids)) for row in rows))
    _store_rows(progress, panels_in(document, stored, photo_ids), weight=0)
    comments = (
        Comment(campaign=campaign, story_id=pk, **_linked(comment, ids))
        for pk, row in zip(stored, document["stories"], strict=True)
        for comment in row["comments"]
    )
    _store_rows(progress, comments, weight=0)
    return stored


def _give_crests(factions: list[Row]) -> None:
    """Pick crests for the Factions of an older file, which has none."""
    for faction in factions:
        taken = [(each.get("crest_shape", ""), each.get("emblem", "")) for each in factions]
        picked = faction.get("crest_shape"), faction.get("emblem")
        faction["crest_shape"], faction["emblem"] = next_crest(faction["name"], taken, *picked)


def _open(held: Books, user: User, document: Document) -> None:
    """The step that makes the campaign whole, and gives it its GM."""
    campaign, head = held.campaign, document["campaign"]
    for name in (head.keys() & CAMPAIGN_FIELDS) - {"slug"}:
        setattr(campaign, name, head[name])
    # The entries came without their row images, so nothing up to the note can be undone.
    campaign.undo_floor, campaign.archived = campaign.revision + 1, False
    if "timetable" in document:
        set_deadlines(campaign, document["timetable"]["deadlines"])
    campaign.save()
    list_pictures(campaign)
    list_front_page(campaign)
    Member.objects.create(campaign=campaign, user=user, role=Role.GM)
    if "map" in document:
        CampaignMap.objects.create(campaign=campaign, **document["map"])
    books = Books(campaign, held.caller, writing=True)
    _rehearse_owed_work(books)
    gateway.append(books, "import", f"The campaign was imported from an export of “{head['slug']}”.")


def _store_rows(progress: Progress, rows: Iterable[Any], weight: int = 1) -> list[int]:
    """Store rows a few at a time, and return their ids."""
    rest, ids = iter(rows), list[int]()
    while some := list(islice(rest, ROWS_AT_ONCE)):
        with progress.step(weight * len(some)):
            ids += [row.pk for row in type(some[0]).objects.bulk_create(some)]
    return ids


def _linked(row: Row, ids: Ids, links: Mapping[str, Any] = SUBJECTS) -> Row:
    """With ids for keys. A link to a kind of row that is not yet stored is left out."""
    columns = without(row, *links)
    for name, model in links.items():
        if row.get(name) and model in ids:
            columns[f"{name}_id"] = ids[model][row[name]]
    return columns


def _store_game(progress: Progress, campaign: Campaign, document: Document) -> Ids:
    ids: Ids = {}
    ahead = []  # links to rows that are stored later, such as a Faction's HQ
    for section in SECTIONS:
        links, rows = section.links, document[section.name]
        made = (section.model(campaign=campaign, **_linked(row, ids, links)) for row in rows)
        stored = _store_rows(progress, made)
        ahead += [(section, name) for name, model in links.items() if model not in ids]
        ids[section.model] = {row["key"]: pk for row, pk in zip(rows, stored, strict=True)}
    for section, name in ahead:
        own, targets = ids[section.model], ids[section.links[name]]
        linked = [
            section.model(**{"id": own[row["key"]], f"{name}_id": targets.get(row[name])})
            for row in document[section.name]
        ]
        with progress.step():
            section.model.objects.bulk_update(linked, [name], ROWS_AT_ONCE)
    return ids


def _store_entries(progress: Progress, campaign: Campaign, entries: list[Row]) -> None:
    for start in range(0, len(entries), ROWS_AT_ONCE):
        rows = entries[start : start + ROWS_AT_ONCE]
        columns = (without(row, "mentions") for row in rows)
        stored = _store_rows(progress, (Entry(campaign_id=campaign.pk, **each) for each in columns))
        mentions = (
            Mention(campaign_id=campaign.pk, entry_id=pk, revision=row["revision"], **mention)
            for pk, row in zip(stored, rows, strict=True)
            for mention in row["mentions"]
        )
        _store_rows(progress, mentions, weight=0)


def _rehearse_owed_work(books: Books) -> None:
    """Refuse an import whose owed work would fail.

    A confirmed result that cannot be settled would hold the campaign up for ever.
    """
    try:
        work.run_pending(books.trial())
    except Refusal as refusal:
        cause = f"a confirmed result cannot be settled. {refusal.message.rstrip('.')}"
        raise fault("battles", cause) from None
