"""M2 to M6: one Faction's force as counted on the form, and every rule that it breaks."""

from dataclasses import dataclass, replace

from django import forms

from battles.display.ranks import Rank
from battles.forces import fighter, terms_for, why_unavailable
from battles.forms.casualties import whole
from battles.models import Battle, Party
from campaign.recording import offers
from campaign.recording.sheet import Problem, Sheet
from factions.models import Faction, Unit
from factions.selectors import LikeUnits, like_units
from playbook.muster import check_force, largest_sent, sending_cost
from playbook.refusal import Refusal, invalid
from playbook.table import Fighter

ADVICE = {
    "force-too-large": "No ruling lifts this cap: leave units out, and mend their fates by ruling afterwards.",
    "hero-needed": "Count one, or name a new Hero.",
    "too-big-for-quest": "Raise the quest’s level.",
    "too-big-for-garrison": "Or count it as sent.",
}


@dataclass
class CountedRow:
    """One row of like units, with its counts as typed."""

    like: LikeUnits
    detail: str
    sent: str
    garrison: str
    problems: list[Problem]

    @property
    def name(self) -> str:
        return f"sent.{self.like.first.key}"


class RecordedForce:
    def __init__(self, sheet: Sheet, battle: Battle, faction: Faction, army: list[Unit]) -> None:
        self.sheet, self.battle, self.faction = sheet, battle, faction
        self.name = f"force.{faction.key}"
        self.problems = sheet.beside[self.name]
        self.defends = faction == battle.defender
        self.squads = [self._squad(like) for like in like_units(army)]
        self.side: forms.BoundField | None = None
        self.hero = (
            sheet.box(f"hero.{faction.key}", "A new Hero’s name (optional)") if battle.escapade else None
        )
        self._squad_of = {key: squad.name for squad in self.squads for key in squad.like.keys}

    def _squad(self, like: LikeUnits) -> CountedRow:
        unit, sheet = like.first, self.sheet
        detail = Rank([fighter(unit)] * like.count).detail + (" · defeated" if unit.defeated else "")
        counts = (sheet.text(f"{post}.{unit.key}") for post in ("sent", "garrison"))
        return CountedRow(like, detail, next(counts), next(counts), sheet.beside[f"sent.{unit.key}"])

    def muster(self, party: Party, loot_in_use: list[str]) -> None:
        force = [each for squad in self.squads for each in self._count(squad)] + self._new_hero()
        force.sort(key=lambda each: not each.garrison)
        self._judge(force, party)
        party.mustered = True
        party.set_fighters(force)
        self.sheet.steps.append(
            {
                "type": "muster",
                "battle": self.battle.key,
                "faction": self.faction.key,
                "units": [each.key for each in force if not each.garrison],
                "garrison": [each.key for each in force if each.garrison],
                "loot_in_use": loot_in_use,
            }
        )

    def _count(self, squad: CountedRow) -> list[Fighter]:
        sheet, units, name = self.sheet, squad.like.units, squad.like.first.name
        try:
            sent = whole(squad.sent, squad.name, name)
            kept = whole(squad.garrison, squad.name, name) if self.defends else 0
        except Refusal as refusal:
            sheet.flag(squad.name, refusal)
            sent, kept = len(units), 0
        if sent + kept > len(units):
            message = f"{name}: {sent + kept} are counted, and the Army has {len(units)}."
            sheet.flag(squad.name, invalid(message, rule="M2"))
            kept = min(kept, len(units))
            sent = len(units) - kept
        # From opposite ends, so that a change to one count does not rename the other's row of casualties.
        garrison, marching = units[:kept], (units[::-1] if self.defends else units)[:sent]
        if (garrison or marching) and (why := why_unavailable(sheet.trial, self.battle, units[0])):
            offer = offers.fitness(sheet, self.battle, garrison + marching)
            sheet.flag(squad.name, Refusal("unit-unavailable", why, "M2"), offer)
        return [fighter(unit, garrison=True) for unit in garrison] + [fighter(unit) for unit in marching]

    def _new_hero(self) -> list[Fighter]:
        sheet, field = self.sheet, f"hero.{self.faction.key}"
        if self.hero is None or not (name := sheet.text(field)):
            return []
        step = {
            "type": "introduce-hero",
            "battle": self.battle.key,
            "faction": self.faction.key,
            "name": name,
        }
        try:
            try:
                sheet.give(step)
            except Refusal as refusal:
                if refusal.code != "not-enough-budget":
                    raise
                cost = sheet.trial.settings.hero_cost
                sheet.flag(field, refusal, offers.budget(sheet, self.battle, self.faction, cost))
                sheet.give(step)
        except Refusal as refusal:
            sheet.flag(field, refusal)
            return []
        key = sheet.trial.created[-1]
        return [fighter(sheet.trial.keyed(Unit, [key])[key])]

    def _judge(self, force: list[Fighter], party: Party) -> None:
        """Flag every rule that the force breaks.

        The playbook names one fault at a time, so each is lifted from the terms to find the next.
        """
        sheet, terms = self.sheet, terms_for(self.sheet.trial, self.battle, party)
        largest = largest_sent(force)
        while True:
            try:
                return check_force(force, terms)
            except Refusal as refusal:
                code, offer, culprit = refusal.code, None, largest
                if code == "too-big-for-garrison":
                    over = [e for e in force if e.garrison and e.size > (terms.fortification or 0)]
                    culprit, size = over[0], max(each.size for each in over)
                    offer, terms = offers.walls(sheet, self.battle, size), replace(terms, fortification=size)
                elif code == "too-big-for-quest" and largest:
                    terms = replace(terms, quest_level=largest.size, bricks=largest.size, alert=None)
                elif code == "alert-too-low" and largest:
                    offer, terms = offers.alert(sheet, self.faction, largest.size), replace(terms, alert=None)
                elif code == f"not-enough-{terms.brick}":
                    cost = sending_cost(force, terms)
                    offer = offers.bricks(sheet, self.faction, terms.brick, cost)
                    terms = replace(terms, bricks=cost)
                elif code == "hero-needed":
                    culprit, terms = None, replace(terms, escapade=False)
                elif code == "force-too-large":
                    culprit, terms = None, replace(terms, cap=None)
                else:
                    return sheet.flag(self.name, refusal)
                name = self._squad_of.get(culprit.key, self.name) if culprit else self.name
                sheet.flag(name, refusal, offer, ADVICE.get(code, ""))
