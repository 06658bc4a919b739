"""A new season: another campaign, in its set-up, that begins with what an old one holds or held."""

import hashlib
from decimal import Decimal
from typing import Any, cast

from django.contrib.auth.models import User

from battles.selectors import open_battles
from battles.stories.picture_editing import carry_pictures
from campaign.core.notes import CurrentNotes
from campaign.core.standings import holdings, is_at_least
from campaign.maps.arranging import carry_over
from campaign.models import Profile, RoundStanding, TableRules
from campaign.notices.posting import members_of, tell
from factions.counters import counters
from factions.goods import Goods, add
from factions.models import Battlefield, Faction, Loot, Seat, StatCard, Unit
from factions.state import CARD_COLUMNS
from ledger import gateway, work
from ledger.access.codes import carry_codes
from ledger.archiving import set_archived
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import Choice, Fields, Flag, Name
from ledger.models import Campaign, Entry, Member, Phase
from ledger.rows import Row
from playbook.records import hero_record
from playbook.refusal import Refusal, invalid
from playbook.words import counted

ENTRY = "new-season"
STARTS = ("present", "founding")


class SeasonFields(Fields):
    name = Name()
    start = Choice(STARTS, help_text="The campaign as it stands, or as it stood when its first round began.")
    archive = Flag(default=False, help_text="Archive the old campaign.")


def check_start(books: Books, start: str) -> None:
    if start == "founding":
        if books.campaign.phase == Phase.SETUP:
            message = "This campaign has not started, so it has no founding to go back to."
            raise Refusal("wrong-phase", message, field="start")
        return
    work.refuse_while_owed(books)
    if battles := open_battles(books):
        message = f"Finish or call off {battles[0].mention} first: its bricks and losses are not settled."
        raise Refusal("engaged", message, field="start")


def new_season(books: Books, name: str, start: str, archive: bool = False, once: str = "") -> Campaign:
    """Start a new season. A repeat of `once`, an idempotency key, gets the first season."""
    require_gm(books, "start a new season")
    user = cast(User, books.caller.user)
    inputs = {"name": name, "start": start, "archive": archive, "after": books.campaign.slug}
    digest = once and hashlib.sha256(ascii((user.pk, books.campaign.pk, once)).encode()).hexdigest()
    with gateway.locked(books.campaign.pk, books.caller) as old:
        mine = Entry.objects.filter(campaign__members__user=user, revision=1, type=ENTRY)
        if digest and (first := mine.filter(idempotency_key=digest).first()):
            if first.inputs != inputs:
                raise invalid(f"This request has already started a season, {first.campaign}.")
            return first.campaign
        check_start(old, start)
        held = holdings(old) if start == "present" else _founding(old)
        campaign = gateway.open_campaign(user, name, held["settings"])
        with gateway.locked(campaign.pk, books.caller) as new:
            new.campaign.counters, new.campaign.ranking = old.campaign.counters, old.campaign.ranking
            factions = _furnish(new, held)
            _carry_goal(old.campaign.goal, new)
            _carry_table_games(old, new)
            carry_pictures(old, new)
            entry = gateway.append(new, ENTRY, _told(old, start, held), inputs=inputs, idempotency_key=digest)
            new.campaign.undo_floor = entry.revision
            new.campaign.comments_off = old.campaign.comments_off
            new.campaign.save(update_fields=["undo_floor", "comments_off"])
        _seat_again(old.campaign, new.campaign, user, factions)
        carry_codes(old.campaign, new.campaign)
        carry_over(old, new.campaign)
        _announce(old.campaign, new.campaign, user)
        if archive:
            set_archived(old, True)
        return new.campaign


def _founding(books: Books) -> dict[str, Any]:
    for standing in books.find(RoundStanding, round=0):
        if standing.founding:
            held = CurrentNotes(books.campaign).in_founding(standing.founding)
            # Crests, like pictures, are today's.
            crests = {
                each.key: {"crest_shape": each.crest_shape, "emblem": each.emblem}
                for each in books.find(Faction)
            }
            return held | {"factions": [each | crests[each["key"]] for each in held["factions"]]}
    raise Refusal("wrong-phase", "This campaign has no record of its founding.", field="start")


def _told(old: Books, start: str, held: dict[str, Any]) -> str:
    round = old.campaign.round
    when = "at its founding" if start == "founding" else f"in round {round}" if round else "in its set-up"
    return (
        f"A new season began from {old.campaign} as it stood {when}, with "
        f"{counted(len(held['factions']), 'Faction')}, {counted(len(held['battlefields']), 'Battlefield')} "
        f"and {counted(len(held['units']), 'unit')}."
    )


