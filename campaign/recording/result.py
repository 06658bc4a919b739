"""C4, C5, P1, P11: how the battle ended."""

from collections.abc import Iterator
from typing import Any

from battles.commands.date_played import check_played_on
from battles.models import Side
from battles.selectors import fighting, prisoners_at_stake, table_of
from campaign.recording.sheet import Offer, Sheet, Step
from ledger.commands import COMMANDS
from playbook.refusal import Refusal, invalid
from playbook.table import CAPTURED, LOCALS


class Result:
    def __init__(self, sheet: Sheet, fought: dict[str, list[str]]) -> None:
        self.sheet, self.fields, self.fought = sheet, sheet.fields, fought
        self.keys = [party.faction.key for party in fighting(sheet.trial, sheet.battle)]

    def play(self) -> None:
        sheet = self.sheet
        sheet.give(sheet.step("begin-combat"), "")
        for key in [*self.keys, LOCALS]:
            if count := sheet.count(f"bennies.{key}", "Bennies"):
                sheet.give(sheet.step("spend-bennies", faction=key, count=count), f"bennies.{key}")
        report = sheet.step("report-result", **self._report(self._change_sides()))
        if sheet.give(report, lambda refusal: self._place(report, refusal)):
            self._seal_fate()

    def _ticked(self, parent: str) -> list[str]:
        return [key for key in self.keys if self.fields.says(f"{parent}.{key}")]

    def _change_sides(self) -> dict[str, str]:
        """C4: an ally who ended alone betrayed its lead. Any other change is the report's to tell."""
        sheet, sides = self.sheet, {}
        for party in fighting(sheet.trial, sheet.battle):
            key = party.faction.key
            side = self.fields.text(f"sides.{key}") or party.side
            if side == Side.MEDDLER != party.side and not sheet.battle.is_led_by(party.faction):
                sheet.give(sheet.step("betray", faction=key), f"sides.{key}")
            elif side != party.side:
                sides[key] = side
        return sides

    def _report(self, sides: dict[str, str]) -> dict[str, Any]:
        sheet, fields = self.sheet, self.fields
        claimed = {key: who for key in fields.filled("loot") if (who := sheet.named(f"loot.{key}"))}
        told = {
            "sides": sides,
            "casualties": list(self._casualties()),
            "locals_lost": sheet.amount("locals_lost", "The locals’ losses"),
            "conceded": self._ticked("conceded"),
            "suicide_runs": self._ticked("suicide_runs"),
            "glory_to": dict(self._glory()),
            "loot": claimed | dict(self._lost_loot(claimed)),
            "prisoners": dict(self._prisoners()),
            "treasure": {
                key: sheet.amount(f"treasure.{key}", "Treasure") for key in self._ticked("treasure")
            },
            "resources": {
                key: sheet.count(f"resources.{key}", "Resources") for key in self._ticked("resources")
            },
            "wrecked": sheet.count("wrecked", "Wrecked"),
            "fortification_destroyed": fields.says("fortification_destroyed"),
            "bricks": self._bricks(),
            **dict(self._story()),
        }
        return {name: value for name, value in told.items() if value}

    def _casualties(self) -> Iterator[dict[str, Any]]:
        sheet = self.sheet
        table = table_of(sheet.trial, sheet.battle)
        fighters = {one.key: (each.key, one) for each in table.factions for one in each.fighters}
        rows = [row.name for key in self.keys for row in sheet.form.forces[key].rows]
        heroes = [f"hero.{key}" for key in self.keys]
        for name in dict.fromkeys([*rows, *heroes, *self.fought]):
            mustered = [fighters[key] for key in self.fought.get(name, ()) if key in fighters]
            with sheet.reading(name):
                for casualty in sheet.form.losses[name].among([one for _, one in mustered]):
                    enemies = table.enemy_factions(mustered[0][0])
                    if casualty["fate"] == CAPTURED and not casualty["by"] and len(enemies) == 1:
                        casualty["by"] = enemies[0].key
                    yield casualty

    def _glory(self) -> Iterator[tuple[str, list[str | None]]]:
        """P5: every brick, so that one left alone is not dealt to whoever was named for another."""
        bricks = range(len(self.sheet.trial.settings.loss_steps))
        for loser in [*self.keys, LOCALS]:
            if any(named := [self.sheet.named(f"glory_to.{loser}.{index}") for index in bricks]):
                yield loser, named

    def _lost_loot(self, claimed: dict[str, str]) -> Iterator[tuple[str, None]]:
        for key in self.fields.filled("lost"):
            if key in claimed:
                message = "Loot cannot be both carried off and lost for good. Keep one of the two."
                self.sheet.flag(f"lost.{key}", invalid(message, rule="P9"))
            yield key, None

    def _prisoners(self) -> Iterator[tuple[str, str]]:
        sheet = self.sheet
        at_stake = {unit.key for unit in prisoners_at_stake(sheet.trial, sheet.battle)}
        for like in sheet.form.captives:
            name = f"prisoners.{like.first.key}"
            keys = [key for key in like.keys if key in at_stake] or like.keys
            first, rest = sheet.named(name), sheet.named(f"{name}.rest")
            count = sheet.count(f"{name}.count", like.first.name, len(keys))
            if count > len(keys):
                message = f"{like.first.name}: {count} are claimed, of the {len(keys)} at stake."
                sheet.flag(f"{name}.count", invalid(message, rule="P6"))
            elif not first and (rest or self.fields.says(f"{name}.count")):
                sheet.flag(name, invalid(f"{like.first.name}: say who claimed them first.", rule="P6"))
            for claimer, taken in ((first, keys[:count]), (rest, keys[count:])):
                yield from ((key, claimer) for key in taken if claimer)

    def _bricks(self) -> dict[str, dict[str, int]]:
        named: dict[str, dict[str, int]] = {}
        for key in self.keys:
            try:
                named |= self.sheet.form.forces[key].bricks.read()
            except Refusal as refusal:
                self.sheet.flag(str(refusal.field), refusal)
        return named

    def _story(self) -> Iterator[tuple[str, str]]:
        """Each is judged by itself, so that a fault in one hides no other."""
        for name in filter(self.fields.text, ("story", "played_on")):
            with self.sheet.reading(name):
                told = COMMANDS["report-result"].read(self.sheet.trial, {name: self.fields.text(name)})
                check_played_on(told.get("played_on"))
                yield name, self.fields.text(name)

    def _place(self, report: Step, refusal: Refusal) -> str:
        """Where on the form a refusal of the report belongs."""
        at_fault = f"{refusal.field}."
        parent, index, *_ = at_fault.split(".")
        if parent == "casualties" and index.isdigit():
            unit = report["casualties"][int(index)]["unit"]
            return next(name for name, keys in self.fought.items() if unit in keys)
        typed = filter(self.fields.says, self.fields.fields)
        return next((name for name in typed if f"{name}.".startswith(at_fault)), "")

    def _seal_fate(self) -> None:
        sheet, battle, choice = self.sheet, self.sheet.battle, self.fields.text("fate")
        if choice and battle.is_open and battle.victor:
            sheet.give(sheet.step("claim-battlefield", faction=battle.victor.key, choice=choice), "fate")
        elif choice:
            message = (
                f"As told here, no victor takes {battle.place}. A side that lost must concede, or all fall."
            )
            sheet.flag("fate", invalid(message, rule="P11"), [Offer("Leave its fate out.")])
