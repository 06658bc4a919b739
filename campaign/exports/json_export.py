"""The whole of a campaign as JSON. docs/reference/export-format.md describes it, and `campaign.imports` reads it."""

import json
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import partial
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings

from battles.models import Battle, Comment, Panel, Party, Photo, Roll, StoryKind, words_of
from battles.stories.picture_slots import placed_photos
from battles.stories.unattached import kept_stories
from campaign.core.notes import CurrentNotes
from campaign.exports.hostings import exported_photos, hostings
from campaign.models import CampaignMap, NightAnswer, Profile, RoundStanding, TableRules
from factions.models import Battlefield, Faction, Loot, StatCard, Unit
from ledger.books import Books
from ledger.gateway import read_consistently
from ledger.models import Campaign, Entry, Mention
from ledger.rows import GameRow
from ledger.snapshots import plain

FORMAT, VERSION = "glorybrick-campaign", 1
PIECE = 256 * 1024
ROWS_AT_ONCE = 500
STORIES_AT_ONCE = 100


@dataclass(frozen=True)
class Section:
    """One kind of game row. A field that links to another row holds that row's key."""

    name: str
    model: type[GameRow]
    named: str
    optional: bool = False  # files from before it was added lack it
    later: str = ""  # fields that older files lack, which then take the model's default

    @property
    def fields(self) -> list[str]:
        return ["key", *self.named.split(), *self.later.split()]

    @property
    def links(self) -> dict[str, Any]:
        """The model that each linking field leads to."""
        found = {name: self.model._meta.get_field(name).related_model for name in self.fields}
        return {name: model for name, model in found.items() if model}


SECTIONS = (
    Section(
        "factions",
        Faction,
        "name notes colour position status budget glory sacrifice alert headquarters founded_in "
        "holds_offensive capacity_used finished",
        later="npc absent offensive_given offensives_had crest_shape emblem counters victories team",
    ),
    Section(
        "battlefields",
        Battlefield,
        "name notes owner production disrupted fortification",
        later="first_owner facilities",
    ),
    Section(
        "stat_cards",
        StatCard,
        "name notes faction size value command_die scout action move armor power deflection weapons "
        "equipment specialties gone",
        optional=True,
    ),
    Section(
        "units",
        Unit,
        "name notes faction size value damage hero defeated held_at command_die scout gone",
        later="honours survived record stat_card granted",
    ),
    Section("loot", Loot, "name notes value at carrier gone", later="bearer"),
    Section(
        "battles",
        Battle,
        "number round kind phase offensive defender battlefield place fortification treasure prize prisoner "
        "locals_name locals_value locals_size locals_lost loot_in_use loot_value bennies_given bennies "
        "turn_order tactics report reporter confirmed settled victor outcome claim played_on moved_at",
        later="reopened_at shipment turn_number turn_place waived",
    ),
    Section(
        "parties",
        Party,
        "battle faction round side asked mustered units mustered_side paid rushes conceded losing "
        "suicide_run",
        later="first_muster",
    ),
    Section("standings", RoundStanding, "round factions battlefields founding"),
    Section("profiles", Profile, "game unit kind answers", optional=True),
    Section("table_rules", TableRules, "answers", optional=True),
)
# What a story, a comment, a photo or a roll may belong to, by the name of its link.
SUBJECTS: dict[str, type[GameRow]] = {"battle": Battle, "battlefield": Battlefield, "faction": Faction}
# Older files lack these.
LATER_CAMPAIGN_FIELDS = ("ranking", "first_round", "extra_games", "counters", "goal", "comments_off")
CAMPAIGN_FIELDS = (
    *("slug", "name", "revision", "round", "phase", "settings", "last_dealt", "battles_declared"),
    *LATER_CAMPAIGN_FIELDS,
)
LATER_ENTRY_FIELDS = ("takes_back",)
ENTRY_FIELDS = (
    *("revision", "round", "type", "actor", "at", "summary"),
    *("inputs", "dice", "created", "cause", "restores", *LATER_ENTRY_FIELDS),
)
MENTION_FIELDS = ("kind", "key", "figure", "before", "after")
LATER_STORY_FIELDS = ("kind", "title", "published_at", "round", "pinned")
STORY_FIELDS = ("battle", "faction", "author_name", *LATER_STORY_FIELDS)
COMMENT_FIELDS = ("faction", "author_name", "text", "written_at")
LATER_PHOTO_FIELDS = ("players_only",)
PHOTO_FIELDS = (
    *("battle", "battlefield", "author_name", "caption", "approved"),
    *(*LATER_PHOTO_FIELDS, "added_at", "image"),
)
ROLL_FIELDS = ("battle", "number", "author_name", "rolled_at", "reason", "notation", "faces", "total")
NIGHT_FIELDS = ("name", "place", "starts_at", "hours")
ANSWER_FIELDS = ("name", "coming")