def _like(model: type[Row], told: dict[str, Any], columns: str, **links: Any) -> Row:
    """A new row like one in the old campaign's record. A column that it lacks takes its default."""
    values = {name: told[name] for name in ("key", "name", "notes", *columns.split()) if name in told}
    figures = {name: Decimal(str(values[name])) for name in ("budget", "value") if name in values}
    return model(**values | figures | links)


def _add(books: Books, rows: list[Row]) -> dict[str, Row]:
    return {row.key: row for row in books.add_all(rows, announce=False)}


def _furnish(books: Books, held: dict[str, Any]) -> dict[str, Faction]:
    columns = "colour crest_shape emblem status npc budget glory sacrifice alert"
    factions = _add(
        books, [_like(Faction, each, columns, position=place) for place, each in enumerate(held["factions"])]
    )
    for each in held["factions"]:
        faction, counts = factions[each["key"]], each.get("counters", {})
        faction.team = each.get("team") or ""
        add(faction, Goods(counters={c.key: counts.get(c.key, 0) for c in counters(books.campaign)}))
    columns = "production disrupted fortification facilities"
    ground = _add(
        books,
        [
            _like(Battlefield, each, columns, owner=factions.get(each["owner"]))
            for each in held["battlefields"]
        ],
    )
    for each in held["factions"]:
        factions[each["key"]].headquarters = ground.get(each["headquarters"])
    columns = " ".join(CARD_COLUMNS)
    drawn = held.get("stat_cards", [])  # a founding from before stat cards has none
    cards = _add(books, [_like(StatCard, each, columns, faction=factions[each["faction"]]) for each in drawn])
    columns = "size value damage hero defeated command_die scout honours survived granted"
    units = [
        _like(
            Unit,
            each,
            columns,
            faction=factions[each["faction"]],
            held_at=ground.get(each["held_at"]),
            stat_card=cards.get(each.get("stat_card")),
            record=hero_record(each.get("record") or {}),
        )
        for each in held["units"]
    ]
    army = _add(books, units)
    loot = [
        _like(Loot, each, "value", at=ground[each["at"]])
        if each["at"]
        else _like(
            Loot, each, "value", carrier=factions.get(each["owner"]), bearer=army.get(each.get("bearer"))
        )
        for each in held["loot"]
    ]
    _add(books, loot)
    return factions


def _carry_goal(goal: dict[str, Any] | None, new: Books) -> None:
    """G3: today's goal, without a figure that the season has reached before it starts."""
    if goal and is_at_least(new, goal["at_least"]):
        goal = goal | {"at_least": None}
    new.campaign.goal = goal if goal and any(goal.values()) else None


def _carry_table_games(old: Books, new: Books) -> None:
    """Today's house rules, and today's profiles of the units that the season has."""
    units, profiles = {unit.key: unit for unit in new.find(Unit)}, old.find(Profile)
    old.by_id(Unit, [each.unit_id for each in profiles])
    carried = [
        Profile(key=each.key, game=each.game, unit=units[each.unit.key], kind=each.kind, answers=each.answers)
        for each in profiles
        if each.unit.key in units
    ]
    _add(new, carried)
    _add(new, [TableRules(key=each.key, answers=each.answers) for each in old.find(TableRules)])


def _seat_again(old: Campaign, new: Campaign, founder: User, factions: dict[str, Faction]) -> None:
    """Today's members, at those of their Factions that the season has."""
    others = old.members.exclude(user=founder).order_by("pk")
    Member.objects.bulk_create(
        Member(campaign=new, user_id=each.user_id, role=each.role, may_found=each.may_found)
        for each in others
    )
    members = {member.user_id: member for member in new.members.all()}
    seats = Seat.objects.filter(member__campaign=old, faction__void=False, stand_in=False).order_by("pk")
    Seat.objects.bulk_create(
        Seat(member=members[user_id], faction=factions[key])
        for user_id, key in seats.values_list("member__user_id", "faction__key")
        if key in factions
    )


def _announce(old: Campaign, new: Campaign, founder: User) -> None:
    """Announce a new season in the old campaign's inbox and chat, where people are still looking."""
    others = [user for user in members_of(old) if user != founder]
    text = f"A new season is being set up: {new}."
    tell(others, text, key=f"season:{new.pk}", link=new.get_absolute_url(), campaign=old, chat=True)
