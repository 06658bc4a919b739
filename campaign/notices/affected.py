"""Whom each entry affects. It goes by the rows that changed, so a batch tells as much as its steps would."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.contrib.auth.models import User
from django.db import connection
from django.urls import reverse

from battles import selectors as battles
from battles.hosting import in_turns
from battles.models import Battle, BattlePhase
from battles.verdict import verdict
from campaign.core.agenda import Task, agenda
from campaign.core.rounds import second_time
from campaign.core.standings import winner_told
from campaign.notices.posting import Word, end_waits, end_waits_named, post
from factions.models import Faction
from factions.selectors import factions
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Entry, Mention, Phase, Role
from ledger.snapshots import Change
from ledger.undo import books_before

# In `Campaign.replays`, stands for every move that is not named there.
LATEST = ""
TOLD_IN_A_BATCH = ("ruling", "grant", "strike-deal", "set-teams")
RULES = {"settings", "counters", "goal"}  # columns of the campaign

# Each member, once for each of their seats. See `ledger.queries` for why it is SQL.
MEMBERS = """
    SELECT member.user_id, role, may_found, faction_id, stand_in, email <> '' AND choice.id IS NOT NULL,
        EXISTS (SELECT 1 FROM campaign_chat WHERE campaign_id = %s)
    FROM ledger_member member
    JOIN auth_user ON auth_user.id = member.user_id AND is_active
    LEFT JOIN factions_seat ON member_id = member.id
    LEFT JOIN campaign_emailchoice choice ON choice.user_id = member.user_id
    WHERE member.campaign_id = %s
"""


@dataclass(frozen=True)
class News:
    factions: Collection[Faction] | None  # None is every member
    text: str
    key: str
    link: str
    chat: bool = True
    founders: bool = False  # also for those who have a Faction yet to found
    gms: bool = False
    until: str = ""  # the wait whose end takes it out of the unread count


def watch(books: Books, entry: Entry) -> None:
    news, moves = list(_events(books, entry)), []
    if entry.reverses:
        before = books_before(books, entry)
        _begin_replay(books, before, entry)
        news += _reports_brought_back(books, before, entry)
    # While work is owed the moves are not known. Its own entry comes next.
    if not books.campaign.pending:
        moves = list(_moves(books))
        end_waits(books.campaign, [*(each.until for each in moves), *_other_waits(books)])
    if entry.type == "found-faction" and entry.user_id:
        end_waits_named(books.campaign, (each.until for each in moves if each.founders), user=entry.user_id)
    # Whoever gave the command has just been shown what it did.
    _post(books, [*news, *moves], lambda user: user != entry.user_id)


def _other_waits(books: Books) -> Iterator[str]:
    """What is news only while it lasts, besides moves: the round, an attack, a report and a turn."""
    yield f"round:{books.campaign.round}"
    yield from (f"battle:{battle.pk}" for battle in battles.open_battles(books))
    yield from (f"confirm:{_spoils(books, battle)}" for battle in _unconfirmed(books))
    yield from (wait for _, state in in_turns(books) for wait in state.waits.values())


def _unconfirmed(books: Books) -> list[Battle]:
    reported = (each for each in battles.open_battles(books) if each.phase == BattlePhase.SPOILS)
    return [each for each in reported if not each.confirmed]


def _spoils(books: Books, battle: Battle) -> str:
    return reverse("spoils", args=[books.campaign.slug, battle.key])


def _to_confirm(books: Books, battle: Battle, key: str) -> News:
    text = f"A result was reported for {battle.mention}. Check it, and confirm it."
    enemies, link = battles.awaited(books, battle), _spoils(books, battle)
    return News(enemies, text, key, link, gms=not enemies, until=f"confirm:{link}")


def _reports_brought_back(books: Books, before: Books, entry: Entry) -> Iterator[News]:
    all_along = {battle.pk for battle in _unconfirmed(before)}
    for battle in _unconfirmed(books):
        if battle.pk not in all_along:
            yield replace(_to_confirm(books, battle, f"entry:{entry.revision}:{battle.pk}"), chat=False)


def tell_newcomer(books: Books, user: User) -> None:
    """Somebody's seats or rights have changed, so the moves that are open may be news to them."""
    news = [replace(each, chat=False) for each in _moves(books)]
    for task in agenda(books):
        if task.kind == "confirm":  # the report's own notice went to whoever had the seat then
            move = _your_move(task, f"confirm:{task.faction.pk}:{task.link}", chat=False)
            news.append(replace(move, until=f"confirm:{task.link}"))
    _post(books, news, lambda each: each == user.pk)


