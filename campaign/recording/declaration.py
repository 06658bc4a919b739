"""O1 to O5: who attacked what."""

from django import forms

from battles.forms.casualties import whole
from battles.models import Battle, Kind
from campaign.core.rounds import holders_of_offensives
from campaign.recording import offers
from campaign.recording.sheet import Offer, Sheet, Step
from factions.models import Battlefield, Faction, Unit
from factions.selectors import factions, prisoners
from ledger.models import Phase
from playbook.names import by_name
from playbook.refusal import Refusal, invalid

KINDS = [(Kind.ASSAULT.value, "An Assault"), (Kind.RAID.value, "A raid"), (Kind.QUEST.value, "A quest")]
OUT_OF_TURN = "Move the Offensive first: at the GM’s desk, see “Who plays, and when”."


class Declaration:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, books = sheet, sheet.trial
        self.battle: Battle | None = None
        holders = holders_of_offensives(books)
        playing = [each for each in factions(books) if not each.retired]
        leaders = [(each.key, f"{each} (holds the Offensive)") for each in holders]
        leaders += [(each.key, each.name) for each in playing if each not in holders]
        places = by_name(books.find(Battlefield))
        targets = [(each.key, f"{each} ({each.owner or 'unclaimed'})") for each in places]
        self.who = [sheet.pick("faction", "Who attacked?", leaders), sheet.pick("kind", "It was", KINDS)]
        self.where = sheet.pick("battlefield", "Battlefield", [("", "Choose one"), *targets])
        self.quest = [
            sheet.box("place", "Place"),
            sheet.box("level", "Level", "1", "numeric"),
            sheet.box("prize", "Prize"),
            sheet.pick("defender", "Defended by", [("", "Locals"), *((e.key, e.name) for e in playing)]),
            sheet.add("shipment", "The prize was their shipment", forms.BooleanField()),
        ]
        if held := [(each.key, f"{each} of {each.faction}, at {each.held_at}") for each in prisoners(books)]:
            self.quest.append(sheet.pick("prisoner", "Or a prisoner sought", [("", "None"), *held]))

    def play(self) -> None:
        sheet = self.sheet
        step = self._read()
        if step is None:
            return
        if sheet.trial.campaign.phase == Phase.DEVELOPMENT:
            self._close_development()
        offered = set()
        while self.battle is None:
            try:
                sheet.give(step)
                key = sheet.trial.created[-1]
                self.battle = sheet.trial.keyed(Battle, [key])[key]
            except Refusal as refusal:
                offer = None if refusal.code in offered else self._offer(refusal, step)
                offered.add(refusal.code)
                name = refusal.field if refusal.field in sheet.form.fields else "faction"
                sheet.flag(str(name), refusal, offer, OUT_OF_TURN if refusal.code == "not-your-turn" else "")
                if offer is None:
                    return

    def _read(self) -> Step | None:
        sheet = self.sheet
        quest = sheet.text("kind") == Kind.QUEST
        names = ["place", "prize", "defender", "prisoner"] if quest else ["battlefield"]
        step: Step = {name: text for name in ["faction", "kind", *names] if (text := sheet.text(name))}
        if quest:
            try:
                step["level"] = whole(sheet.text("level") or "1", "level", "Level")
            except Refusal as refusal:
                sheet.flag("level", refusal)
            step |= {"shipment": True} if sheet.text("shipment") else {}
            if "place" not in step:
                sheet.flag("place", invalid("Name the place that the quest went to."))
            if ("prize" in step) == ("prisoner" in step):
                sheet.flag("prize", invalid("A quest seeks a prize or a prisoner. Name one.", rule="O4"))
        elif "battlefield" not in step:
            sheet.flag("battlefield", invalid("Choose the Battlefield that was fought over."))
        return None if sheet.problems else {"type": "declare-offensive", **step}

    def _close_development(self) -> None:
        sheet, close = self.sheet, {"type": "close-development"}
        now = sheet.trial.campaign.round
        refusal = Refusal("wrong-phase", f"Round {now} is still in development.", "V7")
        label = f"Close development, and record this in round {now + 1}. Nobody can buy more before it."
        try:
            sheet.play(close)
        except Refusal as obstacle:
            sheet.flag("kind", obstacle)
        else:
            sheet.flag("kind", refusal, Offer(f"round.{now}", label, [close]))

    def _offer(self, refusal: Refusal, step: Step) -> Offer | None:
        sheet, books = self.sheet, self.sheet.trial
        if refusal.code in ("not-enough-glory", "alert-too-low"):
            faction = books.keyed(Faction, [step["faction"]])[step["faction"]]
            if refusal.code == "alert-too-low":
                return offers.alert(sheet, faction, step["level"])
            return offers.bricks(sheet, faction, "glory", step["level"])
        if refusal.code not in ("away", "no-loot"):
            return None
        key = step[str(refusal.field)]
        if refusal.field == "battlefield":
            place = books.keyed(Battlefield, [key])[key]
            if refusal.code == "no-loot":
                return offers.facilities(sheet, place, 1)
            absent = place.owner
        elif refusal.field == "prisoner":
            prison = books.keyed(Unit, [key])[key].held_at
            absent = prison.owner if prison else None
        else:
            absent = books.keyed(Faction, [key])[key]
        return offers.welcome_back(sheet, absent) if absent else None