@dataclass(frozen=True)
class Moment:
    """The revision whose rows were written, and the keys of what stories and photos belong to, by id."""

    campaign: Campaign
    keys: dict[str, dict[int, str]]
    notes: CurrentNotes
    pictures: dict[int, dict[str, str]]  # by photo
    # By id, each one's place in its list, once that is written.
    photos: dict[int, int] = field(default_factory=dict)
    stories: dict[int, int] = field(default_factory=dict)


@dataclass
class Files:
    """The names of the pictures that are beside the JSON in a zip. Photos are by id."""

    photos: dict[int, str] = field(default_factory=dict)
    map: str | None = None


def stream(books: Books, files: Files | None = None) -> Iterator[bytes]:
    """One revision, as the books' caller may see it. All is read before the first piece is sent."""
    with SpooledTemporaryFile(4 * PIECE, dir=str(settings.FILE_UPLOAD_TEMP_DIR)) as spool:
        # Only game rows change in place, so only they may have to be read twice.
        moment = read_consistently(books, partial(_write_game, spool))
        _write_list(spool, "entries", _entries(moment))
        _write_list(spool, "photos", _photos(books, moment, files))
        _write_list(spool, "stories", _stories(books, moment))
        _write_list(spool, "hostings", hostings(books, moment.keys, moment.stories, moment.photos))
        _write_list(spool, "rolls", _rolls(moment))
        _write_map(spool, moment.campaign, files)
        if files:
            _write_timetable(spool, moment.campaign)
        spool.write(b"\n}\n")
        spool.seek(0)
        yield from iter(partial(spool.read, PIECE), b"")


def _write_game(spool: IO[bytes], books: Books) -> Moment:
    campaign, notes = books.campaign, CurrentNotes(books.campaign)
    spool.seek(0)
    spool.truncate()
    head = _line({name: getattr(campaign, name) for name in CAMPAIGN_FIELDS})
    spool.write(f'{{\n"format": "{FORMAT}",\n"version": {VERSION},\n"campaign": {head}'.encode())
    keys: dict[type[GameRow], dict[int, str]] = {model: {} for model in SUBJECTS.values()}

    def rows(section: Section) -> Iterator[dict[str, Any]]:
        links, fields = section.links, section.fields
        lookups = [f"{name}__key" if name in links else name for name in fields]
        stored = section.model.objects.filter(campaign=campaign).order_by("pk").values_list("pk", *lookups)
        for pk, *values in stored.iterator(ROWS_AT_ONCE):
            row = dict(zip(fields, values, strict=True))
            if section.model in keys:
                keys[section.model][pk] = row["key"]
            if row.get("founding"):
                row["founding"] = notes.in_founding(row["founding"])
            yield row

    for section in SECTIONS:
        _write_list(spool, section.name, rows(section))
    pictures = {photo: {"slot": slot, "key": key} for photo, slot, key in placed_photos(campaign)}
    return Moment(campaign, {name: keys[model] for name, model in SUBJECTS.items()}, notes, pictures)


def _entries(moment: Moment) -> Iterator[dict[str, Any]]:
    campaign = moment.campaign
    entries = Entry.objects.filter(campaign=campaign, revision__lte=campaign.revision).order_by("revision")
    rows = entries.values("pk", *ENTRY_FIELDS).iterator(ROWS_AT_ONCE)
    while some := {row.pop("pk"): row for row in islice(rows, ROWS_AT_ONCE)}:
        mentions = defaultdict(list)
        for each in Mention.objects.filter(entry__in=some).order_by("pk").values("entry", *MENTION_FIELDS):
            names = MENTION_FIELDS if each["figure"] else ("kind", "key")
            mentions[each["entry"]].append({name: each[name] for name in names})
        for pk, row in some.items():
            inputs = moment.notes.in_inputs(_without_stories(row["inputs"]), row["type"])
            yield {**row, "inputs": inputs, "mentions": mentions[pk]}


def _without_stories(inputs: dict[str, Any]) -> dict[str, Any]:
    """A command's inputs without their stories.

    A story may have been changed or taken down since it was sent. `stories` has it as it stands.
    """
    kept = {name: value for name, value in inputs.items() if name not in ("story", "story_version")}
    if isinstance(steps := kept.get("commands"), list):
        kept["commands"] = [_without_stories(step) if isinstance(step, dict) else step for step in steps]
    return kept


