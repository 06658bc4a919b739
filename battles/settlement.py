"""P2 to P10: all that a confirmed result does."""

from dataclasses import asdict, dataclass
from decimal import Decimal

from battles.casualties import keep
from battles.models import Battle, BattlePhase, Kind
from battles.reports import Report, final_table
from battles.selectors import fighting, loot_at_stake, names, prisoners_at_stake, treasure_at_stake
from battles.verdict import verdict
from factions.counters import counters
from factions.goods import Goods, add, worded
from factions.ground import (
    change_hands,
    free_prisoners,
    imprison,
    move_loot,
    put_down_loot,
    take_home,
    use_up,
)
from factions.models import Faction, Loot, Unit
from ledger.books import Books
from ledger.keys import new_key
from ledger.snapshots import plain
from playbook import spoils
from playbook.combat import defeated
from playbook.table import CAPTURED, DEFENDER, DESTROYED, PRIZE
from playbook.words import counted, inches, listed, tally

WITH_ITS_SHIPMENT = "of Budget with that shipment."  # how a statement knows O8
FOR_THE_VICTORY, COUNTED_BY_HAND = "For the victory:", "Counted by hand:"  # and F4 and F5


@dataclass
class Payout:
    """What one Faction, or the locals, lost and gained."""

    key: str
    name: str
    side: str
    defeated: bool
    starting_value: Decimal
    lost: Decimal
    glory: int = 0
    sacrifice: int = 0
    budget: Decimal = Decimal(0)
    alert: int = 0


def settle(books: Books, battle: Battle) -> str:
    """Leaves in `battle.outcome` the `payouts`, the `events` (each a `rule` and a `text`), and any `rescues`."""
    return Settlement(books, battle).settle()


