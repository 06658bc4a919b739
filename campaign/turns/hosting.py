"""B1: naming a battle's host, and losing one."""

from typing import Any

from django.contrib.auth.models import User

from battles.hosting import all_hosted, hosted
from battles.models import Battle, BattlePhase, Story
from battles.selectors import battle_keyed, open_battles
from campaign.models.turns import Hosting, Orders, Turn
from campaign.timetable.fields import MOST_HOURS
from campaign.timetable.setting import fix_time_zone
from campaign.turns.announcing import tell_named
from campaign.turns.dealing import refresh
from campaign.turns.forum import ForumBattle, changing, forum_battle
from ledger.accounts import account_named
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import Fields, Flag, Name, Whole, read
from ledger.models import Member, Role, SignInCode
from playbook.refusal import Refusal, invalid

UNREPORTED = (BattlePhase.MUSTER, BattlePhase.DEPLOYMENT, BattlePhase.COMBAT)


class HostingFields(Fields):
    host = Name(max_length=150, help_text="A member's username. A spectator becomes a player.")
    sealed = Flag(
        default=True, help_text="Whether orders are for their Faction's players and the host alone."
    )
    together = Flag(default=False, help_text="Whether each turn is every Faction's.")
    hours = Whole(1, MOST_HOURS, required=False, allow_null=True, help_text="For each turn's orders.")


def may_be_hosted(books: Books, battle: Battle) -> bool:
    return battle.phase in UNREPORTED and battle in open_battles(books)


def name_host(books: Books, key: str, given: Any) -> ForumBattle:
    require_gm(books, "name a battle’s host")
    wanted = read(HostingFields, given)
    with changing(books) as held:
        battle = battle_keyed(held, key)
        if not may_be_hosted(held, battle):
            message = f"A host is named before the result is reported, and {battle.mention} is past that."
            raise Refusal("wrong-phase", message, "B1")
        member = _member_named(held, wanted["host"])
        earlier = Hosting.objects.filter(battle=battle).first()
        hosting = earlier or Hosting(campaign=held.campaign, battle=battle)
        forum, is_new = ForumBattle(held, battle, hosting), hosting.host_id != member.user_id
        if is_new:
            hosting.host, hosting.host_name = member.user, member.name
            hosting.term, hosting.losses = hosting.term + 1, {}
        if wanted["sealed"] and not forum.host_is_neutral:
            message = (
                f"Sealed orders need a host with no Faction in the battle, and {member.name} has one. "
                "Pick somebody else, or make the orders open."
            )
            raise invalid(message, "sealed", "B3")
        _set_hours(forum, wanted.get("hours"))
        hosting.sealed, hosting.together = wanted["sealed"], wanted["together"]
        hosting.save()
        # A host gives commands and adds photos, as no spectator may.
        Member.objects.filter(pk=member.pk, role=Role.SPECTATOR).update(role=Role.PLAYER)
        if is_new:
            # The turns are the host's to correct and reuse. Each keeps the name of whoever told it.
            Story.everything.filter(turn__battle=battle, battle=battle).update(author=member.user)
            tell_named(forum)
        refresh(forum)
    return forum


def _member_named(books: Books, username: str) -> Member:
    members = books.campaign.members.filter(user__is_active=True).select_related("user")
    user = account_named(username, User.objects.filter(pk__in=members.values("user")))
    if user is None:
        raise invalid(f"No member of this campaign is called “{username}”.", "host", "B1")
    return members.get(user=user)


def _set_hours(forum: ForumBattle, hours: int | None) -> None:
    """A deadline that changes starts again from now."""
    campaign, state = forum.books.campaign, hosted(forum.books, forum.battle)
    if hours != forum.hosting.hours and state:
        campaign.clocks.filter(mark=state.mark).delete()
        Turn.objects.filter(**forum.series, published_at=None).update(deadline=None)
    if hours:
        fix_time_zone(campaign)
    forum.hosting.hours = hours


def follow_seats(books: Books, user: User) -> None:
    """The seating hook. A host who leaves, or is made a spectator, hosts no more; and others may now be awaited."""
    for pk, state in all_hosted(books.campaign).items():
        is_theirs = state.host_id == user.pk
        if not (is_theirs or state.turn) or not (forum := forum_battle(books, books.get(Battle, pk))):
            continue
        if is_theirs and not books.campaign.members.filter(user=user).exclude(role=Role.SPECTATOR).exists():
            forum.hosting.host, forum.hosting.losses = None, {}
            forum.hosting.save()
        elif is_theirs and _has_a_newer_code(forum):
            forum.hosting.term += 1
            forum.hosting.save()
        refresh(forum)


def _has_a_newer_code(forum: ForumBattle) -> bool:
    """B3: whoever prints a guest's code could use it, so a host with a new one is as a new host."""
    hosting = forum.hosting
    code = SignInCode.objects.filter(member__campaign=hosting.campaign_id, member__user=hosting.host_id or 0)
    sealed = Orders.objects.filter(battle=forum.battle, sealed=True, term=hosting.term)
    return any(sealed.filter(written_at__lt=each.made_at).exists() for each in code)
