"""The type of every field of an export. A plain column's type follows from its model."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import Annotated, Any

from django.db import models
from pydantic import AfterValidator, Field, StrictBool, TypeAdapter

from battles.commands.spoils import ReportResultFields
from battles.models import Battle, Comment, Party, Photo, Roll, Side, Story, Waiver
from battles.stories.photo_storing import LONGEST_CAPTION
from campaign.commands.settings import SettingsFields
from campaign.core.standings import BATTLEFIELD_FIGURES, FACTION_FIGURES
from campaign.exports import hostings, json_export
from campaign.imports import values
from campaign.imports.faults import validated
from campaign.imports.values import by_name, line, list_of, must_be, number, one_of, record, spelt, text
from campaign.maps.arranging import LEAST_ACROSS, MOST_ACROSS
from campaign.maps.layout import FARTHEST
from campaign.models import GameNight, Hosting, NightAnswer, Orders, Profile, RoundStanding, TableRules, Turn
from campaign.timetable.fields import LONGEST_NIGHT, MOST_HOURS, DeadlinesFields
from factions.commands.base import Size, UnitValue
from factions.commands.stat_cards import LONGEST_LINE
from factions.models import Battlefield, Faction, Loot, StatCard, Unit
from factions.pictures import Slot
from factions.state import CARD_COLUMNS
from ledger.fields import HIGHEST_LEVEL, MOST_BRICKS, MOST_INCHES
from ledger.models import Campaign, Entry
from ledger.ui.art.crests import EMBLEMS, SHAPES
from playbook.notation import MOST_DICE, MOST_SIDES
from playbook.records import HERO_COUNTS
from playbook.table import FATES
from playbook.units import COMMAND_DICE

Row = dict[str, Any]
Document = dict[str, Any]
Ids = dict[Any, dict[str, int]]  # those of the stored rows, by model and key

# Play can take a figure past the most that one command may set.
MOST = 10**12
key = spelt(r"[a-z0-9_-]{1,220}", "a key: lower-case letters, digits, hyphens and underscores")
compound_key = spelt(r"[a-z0-9_-]+(:[a-z0-9_-]+)*", "a key, or keys joined by colons", 255)
count = number(0, 10**8)
bricks = number(0, MOST)
level = number(0, 10 * HIGHEST_LEVEL)
inches = number(0, MOST, quarters=True)
size = number(0, Size().max_value or 0)
unit_value = number(0, int(UnitValue().max_value or MOST_INCHES), quarters=True)
die = one_of(COMMAND_DICE) | None
sentences = text(10**8)
answers = by_name(line(), values.anything)  # a table game checks its own, when they are used
settings = values.like_command(SettingsFields)

FIGHTER = record(
    {
        **{"key": key, "name": line(), "size": size, "value": unit_value, "brought": size, "damage": size},
        **dict.fromkeys(("hero", "prisoner", "scout", "garrison"), StrictBool),
        **{"command_die": die, "fate": one_of(FATES), "by": key | None},
        **{"bears": list_of(key), "borne": inches},
    },
    optional=(
        *("brought", "damage", "hero", "prisoner", "scout", "garrison", "command_die", "fate", "by"),
        *("bears", "borne"),
    ),
)
COUNTER = record(
    {
        "key": spelt(r"[a-z0-9_-]{1,48}", "a counter's key"),
        "name": line(),
        **dict.fromkeys(("per_round", "per_victory"), number(0, MOST_BRICKS)),
    }
)
GOAL = record({"at_least": inches | None, "last_round": count | None})
HERO_RECORD = record(dict.fromkeys(HERO_COUNTS, count), optional=HERO_COUNTS)
WEAPON = record(
    {
        "name": line(),
        **dict.fromkeys(("use", "range", "damage"), line(blank=True)),
        "notes": line(LONGEST_LINE, blank=True),
    }
)
TACTICS = record(
    {
        "dice": by_name(compound_key, one_of(COMMAND_DICE)),
        "scores": by_name(compound_key, number(0, COMMAND_DICE[-1])),
        "order": list_of(compound_key),
        "swaps": by_name(compound_key, compound_key),
        "ambush": list_of(compound_key),
    }
)
PAYOUT = record(
    {
        **{"key": key, "name": line(), "side": one_of(Side.values[:3]), "defeated": StrictBool},
        **{"starting_value": inches, "lost": inches, "glory": bricks, "sacrifice": bricks, "alert": level},
        "budget": number(-MOST, MOST, quarters=True),
    }
)
EVENT = record({"rule": spelt(r"[A-Z][0-9]{1,2}", "a rule's number, such as P5"), "text": sentences})
OUTCOME = record(
    {"payouts": list_of(PAYOUT), "events": list_of(EVENT), "rescues": by_name(key, key)}, optional=["rescues"]
)
FIRST_MUSTER = record(dict.fromkeys(("units", "garrison", "loot_in_use"), list_of(key)))
DIE = must_be(
    "a die's sides and its face",
    Annotated[list_of(number(-MOST_SIDES, MOST_SIDES)), Field(min_length=2, max_length=2)],
)
MARK = record(
    {
        "kind": one_of(Orders.MARK_KINDS),
        "points": Annotated[list_of(number(0, Orders.ACROSS)), Field(min_length=4, max_length=4)],
    }
)
MENTION = record(
    {
        "kind": spelt(r"[a-z-]{1,20}", "a kind of subject, such as “faction”"),
        "key": compound_key,
        "figure": spelt(r"[a-z_]{1,20}", "a figure's name, such as “budget”"),
        "before": values.anything,  # `history` checks these two against their figure
        "after": values.anything,
    },
    optional=("figure", "before", "after"),
)

# Every JSON column, and the columns that hold less than their type does.
SPECIAL: dict[type[models.Model], dict[str, Any]] = {
    Campaign: {"slug": line(120), "settings": settings, "counters": list_of(COUNTER), "goal": GOAL | None},
    Faction: {
        "colour": spelt(r"#[0-9a-fA-F]{6}", "a colour, such as #c91a09"),
        "crest_shape": one_of(SHAPES),
        "emblem": one_of(EMBLEMS),
        "counters": by_name(key, bricks),
        "alert": level,
    },
    Battlefield: dict.fromkeys(("production", "disrupted", "fortification"), level)
    | {"facilities": list_of(line())},
    StatCard: {
        "size": size,
        "value": Annotated[unit_value, AfterValidator(Decimal)],
        "command_die": die,
        "weapons": list_of(WEAPON),
        **dict.fromkeys(("equipment", "specialties"), list_of(line(LONGEST_LINE))),
    },
    Unit: {
        "size": size,
        "damage": size,
        "value": Annotated[unit_value, AfterValidator(Decimal)],
        "command_die": die,
        "honours": list_of(line()),
        "record": HERO_RECORD,
    },
    Battle: {
        "fortification": level,
        "locals_size": size,
        "waived": list_of(one_of(Waiver.values)),
        "loot_in_use": list_of(key),
        "bennies_given": by_name(key, count),
        "bennies": by_name(key, count),
        "turn_order": list_of(key),
        "tactics": TACTICS | None,
        "report": values.like_command(ReportResultFields) | None,
        "outcome": OUTCOME | None,
    },
    Party: {"key": compound_key, "units": list_of(FIGHTER), "first_muster": FIRST_MUSTER | None},
    Profile: {"key": compound_key, "game": spelt(r"[a-z0-9_-]{1,40}", "a game's key"), "answers": answers},
    TableRules: {"answers": answers},
    Entry: {
        "type": spelt(r"[a-z][a-z-]{0,39}", "the type of a command, such as “recruit”"),
        "summary": sentences,
        "inputs": by_name(line(), values.anything),
        "dice": by_name(line(600), count),
        "created": list_of(compound_key),
    },
    Roll: {
        "author_name": line(150, blank=True),
        "faces": Annotated[list_of(DIE), Field(max_length=MOST_DICE)],
    },
    Story: {"author_name": line(150, blank=True), "published_at": values.moment},
    Photo: {"author_name": line(150, blank=True), "caption": text(LONGEST_CAPTION), "image": text(10**8)},
    Hosting: {"hours": number(1, MOST_HOURS) | None},
    Turn: {"owners": list_of(key), "place": number(-1, 10**8)},
    Orders: {"nth": number(1, 10**8), "marks": Annotated[list_of(MARK), Field(max_length=Orders.MOST_MARKS)]},
    GameNight: {"hours": number(1, LONGEST_NIGHT)},
}


def column(model: type[models.Model], name: str) -> Any:
    if special := SPECIAL.get(model, {}).get(name):
        return special
    field: Any = model._meta.get_field(name)
    if name == "key" or field.is_relation:
        kind = key
    elif field.choices:
        kind = one_of([value for value, _ in field.choices] + [""] * field.blank)
    elif isinstance(field, models.CharField):
        kind = line(field.max_length or 0, blank=field.blank)
    else:
        kind = BY_TYPE[field.get_internal_type()]
    return kind | None if field.null else kind


BY_TYPE: dict[str, Any] = {
    "BooleanField": StrictBool,
    "TextField": text(),
    "DecimalField": Annotated[inches, AfterValidator(Decimal)],
    "PositiveSmallIntegerField": number(0, 2**15 - 1),
    "PositiveIntegerField": count,
    "PositiveBigIntegerField": bricks,
    "IntegerField": number(-(10**8), 10**8),
    "DateField": values.day,
    "DateTimeField": values.moment,
}


def columns(model: type[models.Model], names: Iterable[str]) -> dict[str, Any]:
    return {name: column(model, name) for name in names}


def _rows(model: type[models.Model], names: str, later: str = "", **more: Any) -> Any:
    """Copies of rows, as a JSON column holds them. Older copies lack the `later` fields."""
    plain = [name for name in f"{names} {later}".split() if name not in more]
    return list_of(record(columns(model, plain) | more, later.split()))


SPECIAL[RoundStanding] = {
    "factions": _rows(
        Faction,
        " ".join([*FACTION_FIGURES, "headquarters"]),
        later="npc counters victories team",
        budget=inches,
        team=line() | None,
        army=inches,
        ground=count,
        production=count,
    ),
    "battlefields": _rows(Battlefield, " ".join([*BATTLEFIELD_FIGURES, "owner"])),
    "founding": record(
        {
            "settings": settings,
            "factions": _rows(
                Faction,
                "key name notes colour status glory sacrifice alert headquarters",
                later="npc absent crest_shape emblem counters victories team",
                budget=inches,
                capacity_left=inches,
                team=line() | None,
            ),
            "battlefields": _rows(
                Battlefield, "key name notes owner production disrupted fortification", later="facilities"
            ),
            "stat_cards": _rows(
                StatCard, " ".join(["key name notes faction", *CARD_COLUMNS]), value=unit_value
            ),
            "units": _rows(
                Unit,
                "key name notes faction size damage hero defeated held_at command_die scout",
                record=HERO_RECORD | None,
                later="honours survived record stat_card granted",
                value=unit_value,
                current_value=unit_value,
            ),
            "loot": _rows(Loot, "key name notes at", later="bearer", value=inches, owner=key | None),
        },
        optional=["stat_cards"],
    )
    | None,
}


POINT = must_be(
    f"two whole numbers, x and y, from {-FARTHEST} to {FARTHEST}",
    Annotated[list_of(number(-FARTHEST, FARTHEST)), Field(min_length=2, max_length=2)],
)
MAP = record(
    {"places": by_name(key, POINT), "across": number(LEAST_ACROSS, MOST_ACROSS), "image": text(10**8) | None}
)
PANEL = record({"text": text(), "photo": count}, optional=["text", "photo"])
COMMENT = record(columns(Comment, json_export.COMMENT_FIELDS) | {"text": text(Comment.LONGEST)})
TURN = record(columns(Turn, hostings.TURN_FIELDS) | {"story": count | None})
ORDERS = record(columns(Orders, hostings.ORDERS_FIELDS) | {"photo": count | None, "own_photo": StrictBool})
HOSTING = record(
    columns(Hosting, hostings.HOSTING_FIELDS)
    | {"turns": Annotated[list_of(TURN), Field(max_length=Turn.MOST + 1)], "orders": list_of(ORDERS)}
)
PICTURE = record({"slot": one_of(Slot.values), "key": key})
ANSWER = record(columns(NightAnswer, json_export.ANSWER_FIELDS))
NIGHT = record(
    columns(GameNight, json_export.NIGHT_FIELDS) | {"answers": list_of(ANSWER)}, optional=["answers"]
)
TIMETABLE = record({"deadlines": values.like_command(DeadlinesFields), "nights": list_of(NIGHT)})
CAMPAIGN = record(columns(Campaign, json_export.CAMPAIGN_FIELDS), json_export.LATER_CAMPAIGN_FIELDS)
ENTRY = record(
    columns(Entry, json_export.ENTRY_FIELDS) | {"mentions": list_of(MENTION)}, json_export.LATER_ENTRY_FIELDS
)
STORY = record(
    columns(Story, json_export.STORY_FIELDS)
    | {"text": text(), "panels": list_of(PANEL), "comments": list_of(COMMENT)},
    optional=[*json_export.LATER_STORY_FIELDS, "panels", "comments"],
)
PHOTO = record(
    columns(Photo, json_export.PHOTO_FIELDS) | {"picture": PICTURE},
    optional=[*json_export.LATER_PHOTO_FIELDS, "picture"],
)
OPTIONAL_LISTS = ["hostings", "rolls", *(each.name for each in json_export.SECTIONS if each.optional)]


@cache
def _whole() -> TypeAdapter[Document]:
    sections = {
        each.name: list_of(record(columns(each.model, each.fields), each.later.split()))
        for each in json_export.SECTIONS
    }
    whole = record(
        {
            "format": line(),
            "version": count,
            "campaign": CAMPAIGN,
            **sections,
            "entries": list_of(ENTRY),
            "stories": list_of(STORY),
            "photos": list_of(PHOTO),
            "rolls": list_of(record(columns(Roll, json_export.ROLL_FIELDS))),
            "hostings": list_of(HOSTING),
            "map": MAP,
            "timetable": TIMETABLE,
        },
        optional=[*OPTIONAL_LISTS, "map", "timetable"],
    )
    return TypeAdapter(whole)


def read_document(found: dict[str, Any]) -> Document:
    return {**{name: [] for name in OPTIONAL_LISTS}, **validated(_whole(), found)}


def without(row: Row, *names: str) -> Row:
    return {name: value for name, value in row.items() if name not in names}
