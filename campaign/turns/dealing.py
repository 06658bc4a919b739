"""B2: opening turns, and keeping the open one true to the table."""

from dataclasses import asdict, replace

from battles.hosting import Hosted, factions_in, hosted
from campaign.models.turns import Turn
from campaign.notices.posting import end_waits_named
from campaign.timetable.clocks import follow
from campaign.turns import drafts
from campaign.turns.announcing import announce, tell_of_new_readers
from campaign.turns.forum import ForumBattle
from campaign.turns.set_aside import follow_series, set_aside
from factions.models import Faction, Seat
from ledger.gateway import save_campaign
from ledger.models import Entry
from ledger.snapshots import plain
from playbook.names import public_name
from playbook.table import LOCALS


def refresh(forum: ForumBattle, entry: Entry | None = None) -> None:
    """Bring the open turn, its summary, its clock and the notices up to date. The campaign must be locked."""
    books, battle = forum.books, forum.battle
    was = hosted(books, battle) or Hosted(series=battle.reopened_at)
    if was.series != battle.reopened_at:
        follow_series(forum)
    if forum.in_combat and (forum.hosting.host_id or forum.unpublished):
        _deal(forum)
    now = _summary(forum)
    _store(forum, now)
    if was.mark or now.mark:
        follow(books, entry)
    if ended := {*was.waits.values()} - {*now.waits.values()}:
        end_waits_named(books.campaign, ended)
    tell_of_new_readers(forum, was, now)
    announce(forum)


def _deal(forum: ForumBattle) -> None:
    turn, last = forum.unpublished, forum.published[-1:]
    after, able = last[0].place if last else -1, forum.able | _staying(forum)
    if forum.hosting.together:
        # Everyone acts at once, so no rush is owed if the battle goes back to single turns.
        place, owners = max(after, len(forum.order.rushing) - 1), forum.order.order
        dealt = place, [key for key in owners if key in able and key != LOCALS], False
    elif (next_place := forum.order.place_after(after, able)) is None:
        dealt = after, [], False
    else:
        dealt = next_place, [forum.order.owner(next_place)], forum.order.is_rush(next_place)
    if turn is None:
        turn = Turn(campaign=forum.books.campaign, number=len(forum.turns) + 1, **forum.series)
        forum.turns.append(turn)
    elif dealt == (turn.place, turn.owners, turn.rush):
        return
    if dealt[0] != turn.place:
        turn.deadline = None  # its new clock sets it
    turn.place, turn.owners, turn.rush = dealt
    turn.save()


def _staying(forum: ForumBattle) -> set[str]:
    """Those that fell in their own turn. It stays theirs if their orders are in, or the host has begun it."""
    turn = forum.unpublished
    if turn is None or not (fallen := set(turn.owners) - forum.able):
        return set()
    return fallen if drafts.is_begun(forum) else fallen & forum.orders_for(turn).keys()


def number_of_next_turn(forum: ForumBattle, faction: Faction) -> int | None:
    """The Faction's first turn after the open one, if the table stays as it is."""
    turn = forum.open_turn
    if turn is None or faction.key not in forum.able or faction.key not in forum.order.order:
        return None
    number, place = turn.number + 1, forum.order.place_after(turn.place, forum.able)
    while not forum.hosting.together and place is not None and forum.order.owner(place) != faction.key:
        number, place = number + 1, forum.order.place_after(place, forum.able)
    return number


def _summary(forum: ForumBattle) -> Hosted:
    hosting, turn, last = forum.hosting, forum.open_turn, forum.published[-1:]
    summary = Hosted(
        players=_players(forum),
        host_id=hosting.host_id,
        host=hosting.host_name,
        hours=hosting.hours or 0,
        series=forum.battle.reopened_at,
        published=last[0].number if last else 0,
        published_at=last[0].revision if last else 0,
        has_set_aside=set_aside(forum).exists(),
    )
    if turn is None:
        return summary
    stalled = bool(forum.stall)
    timed = bool(hosting.hours) and not stalled
    return replace(
        summary,
        turn=turn.number,
        turn_id=turn.pk,
        owners=turn.owners,
        rush=turn.rush,
        awaited=[] if stalled else forum.awaited(turn),
        stalled=stalled,
        mark=f"orders:{turn.pk}:{turn.place}" if timed else "",
        deadline=turn.deadline.isoformat() if timed and turn.deadline else "",
    )


def _players(forum: ForumBattle) -> dict[str, dict[str, str]]:
    found: dict[int, dict[str, str]] = {faction.pk: {} for faction in forum.factions.values()}
    seats = Seat.objects.filter(faction__in=found.keys() & factions_in(forum.books, forum.battle))
    for faction, user, username in seats.values_list("faction", "member__user", "member__user__username"):
        found[faction][str(user)] = public_name(username)
    return {key: found[faction.pk] for key, faction in forum.factions.items()}


def _store(forum: ForumBattle, summary: Hosted) -> None:
    campaign = forum.books.campaign
    listed = campaign.hosted_battles | {str(forum.battle.pk): plain(asdict(summary))}
    if listed != campaign.hosted_battles:
        campaign.hosted_battles = listed
        save_campaign(campaign, "hosted_battles")