class Settlement:
    def __init__(self, books: Books, battle: Battle) -> None:
        self.books, self.battle = books, battle
        self.report = Report.read(battle.report)
        self.table = final_table(books, battle, self.report)
        self.factions = {party.faction.key: party.faction for party in fighting(books, battle)}
        self.names = names(books, battle)
        self.beaten = defeated(self.table)
        self.victor = self.factions.get(self._victor_key() or "")
        self.ground_lost = battle.kind == Kind.ASSAULT and self.victor != battle.defender
        self.captives = prisoners_at_stake(books, battle)
        self.items = loot_at_stake(books, battle)
        self.events: list[dict[str, str]] = []

    def settle(self) -> str:
        before = {key: self._figures(faction) for key, faction in self.factions.items()}
        if self.beaten:
            self._say("C2", f"Defeated: {listed(self.names[key] for key in self.beaten)}.")
        harmed = self._casualties()  # before P10, since captives go to the HQ that their captor had
        self._bricks()
        self._victory()
        self._treasure()
        self._facilities()
        self._ground()
        self._loot()  # after P10, since loot goes to the HQ as it then stands
        self._say("A3", *put_down_loot(harmed))
        self._prisoners()
        self._close(before)
        return " ".join(event["text"] for event in self._announce())

    def _say(self, rule: str, *sentences: str) -> None:
        self.events += [{"rule": rule, "text": text} for text in sentences]

    def _victor_key(self) -> str | None:
        if self.battle.kind == Kind.ASSAULT:
            return spoils.assault_victor(self.table)
        if self.battle.kind == Kind.RAID and self.battle.defender is None:
            return spoils.unclaimed_raid_victor(self.table)
        return None

    def _defends(self, key: str) -> bool:
        return self.table[key].side == DEFENDER

    def _taker(self, key: str) -> Faction:
        """P8, P9: who gets what this key claims. The defending side's claims go to the defending Faction."""
        return self.battle.defender if self.battle.defender and self._defends(key) else self.factions[key]

    def _announce(self) -> list[dict[str, str]]:
        """Put how it ended before the other events. That follows from them, so it is told last."""
        battle = self.battle
        told = f"{self.victor} won {battle.mention}" if self.victor else verdict(battle).headline
        assert battle.outcome is not None
        battle.outcome["events"].insert(0, {"rule": "P4" if battle.escapade else "P2", "text": f"{told}."})
        return battle.events

    def _casualties(self) -> list[Unit]:
        harmed = {
            fighter.key: fighter
            for each in self.table.factions
            for fighter in each.fighters
            if fighter.fallen or fighter.damage != fighter.brought
        }
        units = self.books.keyed(Unit, harmed)
        for key, unit in units.items():
            fighter = harmed[key]
            unit.damage = fighter.damage
            unit.defeated = unit.hero and fighter.fallen
            if fighter.fate == DESTROYED and not unit.hero:
                unit.gone = Unit.Gone.DESTROYED
            if fighter.fate == CAPTURED and fighter.by:
                unit.held_at = self.factions[fighter.by].headquarters
        for each in self.table.factions:
            if destroyed := [fighter for fighter in each.fighters if fighter.fate == DESTROYED]:
                self._say("P6", f"{self.names[each.key]} lost {tally(destroyed)}.")
            for key, captor in self.factions.items():
                if taken := [one for one in each.fighters if one.fate == CAPTURED and one.by == key]:
                    self._say("P6", f"{captor} captured {tally(taken)} from {self.names[each.key]}.")
        return [units[key] for key in harmed if key in units]

    def _bricks(self) -> None:
        by_hand = self.report.bricks
        for each in self.table.contingents:
            bricks = spoils.bricks_for_losses(each, self.books.settings.loss_steps)
            if not bricks:
                continue
            best = spoils.default_credit(each, self.table)
            credited = [key or best for key in self.report.glory_to.get(each.key, [None])]
            earned = []
            if each.key in self.factions and each.key not in by_hand:
                self.factions[each.key].sacrifice += bricks
                earned.append(f"{bricks} Sacrifice for {self.names[each.key]}")
            for key, glory in spoils.deal_glory(bricks, credited).items():
                if key not in by_hand:
                    self.factions[key].glory += glory
                    earned.append(f"{glory} Glory for {self.names[key]}")
            losses = f"{inches(each.lost)} of {inches(each.starting_value)}"
            if earned:
                self._say("P5", f"{self.names[each.key]} lost {losses}, which earned {listed(earned)}.")
        victor, glory = self.victor, self.books.settings.victory_glory
        if victor and glory and victor.key not in by_hand and spoils.victory_counts(self.table, victor.key):
            victor.glory += glory
            self._say("F4", f"{FOR_THE_VICTORY} {glory} Glory to {victor}.")
        for key, faction in self.factions.items():
            if named := by_hand.get(key):
                faction.glory += named["glory"]
                faction.sacrifice += named["sacrifice"]
                told = f"{named['glory']} Glory and {named['sacrifice']} Sacrifice"
                self._say("F5", f"{COUNTED_BY_HAND} {told} to {faction}.")

    def _victory(self) -> None:
        if self.victor and spoils.victory_counts(self.table, self.victor.key):
            self.victor.victories += 1  # for the rest of this command; `battles.victories` stores it
            prize = Goods(counters={each.key: each.per_victory for each in counters(self.books.campaign)})
            add(self.victor, prize)
            if gained := worded(self.books, prize):
                self._say("G2", f"For the victory, {self.victor} gained {listed(gained)}.")

    def _treasure(self) -> None:
        owner = self.battle.defender
        taken = {key: claimed for key, claimed in self.report.treasure.items() if not self._defends(key)}
        if self.ground_lost and self.victor:
            rest = treasure_at_stake(self.battle) - sum(self.report.treasure.values())
            taken[self.victor.key] = taken.get(self.victor.key, Decimal(0)) + rest
        for key, amount in taken.items():
            if owner and amount:
                owner.budget -= amount
                self.factions[key].budget += amount
                self._say("P7", f"{self.names[key]} took {inches(amount)} of treasure from {owner}.")

    def _facilities(self) -> None:
        battlefield, report = self.battle.battlefield, self.report
        if battlefield is None:
            return
        for key, count in report.resources.items():
            if count and (self.ground_lost or not self._defends(key)):
                taker, worth = self._taker(key), spoils.resources_worth(count, self.books.settings)
                taker.budget += worth
                battlefield.disrupted += count
                facilities = counted(count, "Facility", "Facilities")
                self._say(
                    "P8", f"{taker} gained {inches(worth)} in resources, and left {facilities} disrupted."
                )
        if report.wrecked:
            battlefield.disrupted += report.wrecked
            self._say("P8", f"{counted(report.wrecked, 'Facility was', 'Facilities were')} wrecked.")
        if report.fortification_destroyed:
            battlefield.fortification = 0
            self._say("P8", f"The Fortification of {battlefield} was destroyed.")

    def _ground(self) -> None:
        battlefield, loser = self.battle.battlefield, self.battle.defender
        if battlefield is None or not (self.ground_lost or self._victor_gains()):
            return
        fell = (
            f"{battlefield} fell to {self.victor}." if self.victor else f"{battlefield} was left unclaimed."
        )
        self._say("P3" if loser else "P4", fell)
        if loser:
            loser.alert += 1
            self._say("P3", f"{loser} rose to Alert {loser.alert}.")
        self._say("P10", *change_hands(self.books, battlefield, self.victor))

    def _victor_gains(self) -> bool:
        return self.victor is not None and self.victor != self.battle.defender

    def _loot(self) -> None:
        battle, items = self.battle, self.books.keyed(Loot, self.report.loot.keys() - {PRIZE})
        unclaimed: dict[str, str | None] = {PRIZE: None} if battle.prize else {}
        left = [item for item in self.items if item.key not in items]
        for key, claimer in (unclaimed | self.report.loot).items():
            if key == PRIZE and claimer and not self._defends(claimer):
                prize_key, value = new_key(self.books, Loot, battle.prize), Decimal(battle.fortification)
                items[key] = self.books.add(Loot(key=prize_key, name=battle.prize, value=value))
            if key not in items:
                self._say("P9", f"Nobody carried off {battle.prize}.")
            elif claimer is None:
                use_up(items[key], Loot.Gone.LOST)
                self._say("P9", f"{items[key]} was lost.")
            else:
                take_home(items[key], self._taker(claimer))
                self._say("P9", f"{items[key]} ({inches(items[key].value)}) went to {self._taker(claimer)}.")
                if key == PRIZE and battle.shipment:
                    self._lose_shipment(items[key].value)
        if left:
            self._say("P9", f"Nobody carried off {tally(item.name for item in left)}.")
        for item in left:
            if item.bearer_id and self.ground_lost:
                move_loot(item, battle.battlefield)
                self._say("A3", f"{item} was at {battle.place} when it fell, so nobody bears it now.")

    def _lose_shipment(self, value: Decimal) -> None:
        if owner := self.battle.defender:
            loss = min(value, owner.budget)
            owner.budget -= loss
            self._say("O8", f"{owner} lost {inches(loss)} {WITH_ITS_SHIPMENT}")

    def _prisoners(self) -> None:
        units = self.books.keyed(Unit, self.report.prisoners)
        for key, claimer in self.report.prisoners.items():
            unit, taker = units[key], self._taker(claimer)
            imprison(unit, taker)
            prison = unit.held_at
            self._say("P6", f"{taker} took {unit} to {prison}." if prison else f"{taker} set {unit} free.")
        self._say("P6", *free_prisoners(self.books))
        if held := [unit for unit in self.captives if unit.held_at and unit.key not in units]:
            self._say("P6", f"Still held prisoner: {tally(held)}.")

    def _rescues(self) -> dict[str, str]:
        """A5: who freed each prisoner: whoever claimed it, or else took its prison or led the attack."""
        leader, claimers = self.victor or self.battle.offensive, self.report.prisoners
        return {unit.key: claimers.get(unit.key, leader.key) for unit in self.captives if not unit.held_at}

    @staticmethod
    def _figures(faction: Faction) -> dict[str, Decimal | int]:
        return {name: getattr(faction, name) for name in ("glory", "sacrifice", "budget", "alert")}

    def _close(self, before: dict[str, dict[str, Decimal | int]]) -> None:
        battle, payouts = self.battle, []
        for each in self.table.contingents:
            fared = (each.key in self.beaten, each.starting_value, each.lost)
            payouts.append(Payout(each.key, self.names[each.key], each.side, *fared))
            for name, was in before.get(each.key, {}).items():
                setattr(payouts[-1], name, getattr(self.factions[each.key], name) - was)
        keep(self.books, battle, self.table)
        for party in fighting(self.books, battle):
            party.asked = ""
            party.suicide_run = party.suicide_run or party.faction.key in self.report.suicide_runs
        outcome: dict[str, object] = {
            "payouts": [asdict(payout) for payout in payouts],
            "events": self.events,
        }
        battle.outcome = plain(outcome | ({"rescues": rescues} if (rescues := self._rescues()) else {}))
        battle.settled, battle.victor = True, self.victor
        battle.phase = BattlePhase.SPOILS if self._victor_gains() else BattlePhase.DONE
