"""T5: starting a battle's skirmish, and the steps that a duel shares with it."""

from typing import cast

from django.contrib.auth.models import User

from battles.models import Battle, BattlePhase
from battles.selectors import battle_keyed, mine_at_table
from factions.models import Faction
from ledger import gateway as campaign_gateway
from ledger.books import Books
from ledger.commands import check_not_archived, wrong_phase
from ledger.work import busy
from playbook.moments import BATTLE_NOW
from playbook.refusal import Refusal
from playbook.skirmish.game import Game
from tablegames.campaigns.forces import lay_out
from tablegames.models import Skirmish
from tablegames.skirmishes import gateway
from tablegames.skirmishes.current import skirmish_of

FOUGHT_IN = (BattlePhase.DEPLOYMENT, BattlePhase.COMBAT)


def check_ready(battle: Battle) -> None:
    if battle.phase not in FOUGHT_IN:
        raise wrong_phase(FOUGHT_IN, f"{battle.mention} {BATTLE_NOW[battle.phase]}")
    if battle.owes_bennies:
        raise busy()


def begin_combat(books: Books, battle: Battle, faction: Faction | None) -> None:
    """A game that starts in deployment begins the battle's combat."""
    if battle.phase == BattlePhase.DEPLOYMENT:
        acting = {"faction": faction.key} if faction and not books.caller.is_gm else {}
        given = {"battle": battle.key, **acting}
        campaign_gateway.run_as(books.campaign, books.caller, "begin-combat", given)


def starter(books: Books, battle: Battle) -> Faction:
    """A Faction at the table that the caller may act for, if a skirmish can start now."""
    check_not_archived(books)
    mine = mine_at_table(books, battle)
    if not mine:
        raise Refusal("forbidden", "Only a Faction in this battle, or a GM, can start its skirmish.")
    check_ready(battle)
    return mine[0]


def start(books: Books, key: str, game: Game, replaces: int | None = None) -> Skirmish:
    """Start a battle's skirmish.

    It holds the campaign's lock, and names any skirmish that it sets aside, so two phones start one.
    """
    user = cast(User, books.caller.user)
    with campaign_gateway.locked(books.campaign.pk, books.caller) as held:
        battle = battle_keyed(held, key)
        faction, current = starter(held, battle), skirmish_of(held, battle)
        if current and current.pk != replaces:
            message = f"This battle already has a skirmish, number {current.pk}. Join it, or replace it."
            raise Refusal("already-done", message, "T5", "replaces")
        rules, sides, pieces, lineup = lay_out(held, battle, game)
        skirmish = Skirmish.objects.create(
            game=game.key, name=battle.title[:80], host=user, battle_id=battle.pk, lineup=lineup
        )
        gateway.begin(skirmish, user, rules, sides, pieces)
        begin_combat(held, battle, faction)
        return skirmish
