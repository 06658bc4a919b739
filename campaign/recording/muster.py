"""M1 to M8, O5: who took which side, and with what."""

from typing import Any

from battles.models import Side
from battles.selectors import engagements, party_of
from campaign.recording.forces import ArmyRow, ForceFields, Newcomers
from campaign.recording.sheet import Offer, Sheet
from factions.lists.figures import MOST_ALIKE
from factions.models import Unit
from playbook.refusal import Refusal, invalid
from playbook.table import LOCALS
from playbook.words import inches

# What a granted unit takes from its like in the Army.
COPIED = ("name", "size", "value", "command_die", "scout")


class Muster:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.fields, battle = sheet, sheet.fields, sheet.battle
        self.defender = battle.defender.key if battle.defender else LOCALS
        self.leads = [lead.key for lead in (battle.offensive, battle.defender) if lead]
        # The keys of those that fought, by the name of their row on the form.
        self.fought: dict[str, list[str]] = {}
        self.newcomers = [(row, self._owner(row)) for row in sheet.form.newcomers if row.in_use]

    def play(self) -> bool:
        """Leaves the battle in deployment, unless some force cannot take the field."""
        sheet, forces = self.sheet, self.sheet.form.forces
        self._check_strays()
        # M6: the others are measured against the leads.
        ready = [self._muster(forces[key]) for key in self.leads]
        if not all(ready):
            return False
        ready = [self._join(force) for key, force in forces.items() if key not in self.leads]
        self._set_locals()
        return all(ready) and sheet.give(sheet.step("close-muster"), "")

    def _check_strays(self) -> None:
        """Flag what was typed that no longer fits the campaign. A form may have waited for days."""
        sheet, fields, battle = self.sheet, self.fields, self.sheet.battle
        if sheet.form.drawn.lost:
            sheet.flag("", invalid(f"{sheet.form.drawn.why} Count them again.", rule="M2"))
        if fields.text("defended_by") not in ("", self.defender):
            message = f"{battle.place} now has another defender: {battle.defender or 'the locals'}."
            sheet.flag("", invalid(f"{message} Check each side and force.", rule="M1"))
        gone = (name for name in fields.posted if name not in fields.fields and fields.says(name))
        if any(name.startswith(("use.", "loot.", "lost.")) for name in gone):
            message = "Some loot that was used or claimed is no longer there. Check the loot."
            sheet.flag("", invalid(message, rule="P9"))

    def _owner(self, row: Newcomers) -> str | None:
        if not (self.fields.text(row.name) and self.fields.text(f"{row.stem}.faction")):
            self.sheet.flag(row.name, invalid("Give these units a name, and say whose they were."))
            return None
        return self.sheet.named(f"{row.stem}.faction")

    def _join(self, force: ForceFields) -> bool:
        """Everybody who is waited for answers, so the muster is never forced and no standing order is followed."""
        sheet, key, name = self.sheet, force.faction.key, force.side.name
        side, faction = self.fields.text(name), sheet.faction(key)
        if not side:
            self._check_stayed_out(force)
            if not faction.waited_for or faction in engagements(sheet.trial):
                return True
        if not sheet.give(sheet.step("choose-side", faction=key, side=side or Side.OUT.value), name):
            return False
        party = party_of(sheet.trial, sheet.battle, sheet.faction(key))
        if party and (lead := sheet.battle.lead_of(party.asked)):
            sheet.give(sheet.step("approve-ally", faction=lead.key, ally=key), name)
        return not side or self._muster(force)

    def _check_stayed_out(self, force: ForceFields) -> None:
        key = force.faction.key
        took = any(self.fields.says(f"{haul}.{key}") for haul in ("treasure", "resources"))
        if force.in_use or took or any(owner == key for _, owner in self.newcomers):
            refusal = invalid(f"Something is filled in for {force.faction}, but it has no side.", rule="M1")
            self.sheet.flag(force.side.name, refusal, [Offer(f"Leave {force.faction} out of the battle.")])

    def _muster(self, force: ForceFields) -> bool:
        key = force.faction.key
        posts = [self._count(row) for row in force.rows]
        posts += [self._grant_newcomers(row, key) for row, owner in self.newcomers if owner == key]
        posts.append(([], self._introduce_hero(key)))
        step = self.sheet.step(
            "muster",
            faction=key,
            garrison=[unit for garrison, _ in posts for unit in garrison],
            units=[unit for _, sent in posts for unit in sent],
            loot_in_use=self.fields.filled("use") if key == self.defender else [],
        )
        return self.sheet.give(step, force.name)

    def _count(self, row: ArmyRow) -> tuple[list[str], list[str]]:
        """The keys of a row's garrison, and of those that were sent."""
        if not row.in_use:
            return [], []
        sheet, first, before = self.sheet, row.like.first, len(self.sheet.problems)
        kept, sent = sheet.count(f"garrison.{first.key}", first.name), sheet.count(row.name, first.name)
        # A way out may have settled another battle, in which some of them fell.
        units = sheet.trial.keyed(Unit, row.like.keys)
        keys = [key for key in row.like.keys if not units[key].gone]
        if len(sheet.problems) > before:
            kept, sent = 0, len(keys)
        if (lacking := kept + sent - len(keys)) > 0:
            message = f"{first.name}: {kept + sent} are counted, and the Army has {len(keys)}."
            if first.hero or lacking > MOST_ALIKE:
                sheet.flag(row.name, invalid(message, rule="M2"))
            else:
                figures = {name: getattr(first, name) for name in COPIED}
                keys += self._grant(row.name, message, first.faction.key, figures | {"count": lacking})
        self.fought[row.name] = keys[: kept + sent]
        return keys[:kept], keys[kept : kept + sent]

    def _grant_newcomers(self, row: Newcomers, owner: str) -> tuple[list[str], list[str]]:
        sheet, name = self.sheet, self.fields.text(row.name)
        figures = {
            "name": name,
            "count": sheet.count(f"{row.stem}.count", "How many", 1),
            "size": sheet.count(f"{row.stem}.size", "Size", 1),
            "value": sheet.amount(f"{row.stem}.value", "Ü each", 1),
        }
        message = f"The Army of {sheet.faction(owner)} lacks {name}."
        keys = self.fought[row.name] = self._grant(row.name, message, owner, figures)
        return (keys, []) if self.fields.text(f"{row.stem}.garrison") else ([], keys)

    def _grant(self, name: str, message: str, owner: str, row: dict[str, Any]) -> list[str]:
        """G1: the keys of the units that a way out gives an Army."""
        sheet = self.sheet
        units = f"{row['count']} \N{MULTIPLICATION SIGN} {row['name']} ({inches(row['value'])} each)"
        label = f"Grant {sheet.faction(owner)} {units}, free. Those that survive stay in the Army."
        offer = Offer(label, [sheet.grant(owner, units=[row])])
        taken = sheet.flag(name, invalid(message, rule="M2"), [offer])
        return sheet.trial.created[-row["count"] :] if taken else []

    def _introduce_hero(self, key: str) -> list[str]:
        sheet, field = self.sheet, f"hero.{key}"
        name = self.fields.text(field)
        if name and sheet.give(sheet.step("introduce-hero", faction=key, name=name), field):
            self.fought[field] = sheet.trial.created[-1:]
        return self.fought.get(field, [])

    def _set_locals(self) -> None:
        sheet, fields = self.sheet, self.fields
        in_use = fields.filled("use") if self.defender == LOCALS else []
        if not (in_use or any(fields.text(f"locals_{name}") for name in ("name", "value", "size"))):
            return
        value = sheet.amount("locals_value", "The locals’ value", sheet.battle.locals_value)
        size = sheet.count("locals_size", "The locals’ Size", 1)
        named = {"name": name} if (name := fields.text("locals_name")) else {}

        def place(refusal: Refusal) -> str:
            return f"locals_{refusal.field if refusal.field in ('name', 'size') else 'value'}"

        sheet.give(sheet.step("set-locals", value=value, size=size, loot_in_use=in_use, **named), place)
