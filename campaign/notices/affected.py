"""Whom each entry affects. It goes by the rows that changed, so a batch tells as much as its steps would."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from battles import selectors as battles
from battles.models import Battle, BattlePhase
from campaign.core.agenda import Task, agenda
from campaign.notices.posting import Word, post
from factions.models import Faction
from factions.selectors import factions
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Entry, Member, Mention, Phase, Role
from ledger.snapshots import Change
from ledger.undo import books_before

# In `Campaign.replays`, stands for every move that is not named there.
LATEST = ""


@dataclass(frozen=True)
class News:
    factions: Collection[Faction] | None  # None is every member
    text: str
    key: str
    link: str
    chat: bool = True


def watch(books: Books, entry: Entry) -> None:
    if entry.reverses:
        _begin_replay(books, entry)
    news = [*_events(books, entry), *_moves(books)]
    if not news:
        return
    everyone: set[int] = set()
    by_email: set[int] = set()
    seated: dict[int | None, set[int]] = defaultdict(set)
    has_chat = False
    for user, role, faction, email, choice, chat in _members(books.campaign.pk):
        everyone.add(user)
        seated[None if role == Role.SPECTATOR else faction].add(user)
        by_email.update([user] if email and choice else [])
        has_chat = chat is not None

    def readers(each: News) -> set[int]:
        """Whoever gave the command has just been shown what it did."""
        if each.factions is None:
            return {user for user in everyone if user != entry.user_id}
        return {user for faction in each.factions for user in seated[faction.pk] if user != entry.user_id}

    words = [Word(readers(each), each.text, each.key, each.link, each.chat and has_chat) for each in news]
    post(books.campaign, words, by_email)


def _members(campaign_id: int) -> QuerySet[Member, tuple[Any, ...]]:
    return Member.objects.filter(campaign_id=campaign_id, user__is_active=True).values_list(
        "user_id", "role", "seats__faction_id", "user__email", "user__email_choice", "campaign__chat"
    )


def _moves(books: Books) -> Iterator[News]:
    """Every open task, each time: its key sees to it that a player hears of it once."""
    campaign = books.campaign
    if campaign.pending:
        return
    for key, task in _open_moves(books).items():
        replay = campaign.replays.get(key, campaign.replays.get(LATEST))
        text, chat = f"Your move, {task.faction.name}: {task.deed}.", task.kind not in ("develop", "fight")
        yield News([task.faction], text, f"{key}:{replay}" if replay else key, task.link, chat)


def _open_moves(books: Books) -> dict[str, Task]:
    tables, moves = battles.open_battles(books), {}
    for task in agenda(books):
        if task.ready and task.kind != "confirm":  # each report asks for that itself
            # An undone battle gives up its key, so the row's id tells it from the next.
            table = [battle.pk for battle in tables if f"/battles/{battle.key}/" in task.link]
            key = f"move:{books.campaign.round}:{task.faction.pk}:{task.kind}:{table}"
            moves[key + (task.deed if task.kind == "ally" else "")] = task
    return moves


def _begin_replay(books: Books, entry: Entry) -> None:
    """After an undo every move is news again, but for those that have been open all along."""
    campaign, was = books.campaign, books.campaign.replays
    all_along = _open_moves(books).keys() & _open_moves(books_before(books, entry)).keys()
    campaign.replays = {key: was.get(key, was.get(LATEST)) for key in all_along} | {LATEST: entry.revision}
    campaign.save(update_fields=["replays"])


def _events(books: Books, entry: Entry) -> Iterator[News]:
    campaign, key = books.campaign, f"entry:{entry.revision}"
    if entry.reverses or entry.type == "ruling":
        text = f"{entry.actor}: {entry.summary}" if entry.actor else entry.summary
        history = reverse("history", args=[campaign.slug])
        yield News(_touched(books, entry), text, key, history, chat=entry.takes_back is None)
        return
    home = campaign.get_absolute_url()
    for change in entry.changes:
        row = books.row_of(change)
        if isinstance(row, Battle):
            yield from _of_battle(books, entry, row, change)
    was = {name for change in entry.changes if change["kind"] == "campaign" for name in change["before"]}
    if "phase" in was and campaign.phase == Phase.ENDED:
        yield News(None, "The campaign has ended.", key, home)
    elif "round" in was:
        yield News(None, f"Round {campaign.round} has begun.", key, home)
    elif "phase" in was and campaign.phase == Phase.DEVELOPMENT:
        yield News((), f"Round {campaign.round}’s battles are over, and development is open.", key, home)
    elif "settings" in was and campaign.phase != Phase.SETUP:
        yield News(None, entry.summary, key, reverse("history", args=[campaign.slug]))
    elif entry.type == "batch" and any(step.get("type") == "ruling" for step in entry.inputs["commands"]):
        yield News(_touched(books, entry), entry.summary, key, reverse("history", args=[campaign.slug]))
    elif entry.type in COMMANDS and COMMANDS[entry.type].notifies:
        yield News(_touched(books, entry), entry.summary, key, home, chat=False)


def _of_battle(books: Books, entry: Entry, battle: Battle, change: Change) -> Iterator[News]:
    slug, was, key = books.campaign.slug, change["before"], f"entry:{entry.revision}:{battle.pk}"
    link = reverse("battle", args=[slug, battle.key])
    defenders = [battle.defender] if battle.defender else []
    if battle.phase == BattlePhase.CALLED_OFF:
        if "phase" in was:
            text = f"The Offensive at {battle.place} was called off."
            yield News([battle.offensive, *defenders], text, key, books.campaign.get_absolute_url())
    elif battle.settled:
        if "settled" in was or was.get("void"):
            fought = [party.faction for party in battles.fighting(books, battle)]
            victor = f"Victory: {battle.victor.name}." if battle.victor else "No Faction is the victor."
            text = f"The result of {battle.mention} is settled. {victor}"
            yield News([*fought, *defenders], text, key, link)
    elif battle.phase == BattlePhase.SPOILS and not battle.confirmed:
        if "report" in was or "phase" in was or was.get("void"):
            text = f"A result was reported for {battle.mention}. Check it, and confirm it."
            yield News(battles.awaited(books, battle), text, key, reverse("spoils", args=[slug, battle.key]))
    elif was.get("void"):
        text = f"Under attack, {battle.defender}! " if battle.defender else ""
        yield News(defenders, f"{text}{battle.offensive.name} declared {battle.mention}.", key, link)


def _touched(books: Books, entry: Entry) -> list[Faction] | None:
    """The Factions that an entry is about, or everybody if the round, the phase or the rules moved."""
    for change in entry.changes:
        if change["kind"] == "campaign" and {"round", "phase", "settings"} & set(change["before"]):
            return None
    keys = set(Mention.objects.filter(entry_id=entry.pk, kind="faction").values_list("key", flat=True))
    return [faction for faction in factions(books) if faction.key in keys]