def _post(books: Books, news: list[News], is_told: Callable[[int], bool]) -> None:
    if not news:
        return
    everyone: set[int] = set()
    gms: set[int] = set()
    by_email: set[int] = set()
    may_found: set[int] = set()
    have_founded: set[int] = set()
    seated: dict[int | None, set[int]] = defaultdict(set)
    founded, has_chat = {faction.pk for faction in books.find(Faction)}, False
    for user, role, founds, faction, stand_in, wants_email, chat in _members(books.campaign.pk):
        everyone.add(user)
        gms.update([user] if role == Role.GM else [])
        seated[None if role == Role.SPECTATOR else faction].add(user)
        may_found.update([user] if founds and role == Role.PLAYER else [])
        have_founded.update([user] if faction in founded and not stand_in else [])
        by_email.update([user] if wants_email else [])
        has_chat = bool(chat)

    def readers(each: News) -> set[int]:
        if each.factions is None:
            return set(filter(is_told, everyone))
        players = {user for faction in each.factions for user in seated[faction.pk] if not faction.npc}
        if each.gms or any(faction.npc for faction in each.factions):  # F3: it is theirs to play
            players |= gms
        return set(filter(is_told, players | (may_found - have_founded if each.founders else set())))

    words = [
        Word(readers(each), each.text, each.key, each.link, each.chat and has_chat, each.until)
        for each in news
    ]
    post(books.campaign, words, by_email)


def _members(campaign_id: int) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(MEMBERS, [campaign_id, campaign_id])
        return list(cursor)


def _moves(books: Books) -> Iterator[News]:
    """News of whose move it is.

    Every open task, each time: its key sees to it that a player hears of it once.
    """
    campaign = books.campaign
    if campaign.pending:
        return

    def this_time(key: str) -> str:
        replay = campaign.replays.get(key, campaign.replays.get(LATEST))
        return f"{key}:{replay}" if replay else key

    for key, task in _open_moves(books).items():
        yield _your_move(task, this_time(key), chat=task.kind not in ("develop", "fight"))
    for key in _open_founding(books):
        text, link = "Your move: found your Faction.", reverse("found", args=[campaign.slug])
        yield News((), text, this_time(key), link, chat=False, founders=True, until=this_time(key))


def _your_move(task: Task, key: str, *, chat: bool) -> News:
    text = f"Your move, {task.faction.name}: {task.deed}."
    return News([task.faction], text, key, task.link, chat, until=key)


def _open_founding(books: Books) -> set[str]:
    """The key of this round's chance to found a Faction, while it lasts."""
    campaign = books.campaign
    is_open = campaign.phase in COMMANDS["found-faction"].phases and not campaign.archived
    return {f"found:{campaign.round}"} if is_open else set()


def _open_moves(books: Books) -> dict[str, Task]:
    tables, moves = battles.open_battles(books), {}
    for task in agenda(books):
        if task.ready and task.kind not in ("confirm", "orders"):  # a report or a turn asks for those itself
            # An undone battle gives up its key, so the row's id tells it from the next.
            table = [battle.pk for battle in tables if f"/battles/{battle.key}/" in task.link]
            key = f"move:{books.campaign.round}:{task.faction.pk}:{task.kind}:{table}"
            key += second_time(books, task.faction) if task.kind in ("declare", "develop") else ""
            moves[key + (task.deed if task.kind == "ally" else "")] = task
    return moves


