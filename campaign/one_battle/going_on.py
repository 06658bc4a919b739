"""After one battle: another between the same sides, or a whole campaign."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

from django.contrib.auth.models import User
from django.db import transaction

from battles.models import Battle
from battles.selectors import open_battles, party_of
from campaign.models import Hosting
from campaign.notices.affected import tell_newcomer
from campaign.notices.posting import members_of, tell
from campaign.one_battle.armies import PastedArmy, army_text, read_army
from campaign.one_battle.sides import check_one_battle
from campaign.one_battle.staging import Script, fit_to_fight, stage
from campaign.turns.forum import changing
from campaign.turns.hosting import name_host
from factions.lists.figures import MOST_ALIKE
from factions.models import Faction, Unit
from factions.selectors import army, player_factions
from ledger import gateway, work
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import ByKey, Fields, Flag, Name
from ledger.models import Phase
from playbook.refusal import Refusal, invalid
from playbook.table import DESTROYED

MENDED = {"damage": 0, "defeated": False, "held_at": None}


class NextBattleFields(Fields):
    place = Name(required=False, help_text="Left out, it is the same place.")
    restore = Flag(default=True, help_text="Replace the fallen, mend the damaged, and free the prisoners.")
    reinforcements = ByKey(child=army_text(), default=dict, help_text="By Faction's key.")


def latest_battle(books: Books) -> Battle:
    """Even if it was called off: the GM must still be able to invite players, and to go on."""
    key = f"battle-{books.campaign.battles_declared}"
    return books.keyed(Battle, [key])[key]


def is_over(books: Books) -> bool:
    return books.campaign.phase == Phase.DEVELOPMENT and not books.campaign.archived


def read_reinforcements(books: Books, texts: Mapping[str, str]) -> dict[str, PastedArmy]:
    sides = {faction.key: faction for faction in player_factions(books)}
    for key in texts.keys() - sides.keys():
        raise invalid(f"There is no side with the key “{key}”.", "reinforcements")
    pasted = {key: text for key, text in texts.items() if text.strip()}
    return {key: read_army(text, sides[key].name, f"reinforcements.{key}") for key, text in pasted.items()}


@transaction.atomic
def next_battle(books: Books, wanted: Mapping[str, Any], reinforcements: Mapping[str, PastedArmy]) -> Battle:
    """The last victor defends. The host and the terms stay as they were."""
    require_gm(books, "begin the next battle")
    check_one_battle(books)
    with changing(books) as held:
        work.refuse_while_owed(held)
        if not is_over(held):
            why = f"Report the result of {on[0].mention} first." if (on := open_battles(held)) else ""
            raise Refusal("wrong-phase", why or "The next battle can begin only once the last is over.")
        script = Script(held)
        last = latest_battle(script.books)
        for faction in player_factions(script.books):
            if wanted["restore"]:
                _restore(script, last, faction)
            if more := reinforcements.get(faction.key):
                rows = [unit.order for unit in more.units]
                script.add("grant", faction=faction.key, reason="Reinforcements.", units=rows)
        stage(script, wanted.get("place") or last.place, _sides(script.books, last))
        script.give()
    with changing(books) as held:
        battle = latest_battle(held)
        name_host(held, battle.key, _terms(held, last))
    return battle


def _restore(script: Script, last: Battle, faction: Faction) -> None:
    books, why = script.books, "Back for the next battle."
    for unit in army(books, faction):
        if unit.damage or unit.defeated or unit.held_at_id:
            script.add("ruling", unit=unit.key, reason=why, **MENDED)
    party = party_of(books, last, faction)
    dead = [each.key for each in (party.fighters if party else ()) if each.fate == DESTROYED]
    alike = Counter(_row(unit) for unit in books.keyed(Unit, dead).values() if unit.gone)
    rows = [dict(row, count=count) for row, total in alike.items() for count in _lots(total)]
    if rows:
        script.add("grant", faction=faction.key, reason=why, units=rows)


def _row(unit: Unit) -> tuple[tuple[str, Any], ...]:
    """What `grant` needs to make one like it."""
    if unit.stat_card and unit.stat_card.faction_id == unit.faction_id:
        return (("stat_card", unit.stat_card.key),)
    return tuple((name, getattr(unit, name)) for name in ("name", "size", "value", "command_die", "scout"))


def _lots(total: int) -> list[int]:
    return [min(MOST_ALIKE, total - start) for start in range(0, total, MOST_ALIKE)]


def _sides(books: Books, last: Battle) -> list[Faction]:
    """An attacker, the defender, and the rest. One with nobody left sits it out."""
    able = [faction for faction in player_factions(books) if fit_to_fight(books, faction)]
    if len(able) < 2:
        message = "Fewer than two sides have anybody left. Bring back the fallen, or paste reinforcements."
        raise invalid(message, "restore")
    defender = next(each for each in (last.victor, last.defender, *able) if each in able and each)
    attacker, *others = (faction for faction in able if faction != defender)
    return [attacker, defender, *others]


def _terms(books: Books, last: Battle) -> dict[str, Any]:
    was = Hosting.objects.filter(battle=last.pk).first() or Hosting()
    stays = was.host and books.campaign.members.filter(user=was.host, user__is_active=True).exists()
    host = cast(User, was.host if stays else books.caller.user)
    return {"host": host.get_username(), "sealed": was.sealed, "together": was.together, "hours": was.hours}


def make_whole(books: Books) -> None:
    """Show the campaign that has been there all along. A battle that is on goes on."""
    require_gm(books, "make it a whole campaign")
    with changing(books) as held:
        campaign = held.campaign
        if not campaign.one_battle:
            return
        campaign.one_battle = False
        gateway.save_campaign(campaign, "one_battle")
        others = [user for user in members_of(campaign) if user != books.caller.user]
        text = f"{campaign} is now a whole campaign, with a map, Budgets and rounds."
        tell(others, text, key="whole-campaign", link=campaign.get_absolute_url(), campaign=campaign)
        for user in others:
            tell_newcomer(held, user)