def _stories(books: Books, moment: Moment) -> Iterator[dict[str, Any]]:
    rows = kept_stories(books).values("pk", *STORY_FIELDS).iterator(ROWS_AT_ONCE)
    while some := {row.pop("pk"): row for row in islice(rows, STORIES_AT_ONCE)}:
        strips = defaultdict(list)
        for panel in Panel.objects.filter(story__in=some):
            if not panel.photo_id or panel.photo_id in moment.photos:
                strips[panel.story_id].append(panel)
        comments = defaultdict(list)
        for comment in Comment.objects.filter(story__in=some).order_by("pk").values("story", *COMMENT_FIELDS):
            story = comment.pop("story")
            comments[story].append(_by_key(comment, moment))
        for pk, row in some.items():
            if strips[pk] or row["kind"] != StoryKind.ACCOUNT:
                moment.stories[pk] = len(moment.stories)
                panels = [
                    {"photo": moment.photos[each.photo_id]} if each.photo_id else {"text": each.text}
                    for each in strips[pk]
                ]
                told = {"text": words_of(strips[pk]), "panels": panels, "comments": comments[pk]}
                yield _by_key(row, moment) | told


def _photos(books: Books, moment: Moment, files: Files | None) -> Iterator[dict[str, Any]]:
    names = [name for name in PHOTO_FIELDS if not (files and name == "image")]
    for pk in files.photos if files else exported_photos(books):
        for row in Photo.everything.filter(pk=pk).values(*names):
            photo = _by_key(row, moment)
            moment.photos[pk] = len(moment.photos)
            if pk in moment.pictures:
                photo["picture"] = moment.pictures[pk]
            yield {**photo, "image": files.photos[pk] if files else b64encode(photo["image"]).decode()}


def _rolls(moment: Moment) -> Iterator[dict[str, Any]]:
    rolls = Roll.objects.filter(campaign=moment.campaign).order_by("pk").values(*ROLL_FIELDS)
    for row in rolls.iterator(ROWS_AT_ONCE):
        if row["battle"] in moment.keys["battle"]:
            yield _by_key(row, moment)


def _write_map(spool: IO[bytes], campaign: Campaign, files: Files | None) -> None:
    for row in CampaignMap.objects.filter(campaign=campaign).values("places", "across", "image"):
        image = files.map if files else b64encode(row["image"]).decode()
        board = {**row, "image": image if image and row["image"] else None}
        spool.write(f',\n"map": {_line(board)}'.encode())


def _write_timetable(spool: IO[bytes], campaign: Campaign) -> None:
    zone = {"time_zone": campaign.time_zone} if campaign.time_zone else {}
    answers = defaultdict(list)
    given = NightAnswer.objects.filter(night__campaign=campaign).order_by("pk")
    for answer in given.values("night", *ANSWER_FIELDS):
        answers[answer.pop("night")].append(answer)
    nights = {row.pop("pk"): row for row in campaign.nights.order_by("pk").values("pk", *NIGHT_FIELDS)}
    timetable = {
        "deadlines": {**zone, "reminder_hours": campaign.reminder_hours, **campaign.deadlines},
        "nights": [{**night, "answers": answers[pk]} for pk, night in nights.items()],
    }
    spool.write(f',\n"timetable": {_line(timetable)}'.encode())


def _by_key(row: Mapping[str, Any], moment: Moment) -> dict[str, Any]:
    """The row with keys in place of ids. What was undone has no key."""
    return dict(row) | {name: keys.get(row[name]) for name, keys in moment.keys.items() if name in row}


def _write_list(spool: IO[bytes], name: str, rows: Iterable[dict[str, Any]]) -> None:
    spool.write(f',\n"{name}": ['.encode())
    for index, row in enumerate(rows):
        spool.write(f"{',' if index else ''}\n{_line(row)}".encode())
    spool.write(b"\n]")


def _line(row: dict[str, Any]) -> str:
    return json.dumps({name: _as_json(value) for name, value in row.items()}, ensure_ascii=False)


def _as_json(value: Any) -> Any:
    """A value as plain JSON. Names are sorted, because PostgreSQL does not keep the order of an object's."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, dict):
        return {name: _as_json(value[name]) for name in sorted(value)}
    if isinstance(value, list):
        return [_as_json(each) for each in value]
    if isinstance(value, date):
        return (value.astimezone(UTC) if isinstance(value, datetime) else value).isoformat()
    return plain(value)
