"""O1 to O8: declaring an Offensive, passing it, and calling it off."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from battles.commands.base import BattleCommand, PartyFields, check_free, check_offensive, new_party
from battles.models import Battle, BattlePhase, Kind, Side, Waiver
from battles.selectors import open_battles
from campaign.core.rounds import holders_of_offensives
from factions.commands.base import (
    BattlefieldKey,
    FactionCommand,
    FactionFields,
    FactionKey,
    UnitKey,
    exactly_one,
)
from factions.models import Battlefield, Faction, Unit
from factions.selectors import loot_at, prisoners_at
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import Choice, Flag, Level, Name, Several
from ledger.models import Phase
from playbook.offensive import treasure_at_stake
from playbook.refusal import Refusal, invalid
from playbook.words import inches, listed


class DeclareOffensiveFields(FactionFields):
    kind = Choice(Kind.values)
    battlefield = BattlefieldKey(required=False, help_text="For an Assault or a raid.")
    place = Name(required=False, help_text="For a quest, as are the fields below.")
    level = Level(1, required=False)
    prize = Name(required=False)
    defender = FactionKey(required=False, help_text="The Faction whose prize it is; else locals defend.")
    prisoner = UnitKey(required=False, help_text="In place of a prize.")
    shipment = Flag(required=False, help_text="O8: the defender pays for the prize if it is taken.")
    waive = Several(
        child=Choice(Waiver.values),
        max_length=len(Waiver),
        required=False,
        help_text="GM, S7: limits that do not hold in this battle.",
    )


@FactionCommand("declare-offensive", DeclareOffensiveFields, [Phase.OFFENSIVE])
def declare_offensive(
    books: Books, faction: Faction, kind: str, waive: Sequence[str] = (), **target: Any
) -> str:
    """O2 to O5: use an Offensive for an Assault, a raid or a quest."""
    if waived := [each for each in Waiver.values if each in waive]:
        require_gm(books, "waive a rule")
    target = given_fields(target)
    check_target_fields(kind, target)
    check_holder(books, faction)
    check_free(books, faction, "faction")
    if kind == Kind.QUEST:
        battle = quest_for(books, faction, **target, waived=waived)
    else:
        check_target(books, faction, kind, target["battlefield"], waived)
        battle = battle_for(books, kind, target["battlefield"])
    campaign = books.campaign
    campaign.battles_declared += 1
    battle.number, battle.key = campaign.battles_declared, f"battle-{campaign.battles_declared}"
    battle.round, battle.offensive, battle.waived = campaign.round, faction, waived
    books.add(battle)
    faction.holds_offensive = False
    leads = [(faction, Side.ATTACKER), (battle.defender, Side.DEFENDER)]
    books.add_all([new_party(battle, lead, side) for lead, side in leads if lead], announce=False)
    summary = f"{faction} declared {battle.mention}"
    if battle.level:
        summary += f" (level {battle.level}) for {battle.prize or battle.prisoner}"
    if battle.shipment:
        summary += ", a shipment"
    if battle.defender:
        summary += f", against {battle.defender}"
    summary += f", with {inches(battle.treasure)} of treasure at stake." if battle.treasure else "."
    return summary + (f" The GM waived {listed(Waiver(each).label for each in waived)}." if waived else "")


def given_fields(target: Mapping[str, Any]) -> dict[str, Any]:
    """The target's fields without nulls and unticked boxes, which count as left out."""
    return {name: value for name, value in target.items() if value is not None and value is not False}


def check_target_fields(kind: str, target: dict[str, Any]) -> None:
    if "shipment" in target and not target.keys() >= {"prize", "defender"}:
        raise invalid(
            "A shipment is a quest’s prize that belongs to a Faction. Name whose it is.", "shipment", "O8"
        )
    if kind == Kind.QUEST:
        sought = exactly_one(prize=target.get("prize"), prisoner=target.get("prisoner"))
        needed, optional = ["place", "level", sought], ["defender", "shipment"] if sought == "prize" else []
    else:
        needed, optional = ["battlefield"], []
    for name in needed:
        if name not in target:
            raise invalid(f"This {Kind(kind).label} needs its {name}.", name)
    for name in target:
        if name not in needed + optional:
            raise invalid(f"This {Kind(kind).label} takes {listed(needed + optional)}, and no {name}.", name)


def check_holder(books: Books, faction: Faction) -> None:
    if not faction.holds_offensive:
        holders = listed(map(str, holders_of_offensives(books)))
        message = f"Only {holders} can attack now, so {faction} must wait."
        raise Refusal("not-your-turn", message, "O1", "faction")


