"""How a settled battle ended, as a player would tell it.

It is read from the battle's figures, never from its sentences, so a battle of any release has one.
"""

from dataclasses import dataclass
from enum import StrEnum

from battles.models import Battle, Claim, Kind
from playbook.articles import opening, the_faction, the_place
from playbook.table import DEFENDER, PRIZE
from playbook.words import listed

TAKEN: dict[str, str] = {
    Claim.PILLAGE: "pillaged {}",
    Claim.ABANDON: "won {}, and walked away",
    Claim.BURN: "burned {} to the ground",
}


class Cry(StrEnum):
    VICTORY = "Victory!"
    HELD = "Held!"
    PLUNDER = "Plunder!"
    TREASURE = "Treasure!"
    RESCUED = "Rescued!"
    SNATCHED = "Snatched!"
    FOILED = "Foiled!"
    WRECKED = "Wrecked!"
    RUIN = "Ruin!"


@dataclass(frozen=True)
class Verdict:
    cry: Cry
    headline: str
    champion: str | None  # the key of whoever came off best, if anybody did. An Escapade seldom has a victor


def verdict(battle: Battle) -> Verdict:
    return _Reading(battle).verdict()


class _Reading:
    def __init__(self, battle: Battle) -> None:
        self.battle, self.report, self.outcome = battle, battle.report or {}, battle.outcome or {}
        self.payouts = {each["key"]: each for each in self.outcome.get("payouts", ())}
        self.place = the_place(battle.place)

    def verdict(self) -> Verdict:
        battle = self.battle
        if battle.victor and battle.victor == battle.defender:
            return self._told(Cry.HELD, f"held {self.place}", battle.victor.key)
        if battle.victor:
            words = TAKEN.get(battle.claim, "took {}").format(self.place)
            return self._told(Cry.VICTORY, words, battle.victor.key)
        if battle.kind == Kind.ASSAULT:
            return Verdict(Cry.RUIN, f"Nobody won, and {self.place} was left unclaimed", None)
        return self._quest() if battle.kind == Kind.QUEST else self._raid()

    def _told(self, cry: Cry, words: str, *keys: str) -> Verdict:
        """What those whom the keys name did. The first of them is the champion."""
        who = listed(the_faction(self.payouts[key]["name"]) for key in keys)
        return Verdict(cry, opening(f"{who} {words}"), keys[0])

    def _came_for_it(self, key: str | None) -> bool:
        return key in self.payouts and self.payouts[key]["side"] != DEFENDER

    def _quest(self) -> Verdict:
        place, prisoner = self.place, self.battle.prisoner
        if prisoner is None:
            if self._came_for_it(finder := self.report.get("loot", {}).get(PRIZE)):
                return self._told(Cry.TREASURE, f"carried off {self.battle.prize}", str(finder))
        elif self._came_for_it(finder := self.report.get("prisoners", {}).get(prisoner.key)):
            # The first release kept no `rescues`.
            freed = prisoner.key in self.outcome.get("rescues", ()) or finder == prisoner.faction.key
            cry, deed = (Cry.RESCUED, "rescued") if freed else (Cry.SNATCHED, "snatched")
            return self._told(cry, f"{deed} {prisoner.name} from {place}", str(finder))
        return self._foiled()

    def _raid(self) -> Verdict:
        report, place, leader = self.report, self.place, self.battle.offensive.key
        looters = {
            key for haul in ("treasure", "resources") for key, got in report.get(haul, {}).items() if got
        }
        looters |= set(report.get("loot", {}).values())
        rescuers = set(report.get("prisoners", {}).values())
        freed = report.get("prisoners", {}).keys() & self.outcome.get("rescues", {}).keys()
        raiders = sorted(filter(self._came_for_it, self.payouts), key=lambda key: key != leader)
        if keys := [key for key in raiders if key in looters]:
            return self._told(Cry.PLUNDER, f"plundered {place}", *keys)
        if keys := [key for key in raiders if key in rescuers]:
            cry = Cry.RESCUED if freed else Cry.SNATCHED
            return self._told(cry, f"broke into the prison at {place}", *keys)
        if report.get("wrecked") or report.get("fortification_destroyed"):
            return self._told(Cry.WRECKED, f"smashed up {place}", leader)
        return self._foiled()

    def _foiled(self) -> Verdict:
        battle = self.battle
        guard = battle.defender.key if battle.defender else ""
        if guard in self.payouts and not self.payouts[guard]["defeated"]:
            deed = "quest to" if battle.kind == Kind.QUEST else "raid on"
            return self._told(Cry.FOILED, f"beat off the {deed} {self.place}", guard)
        who = the_faction(self.payouts[battle.offensive.key]["name"])
        return Verdict(Cry.FOILED, opening(f"{who} left {self.place} empty-handed"), None)
