"""A filled-in form, judged: its parts in turn, and then the batch rehearsed."""

from battles.models import Battle
from campaign.recording import declaration, muster_offers, result_offers
from campaign.recording.form import RecordForm
from campaign.recording.muster import Muster
from campaign.recording.result import Result
from campaign.recording.sheet import Sheet
from ledger.gateway import rehearse

WAYS_OUT = {**declaration.WAYS_OUT, **muster_offers.WAYS_OUT, **result_offers.WAYS_OUT}


class Record:
    def __init__(self, form: RecordForm) -> None:
        self.sheet = sheet = Sheet(form, WAYS_OUT)
        self.preview: Battle | None = None  # as it would stand, if all is well
        self.summary = ""
        if declaration.declare(sheet) and (muster := Muster(sheet)).play():
            Result(sheet, muster.fought).play()
        if not sheet.unsolved:
            with sheet.reading(""):
                rehearsal = rehearse(form.books, "batch", {"commands": sheet.commands})
                self.preview = rehearsal.books.keyed(Battle, [sheet.battle_key])[sheet.battle_key]
                self.summary = rehearsal.summary
        for problem in sheet.unsolved:
            # A row's garrison shares its place with those that were sent.
            if problem.name.startswith("garrison."):
                problem.name = problem.name.replace("garrison.", "sent.", 1)
            problem.is_placed = form.blame(problem.name, problem.refusal)

    @property
    def first_offers(self) -> str:
        """The keys of the ways out that one button allows: the first for each problem that has none ticked."""
        return " ".join(problem.offers[0].key for problem in self.sheet.unsolved if problem.offers)