def check_defender(books: Books, faction: Faction, field: str, waived: Collection[str] = ()) -> None:
    """S5, O7, F2: refuse a Faction that cannot be targeted now."""
    if (
        faction.present
        and faction.absent
        and books.settings.absent_ground_safe
        and Waiver.ABSENCE not in waived
    ):
        raise Refusal("away", f"While absent, {faction} cannot be targeted.", "F2", field)
    check_free(books, faction, field)


def _check_not_team_mate(faction: Faction, defender: Faction, field: str, waived: Collection[str]) -> None:
    if faction.is_team_mate(defender) and Waiver.TEAM not in waived:
        message = f"{defender} would defend, and {faction} cannot attack a team-mate."
        raise Refusal("team-mate", message, "X2", field)


def check_target(
    books: Books, faction: Faction, kind: str, battlefield: Battlefield, waived: Collection[str] = ()
) -> None:
    """O2, O3, O7: whether this Faction could attack there now."""
    owner, rule = battlefield.owner, "O2" if kind == Kind.ASSAULT else "O3"
    if owner == faction:
        raise Refusal("bad-target", f"{battlefield} belongs to {faction} already.", rule, "battlefield")
    if owner is None and kind == Kind.ASSAULT:
        raise Refusal(
            "bad-target", f"{battlefield} is unclaimed: take it with a raid instead.", rule, "battlefield"
        )
    if any(battle.battlefield == battlefield for battle in open_battles(books)):
        raise Refusal("engaged", f"A battle is open at {battlefield} already.", "O7", "battlefield")
    if owner is None:
        return
    _check_not_team_mate(faction, owner, "battlefield", waived)
    check_defender(books, owner, "battlefield", waived)
    rich = battlefield.working or battlefield.is_headquarters
    if kind == Kind.RAID and not (rich or prisoners_at(books, battlefield) or loot_at(books, battlefield)):
        message = f"{battlefield} has nothing to raid: no working Facility, HQ, prisoner or loot item."
        raise Refusal("no-loot", message, rule, "battlefield")


def battle_for(books: Books, kind: str, battlefield: Battlefield) -> Battle:
    """O2, O3, P7: the battle that an attack there would be."""
    battle = Battle(kind=kind, place=battlefield.name, fortification=battlefield.fortification)
    battle.battlefield, battle.defender = battlefield, battlefield.owner
    if battlefield.owner and battlefield.is_headquarters:
        battle.treasure = treasure_at_stake(battlefield.owner.budget, books.settings)
    return battle


def quest_for(
    books: Books,
    faction: Faction,
    place: str,
    level: int,
    prize: str = "",
    defender: Faction | None = None,
    prisoner: Unit | None = None,
    shipment: bool = False,
    waived: Collection[str] = (),
) -> Battle:
    if level > max(faction.glory, 1):
        message = f"A quest of level {level} costs {level} Glory, but {faction} can only pay {faction.glory}."
        raise Refusal("not-enough-glory", message, "O4", "level")
    if books.settings.alert_limits_size and level > faction.alert and Waiver.SIZE not in waived:
        message = f"A quest of level {level} needs Alert {level}, and {faction} only got to {faction.alert}."
        raise Refusal("alert-too-low", message, "O4", "level")
    if prisoner:
        defender = prisoner.held_at.owner if prisoner.held_at else None
        if defender in (None, faction):
            raise Refusal("bad-target", f"{prisoner} is not another Faction's prisoner.", "O4", "prisoner")
    if defender == faction:
        raise Refusal("bad-target", f"{faction} cannot go on a quest for its own prize.", "O5", "defender")
    battle = Battle(kind=Kind.QUEST, place=place, fortification=level, prize=prize, shipment=shipment)
    battle.defender, battle.prisoner = defender, prisoner
    if defender:
        _check_not_team_mate(faction, defender, "prisoner" if prisoner else "defender", waived)
        check_defender(books, defender, "prisoner" if prisoner else "defender", waived)
    else:
        battle.locals_value = books.settings.locals_per_level * level
    return battle


@FactionCommand("pass-offensive", FactionFields, [Phase.OFFENSIVE], chronicled=True)
def pass_offensive(books: Books, faction: Faction) -> str:
    """O1: give up this round's Offensive."""
    check_holder(books, faction)
    faction.holds_offensive = False
    return f"{faction} passed the Offensive."


@BattleCommand("call-off", PartyFields, [BattlePhase.MUSTER])
def call_off(books: Books, battle: Battle, faction: Faction) -> str:
    """O6: drop a battle whose muster is still open, and hold the Offensive again."""
    check_offensive(battle, faction, "call the battle off", "O6")
    battle.phase, faction.holds_offensive = BattlePhase.CALLED_OFF, True
    return f"{faction} called off {battle.mention}."
