"""C4, C5, P1, P11: how it ended. The result form's own fields, with every fault found rather than the first."""

from typing import Any

from battles.commands.date_played import check_played_on
from battles.forms.casualties import whole
from battles.forms.result import ResultForm
from battles.models import Battle, Side
from battles.reports import Report, final_table
from battles.selectors import names
from campaign.recording import offers
from campaign.recording.sheet import Problem, Sheet
from ledger.commands import COMMANDS
from playbook.refusal import Refusal

MOST_FAULTS = 40
FATES = [
    ("", "Will choose later"),
    ("keep", "Kept it"),
    ("pillage", "Pillaged it"),
    ("abandon", "Abandoned it"),
    ("burn", "Burned it"),
]


class Result:
    def __init__(self, sheet: Sheet, battle: Battle) -> None:
        self.sheet, self.battle = sheet, battle
        self.form = ResultForm(sheet.trial, battle, sheet.posted)
        self.allies = {party.faction.key for party in self.form.parties if battle.lead_of(party.side)}
        for party in self.form.parties:
            if shown := self.form.form.fields.get(f"sides.{party.faction.key}"):
                self._reword(shown, party.side)
        called = names(sheet.trial, battle)
        self.bennies = {
            key: sheet.box(f"bennies.{key}", f"Spent by {called[key]}, of {count}", "0", "numeric")
            for key, count in battle.bennies.items()
        }
        self.fate = sheet.pick("fate", "If it was taken, the victor", FATES) if battle.battlefield else None

    @staticmethod
    def _reword(shown: Any, side: str) -> None:
        """Reword a side's choices.

        A blank follows the side at the start, which this same form can still change.
        """
        changes = [(value, label) for value, label in shown.choices if value != side]
        shown.choices = [
            ("", "As at the start"),
            *(
                (value, "Betrayal: meddling alone" if value == Side.MEDDLER else text)
                for value, text in changes
            ),
        ]

    def play(self) -> None:
        sheet, here = self.sheet, {"battle": self.battle.key}
        if self.form.strays:
            sheet.flag("casualties", self.form.strays)
        report = self._read()
        sheet.give({"type": "begin-combat", **here})
        for key in self.bennies:
            name = f"bennies.{key}"
            try:
                if count := whole(sheet.text(name), name, "Bennies"):
                    sheet.give({"type": "spend-bennies", **here, "faction": key, "count": count})
            except Refusal as refusal:
                sheet.flag(
                    name, refusal, advice="Bennies lapse with the battle, so nothing hangs on the count."
                )
        for key, side in list(report.get("sides", {}).items()):
            if side == Side.MEDDLER and key in self.allies:
                sheet.steps.append({"type": "betray", **here, "faction": key})
                del report["sides"][key]
        sheet.steps.append({"type": "report-result", **here, **report})

    def _read(self) -> dict[str, Any]:
        """The result's fields.

        Each field at fault is marked, then left out of a copy that is judged again.
        """
        sheet, books, rest = self.sheet, self.sheet.trial, (self.form.posted or self.sheet.posted).copy()
        for name in [name for name in rest if name.startswith("loot.") and name not in self.form.form.fields]:
            del rest[name]
        rows = {row.name: row for force in self.form.forces for row in force.counts}
        for _ in range(MOST_FAULTS):
            copy = ResultForm(books, self.battle, rest)
            try:
                given = copy.read()
                told = COMMANDS["report-result"].read(books, given)
                check_played_on(told.get("played_on"))
                report = Report.read(told)
                final_table(books, self.battle, report)
                return given
            except Refusal as refusal:
                copy.blame(refusal)
                if row := next((row for force in copy.forces for row in force.counts if row.error), None):
                    rows[row.name].error = refusal.message
                    sheet.problems.append(Problem(row.name, refusal.message, refusal.rule))
                    rest.setlist(f"{row.name}.count", [])
                    continue
                name, place = next(iter(copy.form.errors), "casualties"), self.battle.battlefield
                if refusal.rule == "P8" and place:
                    offer = offers.facilities(sheet, place, sum(report.resources.values()) + report.wrecked)
                    sheet.flag(name, refusal, offer, form=self.form.form)
                    continue
                sheet.flag(name, refusal, form=self.form.form)
                if rest.pop(name, None) is None:
                    break
        return {}
