"""What commands inside a battle have in common: which battle, its phase, and who is in it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from battles.hosting import check_no_later_turn, is_host
from battles.models import Battle, BattlePhase, Party
from battles.selectors import engagements, open_battles, party_of
from factions.commands.base import FactionCommand, FactionFields, FactionKey
from factions.models import Faction, Status
from ledger.books import Books
from ledger.commands import COMMANDS, CommandFields, Inputs, wrong_phase
from ledger.fields import Key
from ledger.models import Entry
from ledger.snapshots import Change, is_creation
from ledger.take_back import too_late
from ledger.work import busy
from playbook.moments import BATTLE_NOW
from playbook.refusal import Refusal, invalid
from playbook.words import listed

# Spoils has two halves, with different commands.
UNCONFIRMED, CONFIRMED = "spoils (unconfirmed)", "spoils (confirmed)"
# B1: the phases whose commands a host may give for any Faction.
HOSTED = {BattlePhase.DEPLOYMENT, BattlePhase.COMBAT}


def stage(battle: Battle) -> str:
    if battle.phase != BattlePhase.SPOILS:
        return battle.phase
    return CONFIRMED if battle.confirmed else UNCONFIRMED


class BattleFields(CommandFields):
    battle = Key(required=False, allow_null=True, help_text="May be left out while just one battle is open.")


class PartyFields(BattleFields, FactionFields):
    pass


class TableFields(BattleFields):
    faction = FactionKey(required=False, help_text="A GM may leave it out.")


@dataclass
class BattleCommand(FactionCommand):
    """A command given inside a battle. Its `phases` are the battle's, and its handler gets the battle."""

    # R2: the phases in which others play by it, so that it cannot be taken back once they have acted.
    answered_in: Collection[str] = ()

    def check_caller(self, books: Books, inputs: Inputs) -> None:
        if not self.is_by_host(books, inputs):
            super().check_caller(books, inputs)

    def is_by_host(self, books: Books, inputs: Inputs) -> bool:
        """B1: whether the caller may give it as the battle's host."""
        if not books.campaign.hosted_battles or self.gm or HOSTED.isdisjoint(self.phases):
            return False
        # If several are open and none is named, `check_moment` refuses.
        meant = (each for each in open_battles(books) if inputs.get("battle") in (None, each.key))
        return any(is_host(books, each) and self.lets_host(books, each, inputs) for each in meant)

    def lets_host(self, books: Books, battle: Battle, inputs: Inputs) -> bool:
        """A command that the muster has too is each Faction's own there."""
        return battle.phase != BattlePhase.MUSTER or BattlePhase.MUSTER not in self.phases

    def check_moment(self, books: Books, inputs: Inputs) -> None:
        battle = battle_meant(books, inputs.get("battle"), self.phases)
        if battle.owes_bennies or battle.owes_settling:
            raise busy()
        if stage(battle) not in self.phases:
            raise wrong_phase(self.phases, f"{battle.mention} {BATTLE_NOW[stage(battle)]}")

    def arguments(self, books: Books, inputs: Inputs) -> dict[str, Any]:
        return {
            **super().arguments(books, inputs),
            "battle": battle_meant(books, inputs.get("battle"), self.phases),
        }

    def check_take_back(self, books: Books, inputs: Inputs, since: Sequence[Entry]) -> None:
        # A command that names no battle was given while just one was open, or in the batch that declared it.
        phases = {battle.key: battle.phase for battle in open_battles(books)}
        keys = [inputs["battle"]] if inputs.get("battle") else [*phases, *since[0].created]
        for entry in since:
            ours = (each for each in entry.changes if each["kind"] == "battle" and each["key"] in keys)
            if any(map(_moves_on, ours)):
                raise too_late(entry, "moved the battle to another phase")
        for battle in open_battles(books):
            if battle.key in keys:
                check_no_later_turn(books, battle, since[0].revision)
        if any(phases.get(key, BattlePhase.MUSTER) in self.answered_in for key in keys):
            for entry in since[1:]:
                for type, step in entry.steps:
                    if isinstance(COMMANDS.get(type), BattleCommand) and step.get("battle") in (None, *keys):
                        raise too_late(entry, "was played after it in that battle")


def _moves_on(change: Change) -> bool:
    return bool(
        change["after"]["phase"] != BattlePhase.MUSTER if is_creation(change) else "phase" in change["after"]
    )


def battle_meant(books: Books, key: str | None, phases: Collection[str]) -> Battle:
    battles = open_battles(books)
    if not battles:
        raise wrong_phase(phases, "No battle is on")
    if key is None:
        if len(battles) > 1:
            keys = listed((battle.key for battle in battles), "or")
            raise invalid(f"Several battles are open, so say which: {keys}.", "battle")
        return battles[0]
    return battle_named(books, key)


def battle_named(books: Books, key: str) -> Battle:
    if battle := books.keyed(Battle, [key]).get(key):
        return battle
    raise invalid(f"There is no battle with the key “{key}”.", "battle")


def in_battle(books: Books, battle: Battle, faction: Faction, field: str = "faction") -> Party:
    party = party_of(books, battle, faction)
    if party is None or not party.fights:
        raise Refusal("not-in-battle", f"{faction} must join a side in {battle.mention} first.", "M1", field)
    return party


def check_at_table(books: Books, battle: Battle, faction: Faction | None) -> None:
    """Refuse a Faction that is not in the battle. A GM may name nobody."""
    if faction:
        in_battle(books, battle, faction)


def check_offensive(battle: Battle, faction: Faction | None, deed: str, rule: str) -> None:
    if faction and faction != battle.offensive:
        raise Refusal(
            "not-your-turn", f"Only {battle.offensive}, whose attack this is, can {deed}.", rule, "faction"
        )


def check_free(books: Books, faction: Faction, field: str, but_for: Battle | None = None) -> None:
    """S5, O7: refuse a Faction that is away, or in another battle."""
    if faction.status == Status.AWAY:
        raise Refusal("away", f"While away, {faction} can neither fight nor be targeted.", "S5", field)
    if (battle := engagements(books).get(faction)) and battle != but_for:
        raise Refusal(
            "engaged", f"{faction} cannot join another battle until {battle.mention} is over.", "O7", field
        )


def seat_at(books: Books, battle: Battle, faction: Faction) -> Party:
    """The Faction's party in this battle, made if it has none yet."""
    if party := party_of(books, battle, faction):
        return party
    return books.add_all([new_party(battle, faction)], announce=False)[0]


def new_party(battle: Battle, faction: Faction, side: str = "") -> Party:
    key = f"{battle.key}:{faction.key}"
    return Party(key=key, battle_id=battle.pk, faction_id=faction.pk, round=battle.round, side=side)