def _begin_replay(books: Books, before: Books, entry: Entry) -> None:
    """Renew the keys of move notices.

    After an undo every move is news again, but for those that have been open all along.
    """
    campaign, was = books.campaign, books.campaign.replays
    now, then = ({*_open_moves(each), *_open_founding(each)} for each in (books, before))
    all_along = now & then
    campaign.replays = {key: was.get(key, was.get(LATEST)) for key in all_along} | {LATEST: entry.revision}


def _events(books: Books, entry: Entry) -> Iterator[News]:
    campaign, key = books.campaign, f"entry:{entry.revision}"
    if entry.reverses or entry.type == "ruling":
        text = f"{entry.actor}: {entry.summary}" if entry.actor else entry.summary
        if (winner := winner_told(books.trial())) not in text:
            text += f" {winner}"
        history = reverse("history", args=[campaign.slug])
        yield News(_touched(books, entry), text, key, history, chat=entry.takes_back is None)
        return
    home = campaign.get_absolute_url()
    for change in entry.changes:
        row = books.row_of(change)
        if isinstance(row, Battle):
            yield from _of_battle(books, entry, row, change)
    if campaign.one_battle and entry.type in ("batch", "open-development"):
        return  # its players hear nothing of rounds
    was = _campaign_columns(entry)
    if "phase" in was and campaign.phase == Phase.ENDED:
        yield News(None, f"The campaign has ended. {winner_told(books.trial())}", key, home)
    elif "round" in was:
        yield News(None, f"Round {campaign.round} has begun.", key, home, until=f"round:{campaign.round}")
    elif "phase" in was and campaign.phase == Phase.DEVELOPMENT:
        yield News((), f"Round {campaign.round}’s battles are over, and development is open.", key, home)
    elif was & RULES and campaign.phase != Phase.SETUP:
        yield News(None, entry.summary, key, reverse("history", args=[campaign.slug]))
    elif entry.type == "batch" and any(
        step.get("type") in TOLD_IN_A_BATCH for step in entry.inputs["commands"]
    ):
        yield News(_touched(books, entry), entry.summary, key, reverse("history", args=[campaign.slug]))
    elif entry.type in COMMANDS and COMMANDS[entry.type].notifies:
        yield News(_touched(books, entry), entry.summary, key, home, chat=False)


def _campaign_columns(entry: Entry) -> set[str]:
    """Those that the entry changed."""
    return {name for change in entry.changes if change["kind"] == "campaign" for name in change["before"]}


def _of_battle(books: Books, entry: Entry, battle: Battle, change: Change) -> Iterator[News]:
    slug, was, key = books.campaign.slug, change["before"], f"entry:{entry.revision}:{battle.pk}"
    link = reverse("battle", args=[slug, battle.key])
    defenders = [battle.defender] if battle.defender else []
    if battle.phase == BattlePhase.CALLED_OFF:
        if "phase" in was:
            text = f"The attack on {battle.place} was called off."
            yield News([battle.offensive, *defenders], text, key, books.campaign.get_absolute_url())
    elif battle.settled:
        if "settled" in was or was.get("void"):
            fought = [party.faction for party in battles.fighting(books, battle)]
            text = f"The {battle.mention[4:]} is over. {verdict(battle).headline}."
            yield News([*fought, *defenders], text, key, link)
    elif battle.phase == BattlePhase.SPOILS and not battle.confirmed:
        if "report" in was or "phase" in was or was.get("void"):
            yield _to_confirm(books, battle, key)
    elif was.get("void"):
        text = f"Under attack, {battle.defender}! " if battle.defender else ""
        text += f"{battle.offensive.name} declared {battle.mention}."
        yield News(defenders, text, key, link, until=f"battle:{battle.pk}")


def _touched(books: Books, entry: Entry) -> list[Faction] | None:
    """The Factions that an entry is about, or everybody if the round, the phase or the rules moved."""
    if books.campaign.phase == Phase.ENDED:  # the winner may have changed
        return None
    if _campaign_columns(entry) & {"round", "phase", *RULES}:
        return None
    keys = set(Mention.objects.filter(entry_id=entry.pk, kind="faction").values_list("key", flat=True))
    return [faction for faction in factions(books) if faction.key in keys]
