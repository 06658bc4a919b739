"""M1, M7, M8, O5: who took which side, with what."""

from collections import defaultdict
from collections.abc import Sequence

from django import forms

from battles.forces import put_loot_to_use, usable_loot
from battles.forms.casualties import whole
from battles.models import Battle, BattlePhase, Side
from battles.selectors import engagements, fighting, party_of
from campaign.recording import offers
from campaign.recording.forces import RecordedForce
from campaign.recording.sheet import Sheet, Step
from factions.drawn_rows import DrawnRows, RowFields, army_rows
from factions.models import Faction, Unit
from factions.selectors import factions, like_units, living_units
from ledger import work
from ledger.views.parsing import parse_number
from playbook.refusal import Refusal, invalid
from playbook.table import Fighter
from playbook.words import figure, inches

ARMY_ROWS = RowFields("rows", ("sent", "garrison"))


class Muster:
    def __init__(self, sheet: Sheet, battle: Battle) -> None:
        self.sheet, self.battle, books = sheet, battle, sheet.trial
        armies: dict[int, list[Unit]] = defaultdict(list)
        for unit in living_units(books):
            armies[unit.faction_id].append(unit)
        self.drawn = DrawnRows(ARMY_ROWS, army_rows(like_units(living_units(books))), sheet.posted)
        sheet.posted = self.drawn.posted
        self.defended_by = battle.defender.key if battle.defender else ""
        leads = [lead for lead in (battle.offensive, battle.defender) if lead]
        others = [each for each in factions(books) if not each.retired and each not in leads]
        self.forces = [RecordedForce(sheet, battle, each, armies[each.pk]) for each in leads + others]
        sides = [(side.value, f"With {lead}") for side in Side if (lead := battle.lead_of(side))]
        sides = [("", "Stayed out"), *sides, (Side.MEDDLER.value, "Meddling alone")]
        for force in self.forces[len(leads) :]:
            force.side = sheet.pick(f"side.{force.faction.key}", "Side at the start", sides)
        self.loot = {
            key: sheet.add(f"use.{key}", f"{name} ({inches(value)})", forms.BooleanField())
            for key, (name, value) in usable_loot(books, battle).items()
        }
        self.locals: list[forms.BoundField] = []
        if battle.defender is None:
            self.locals = [
                sheet.box("locals_name", "Name", battle.locals_name),
                sheet.box("locals_value", "Ü in all", figure(battle.locals_value), "decimal"),
                sheet.box("locals_size", "Size", "1", "numeric"),
            ]

    def play(self) -> bool:
        """Leaves the trial battle in deployment with its Bennies counted, unless nobody has a unit there."""
        sheet, battle = self.sheet, self.battle
        self._check_strays()
        in_use = [key for key in self.loot if sheet.text(f"use.{key}")]
        for force in self.forces:
            if force.side:
                self._take_side(force.faction)
            party = party_of(sheet.trial, battle, force.faction)
            if party and party.fights:
                force.muster(party, in_use if force.defends else [])
                if force.defends:
                    self._use(in_use, party.fighters)
        if self.locals:
            self._set_locals(in_use)
        if not any(party.units for party in fighting(sheet.trial, battle)):
            return False  # there would be no turn order, so its Bennies would be owed for ever
        sheet.steps += [{"type": "close-muster", "battle": battle.key}, *sheet.after_muster]
        battle.phase = BattlePhase.DEPLOYMENT
        work.run_pending(sheet.trial)
        return True

    def _check_strays(self) -> None:
        """Flag what was typed that no longer fits the campaign. A form may have waited for days."""
        sheet, battle = self.sheet, self.battle
        if self.drawn.lost:
            sheet.flag("batch", invalid(f"{self.drawn.why} Count that force again.", rule="M2"))
        if sheet.posted.get("defended_by", self.defended_by) != self.defended_by:
            message = f"{battle.place} now has another defender: {battle.defender or 'the locals'}."
            sheet.flag("batch", invalid(f"{message} Check each side and force.", rule="M1"))
        if any(name.startswith("use.") and name not in sheet.form.fields for name in sheet.posted):
            sheet.flag("batch", invalid("Some loot that the defenders used is no longer there.", rule="M7"))

    def _take_side(self, faction: Faction) -> None:
        """Choose a Faction's side.

        Everybody answers, so the muster is never forced and no standing order is followed.
        """
        sheet, battle, name = self.sheet, self.battle, f"side.{faction.key}"
        side = sheet.text(name)
        if not side and (not faction.present or faction in engagements(sheet.trial)):
            return
        here = {"battle": battle.key, "faction": faction.key}
        choice = {"type": "choose-side", **here, "side": side or Side.OUT.value}
        try:
            try:
                sheet.give(choice)
            except Refusal as refusal:
                if refusal.code != "away":
                    raise
                sheet.flag(name, refusal, offers.welcome_back(sheet, faction))
                sheet.give(choice)
            if (lead := battle.lead_of(side)) and not faction.is_team_mate(lead):  # X2
                sheet.give({"type": "approve-ally", **here, "faction": lead.key, "ally": faction.key})
        except Refusal as refusal:
            sheet.flag(name, refusal)

    def _use(self, in_use: list[str], force: Sequence[Fighter]) -> None:
        try:
            put_loot_to_use(self.sheet.trial, self.battle, in_use, has_units=bool(force), force=force)
        except Refusal as refusal:
            self.sheet.flag(f"use.{in_use[0]}", refusal)

    def _set_locals(self, in_use: list[str]) -> None:
        sheet, battle = self.sheet, self.battle
        typed = {name: text for name in ("name", "value", "size") if (text := sheet.text(f"locals_{name}"))}
        if not typed and not in_use:
            return
        step: Step = {"type": "set-locals", "battle": battle.key, "value": battle.locals_value, **typed}
        for name, read in (("value", parse_number), ("size", whole)):
            try:
                if name in typed:
                    step[name] = read(typed[name], name, f"The locals’ {name}")
            except Refusal as refusal:
                sheet.flag(f"locals_{name}", refusal)
                step[name] = 1
        try:
            try:
                sheet.give(step | {"loot_in_use": in_use})
            except Refusal as refusal:
                if refusal.code != "too-big-for-garrison" or not battle.battlefield:
                    raise
                sheet.flag("locals_size", refusal, offers.walls(sheet, battle, step["size"]))
                sheet.give(step | {"loot_in_use": in_use})
        except Refusal as refusal:
            name = f"locals_{refusal.field}"
            sheet.flag(name if name in sheet.form.fields else "locals_value", refusal)
