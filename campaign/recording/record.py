"""The whole form: its parts in turn, as far as each has been filled in, then the batch rehearsed."""

from django.http import QueryDict

from battles.models import Battle
from campaign.recording.declaration import Declaration
from campaign.recording.muster import Muster
from campaign.recording.result import Result
from campaign.recording.sheet import USUAL_REASON, Sheet, Step
from ledger.books import Books
from ledger.gateway import rehearse
from playbook.refusal import Refusal, invalid

# How the names of the later parts' fields begin.
OF_MUSTER = (
    *("rows", "defended_by", "side.", "sent.", "garrison.", "hero.", "use."),
    *("locals_name", "locals_value", "locals_size"),
)
OF_RESULT = (
    *("units.", "sides.", "conceded.", "suicide_runs.", "glory_to.", "loot.", "prisoners.", "treasure."),
    *("resources.", "wrecked", "fortification_destroyed", "locals_lost", "story", "played_on"),
    *("bricks.", "bennies.", "fate", "ranks", "captives"),
)


class Record:
    def __init__(self, books: Books, posted: QueryDict | None) -> None:
        self.books = books
        self.sheet = sheet = Sheet(books, QueryDict() if posted is None else posted)
        self.declaration = Declaration(sheet)
        self.reason = sheet.box("reason", "The reason for these rulings, which everyone sees", USUAL_REASON)
        self.muster: Muster | None = None
        self.result: Result | None = None
        self.commands: list[Step] = []  # empty unless all is well
        self.preview: Battle | None = None
        self.summary = ""
        if posted is not None:
            self._play()

    def _play(self) -> None:
        sheet = self.sheet
        self.declaration.play()
        if (battle := self.declaration.battle) is None:
            return
        self.muster = Muster(sheet, battle)
        if not self._has(OF_MUSTER) or not self.muster.play():
            return
        self.result = Result(sheet, battle)
        if self._has(OF_RESULT):
            self.result.play()
            if not sheet.unsolved:
                self._finish(battle.key)

    def _has(self, part: tuple[str, ...]) -> bool:
        return any(name.startswith(part) for name in self.sheet.posted)

    @property
    def carried(self) -> list[tuple[str, str]]:
        """What was typed in parts that an earlier fault keeps from being drawn."""
        hidden = (() if self.muster else OF_MUSTER) + (() if self.result else OF_RESULT)
        typed = self.sheet.posted.lists()
        return [(name, value) for name, values in typed if name.startswith(hidden) for value in values]

    @property
    def needs_reason(self) -> bool:
        return any(step["type"] == "ruling" for step in self.sheet.commands)

    def _rehearse(self, commands: list[Step], key: str) -> tuple[Battle, str]:
        rehearsal = rehearse(self.books, "batch", {"commands": commands})
        return rehearsal.books.keyed(Battle, [key])[key], rehearsal.summary

    def _finish(self, key: str) -> None:
        """Rehearse the batch, and add the commands that follow its result.

        Who won is known only once the result is settled.
        """
        commands = self.sheet.commands
        try:
            battle, summary = self._rehearse(commands, key)
            if last := self._aftermath(battle):
                commands += last
                battle, summary = self._rehearse(commands, key)
        except Refusal as refusal:
            name = {"choice": "fate", "reason": "reason"}.get(refusal.field or "", "batch")
            return self.sheet.flag(name, refusal)
        self.commands, self.preview, self.summary = commands, battle, summary

    def _aftermath(self, battle: Battle) -> list[Step]:
        sheet, place = self.sheet, battle.battlefield
        if place is None:
            return []
        choice, steps = sheet.text("fate"), []
        if choice and not (battle.is_open and battle.victor):
            message = (
                f"As told here, no victor takes {place}. Check who fell or conceded, or leave this blank."
            )
            raise invalid(message, "choice", "P11")
        if choice and battle.victor:
            here = {"battle": battle.key, "faction": battle.victor.key}
            steps.append({"type": "claim-battlefield", **here, "choice": choice})
        if sheet.old_fortification is not None and place.fortification and choice != "burn":
            if battle.is_open and not choice:
                raise invalid(
                    "Choose its fate now, so that its Fortification can be put back.", "choice", "S7"
                )
            steps.append(sheet.ruling(battlefield=place.key, fortification=sheet.old_fortification))
        return steps
