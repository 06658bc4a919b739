"""What members are told about a forum battle. No notice quotes orders or a draft."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from battles.hosting import Hosted, awaited_factions
from campaign.core.turn_tasks import by_when, orders_deed
from campaign.models.turns import Turn
from campaign.notices.posting import members_of, players_of, tell
from campaign.sharing.texts import post_turn
from campaign.turns.forum import ForumBattle
from factions.models import Faction
from ledger.models import Role
from playbook.words import listed


def announce(forum: ForumBattle) -> None:
    """Tell whoever the battle now waits for. The keys see to it that each hears of it once."""
    campaign, state, turn, term = forum.books.campaign, forum.state, forum.open_turn, forum.hosting.term
    if turn is None or campaign.archived:
        return
    if state.stalled:
        _tell(forum, members_of(campaign, Role.GM), forum.stall, f"stalled:{turn.pk}:{term}", "hosting")
        return
    for faction in awaited_factions(forum.books, state):
        users = players_of(campaign, [faction]) or members_of(campaign, Role.GM)
        text, key = _your_move(forum, state, turn, faction), f"orders:{turn.pk}:{faction.pk}:{term}"
        _tell(forum, users, text, key, "orders", faction.key, until=state.waits[faction.key])
    if not state.awaited:
        if forum.orders_for(turn):
            text = f"All orders are in for turn {turn.number} of {forum.battle.mention}."
        else:
            text = f"Turn {turn.number} of {forum.battle.mention} awaits no orders."
        key = f"in:{turn.pk}:{turn.place}:{term}"
        _tell(forum, _host(forum), f"{text} The table is yours.", key, "host", until=state.waits[None])


def _your_move(forum: ForumBattle, state: Hosted, turn: Turn, faction: Faction) -> str:
    mention, by = forum.battle.mention, by_when(forum.books, state)
    if faction.key in forum.orders_for(turn):
        return (
            f"Your move, {faction}: send your orders for turn {turn.number} of {mention} again{by}. "
            f"{state.host} is the host now, and cannot read those that were sealed before."
        )
    seen = f"Turn {state.published} was published. " if state.published else ""
    return f"{seen}Your move, {faction}: {orders_deed(forum.battle, state)}{by}."


def tell_named(forum: ForumBattle) -> None:
    hosting, key = forum.hosting, f"named:{forum.hosting.pk}:{forum.hosting.term}"
    how = "sealed" if hosting.sealed else "open"
    _tell(forum, _others(forum, _host(forum)), f"You are the host of {forum.battle.mention}.", key, "host")
    text = f"{hosting.host_name} is hosting {forum.battle.mention}, turn by turn, with {how} orders."
    players = players_of(forum.books.campaign, forum.factions.values())
    _tell(forum, _others(forum, players), text, key, "battle", chat=True)


def tell_of_new_readers(forum: ForumBattle, was: Hosted, now: Hosted) -> None:
    """B3: a GM can seat anybody, so a Faction's players hear of each new reader of its sealed orders."""
    if not (forum.hosting.sealed and was.turn and now.turn):
        return
    for key, players in now.players.items():
        before, faction = was.players.get(key, players), forum.factions[key]
        for user in sorted(players.keys() - before.keys()):
            text = f"{players[user]} now plays {faction}, and will see its sealed orders in {forum.battle.mention}."
            mates = User.objects.filter(pk__in=before.keys() & players.keys())
            _tell(forum, mates, text, f"reader:{now.turn_id}:{faction.pk}:{user}", "orders", key)


def tell_rewritten(forum: ForumBattle, turn: Turn, faction: Faction) -> None:
    """The host may have read them already. Once an hour is enough."""
    text = f"{faction} changed the orders for turn {turn.number} of {forum.battle.mention}."
    key = f"rewritten:{turn.pk}:{faction.pk}:{timezone.now():%F %H}"
    _tell(forum, _others(forum, _host(forum)), text, key, "host")


def tell_published(forum: ForumBattle, turn: Turn) -> None:
    """B5: to every member and the chat. Those whose move it now is have heard already, with their move."""
    campaign, following = forum.books.campaign, forum.open_turn
    keys = forum.awaited(following) if following and not forum.stall else []
    awaited = [forum.factions[key] for key in keys]
    told = players_of(campaign, awaited)
    readers = _others(forum, (user for user in members_of(campaign) if user not in told))
    text = f"Turn {turn.number} of {forum.battle.mention} was published."
    if awaited:
        text += f" Next to give orders: {listed(map(str, awaited))}."
    posted = post_turn(forum.books, forum.battle, turn, text)
    _tell(forum, readers, text, f"published:{turn.pk}", "turn", str(turn.number), chat=not posted)


def _host(forum: ForumBattle) -> list[User]:
    return list(User.objects.filter(pk=forum.hosting.host_id or 0))


def _others(forum: ForumBattle, users: Iterable[User]) -> list[User]:
    """Nobody is told of their own deed."""
    return [user for user in users if user != forum.books.caller.user]


def _tell(
    forum: ForumBattle,
    users: Iterable[User],
    text: str,
    key: str,
    route: str,
    *keys: str,
    chat: bool = False,
    until: str = "",
) -> None:
    campaign = forum.books.campaign
    link = reverse(route, args=[campaign.slug, forum.battle.key, *keys])
    tell(users, text, key=f"turns:{key}", link=link, campaign=campaign, chat=chat, until=until)
