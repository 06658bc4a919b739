"""The fields of `report-result` as one form, drawn by `battles/parts/result_fields.html`.

Who reports is the page's to ask, and the command does all the judging.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Any

from django import forms
from django.http import QueryDict

from battles.commands.spoils import may_name_bricks
from battles.display.ranks import likeness, ranks
from battles.forces import claimable_loot
from battles.forms.bricks import BricksByHand
from battles.forms.casualties import CASUALTY_ROWS, RankCount, whole
from battles.forms.credits import Credits
from battles.models import Battle, Party, Side
from battles.selectors import fighting, names, prisoners_at_stake, treasure_at_stake
from factions.drawn_rows import DrawnRow, DrawnRows, RowFields, army_rows
from factions.selectors import like_units
from ledger.books import Books
from ledger.views.forms import PlainForm
from ledger.views.parsing import parse_number
from playbook.names import told_apart
from playbook.refusal import Refusal, invalid
from playbook.table import LOCALS, PRIZE
from playbook.words import counted, figure, inches

LOST = "(lost)"  # no key has brackets
PRISONER_ROWS = RowFields("captives", ["prisoners"])


@dataclass
class Group:
    """Fields under one heading."""

    title: str
    rule: str = ""
    hint: str = ""
    fields: list[forms.BoundField] = field(default_factory=list)


@dataclass
class ForceFields:
    party: Party
    counts: list[RankCount]
    fields: list[forms.BoundField]


class ResultForm:
    """As `posted`; or else what was tracked, with `told` (any fields of a `report-result`) laid over it."""

    def __init__(
        self,
        books: Books,
        battle: Battle,
        posted: QueryDict | None = None,
        *,
        told: Mapping[str, Any] | None = None,
    ) -> None:
        self.books, self.battle, self.told = books, battle, told or {}
        self.parties, self.called = fighting(books, battle), names(books, battle)
        self.factions = [(party.faction.key, party.faction.name) for party in self.parties]
        self.credits = Credits(self.factions)
        self.captives = like_units(prisoners_at_stake(books, battle))
        self.drawn = self._drawn(posted)
        posted = self.posted = posted and self.drawn[-1].posted
        self.form = PlainForm(posted, auto_id="result-%s")
        self.forces = [self._force(party, posted) for party in self.parties]
        self.locals = self._locals()
        self.glory = list(self._glory())
        named = self.factions if may_name_bricks(books, battle) else []
        self.bricks = BricksByHand(self.form, named, self.told.get("bricks", {}))
        stakes = (self._loot(), *self._prisoners(), self._treasure(), self._facilities(), self._walls())
        self.stakes = [group for group in stakes if group.fields]
        self.story_fields = self._story_fields()
        self._rows_sent: list[RankCount] = []

    def read(self) -> dict[str, Any]:
        """What was typed, as the command's fields. It refuses what is not a number, or counts too many."""
        if self.strays:
            raise self.strays
        for name, errors in self.form.errors.items():
            raise invalid(f"{self.form[name].label}: {errors[0]}", name)
        given: dict[str, Any] = {"casualties": []}
        self._rows_sent = []
        for row in self._rows():
            casualties = row.read()
            given["casualties"] += casualties
            self._rows_sent += [row] * len(casualties)
        tracked = {party.faction.key: party.side for party in self.parties}
        conceded = [party.faction.key for party in self.parties if party.conceded]
        ticked = self._typed("conceded")
        given |= {
            "sides": {key: side for key, side in self._typed("sides").items() if side != tracked[key]},
            "conceded": [key for key in ticked if key not in conceded],
            "fought_on": [key for key in conceded if key not in ticked],
            "suicide_runs": list(self._typed("suicide_runs")),
            "glory_to": {
                key: self._read_glory(key) for key in (*tracked, LOCALS) if self._typed(f"glory_to.{key}")
            },
            "loot": {key: None if who == LOST else who for key, who in self._typed("loot").items()},
            "prisoners": self._read_prisoners(),
            "treasure": {
                key: parse_number(text, f"treasure.{key}", "Treasure")
                for key, text in self._typed("treasure").items()
            },
            "resources": {
                key: whole(text, f"resources.{key}", "Resources")
                for key, text in self._typed("resources").items()
            },
            "wrecked": whole(self._text("wrecked"), "wrecked", "Wrecked"),
            "fortification_destroyed": bool(self._text("fortification_destroyed")),
            "bricks": self.bricks.read(),
            "story": self._text("story"),
            "played_on": self._text("played_on"),
        }
        given = {name: value for name, value in given.items() if value}
        if lost := self._text("locals_lost"):
            given["locals_lost"] = parse_number(lost, "locals_lost", "The locals' losses")
        return given

    def blame(self, refusal: Refusal) -> None:
        """Put a refusal of what `read` gave, or of `read` itself, beside the field that it is about."""
        at_fault = f"{refusal.field}."
        if at_fault.startswith("casualties.") and (index := at_fault.split(".")[1]).isdigit():
            self._rows_sent[int(index)].error = refusal.message
        for row in self._rows():
            if row.name == refusal.field:
                row.error = refusal.message
        about = [
            name for name in self.form.fields if at_fault.startswith(f"{name}.") or name.startswith(at_fault)
        ]
        if about:
            self.form.blame(next(filter(self._text, about), about[0]), refusal)

    def _drawn(self, posted: QueryDict | None) -> list[DrawnRows]:
        fighters = (
            DrawnRow(rank.first.key, rank.first.name, (party.faction.key, likeness(rank.first)))
            for party in self.parties
            for rank in ranks(party.fighters)
        )
        casualties = DrawnRows(CASUALTY_ROWS, fighters, posted)
        # A lone prisoner is claimed in another way than several are.
        held = (
            row._replace(likeness=(row.likeness, like.count > 1))
            for row, like in zip(army_rows(self.captives), self.captives, strict=True)
        )
        return [casualties, DrawnRows(PRISONER_ROWS, held, casualties.posted)]

    @property
    def strays(self) -> Refusal | None:
        """A refusal if anything was typed about something that is no longer in the battle."""
        casualties, prisoners = self.drawn
        if casualties.lost:
            return invalid(f"{casualties.why} They are no longer in a force. Check who fell.", rule="C1")
        if prisoners.lost:
            return invalid(f"{prisoners.why} Check who claimed the prisoners.", rule="P6")
        for name, claimer in (self.posted or {}).items():
            if name.startswith("loot.") and claimer and name not in self.form.fields:
                return invalid(
                    "Some loot that was claimed is no longer here. Check what was taken.", rule="P9"
                )
        return None

    def _rows(self) -> list[RankCount]:
        return [row for force in self.forces for row in force.counts]

    def _text(self, name: str) -> str:
        shown = name in self.form.fields and not self.form.fields[name].disabled
        return str(self.form[name].value() or "").strip() if shown else ""

    def _typed(self, parent: str) -> dict[str, str]:
        inside = (name for name in self.form.fields if name.startswith(f"{parent}."))
        return {name.removeprefix(f"{parent}."): text for name in inside if (text := self._text(name))}

    def _read_glory(self, loser: str) -> list[str | None]:
        """Who is named for each of a loser's Glory bricks.

        Every brick, so that one left alone is not dealt to whoever was named for another.
        """
        bricks = [f"glory_to.{loser}.{index}" for index in range(len(self.books.settings.loss_steps))]
        if self.credits.typed:
            return [self.credits.key_of(self._text(name), name) for name in bricks]
        return [self._text(name) or None for name in bricks]

    def _read_prisoners(self) -> dict[str, str]:
        claims: dict[str, str] = {}
        for row in self.captives:
            parent, waiting = f"prisoners.{row.first.key}", iter(row.keys)
            if claimer := self._text(parent):
                claims[row.first.key] = claimer
            for key, text in self._typed(parent).items():
                count = whole(text, f"{parent}.{key}", row.first.name)
                taken = list(islice(waiting, min(count, row.count)))
                if len(taken) < count:
                    message = f"{row.first.name}: more are claimed than the {row.count} held here."
                    raise invalid(message, f"{parent}.{key}", "P6")
                claims |= dict.fromkeys(taken, key)
        return claims

    def _add(self, name: str, label: str, initial: Any, shown: forms.Field) -> forms.BoundField:
        self.form.add(name, label, shown).initial = initial
        return self.form[name]

    def _pick(self, name: str, label: str, initial: Any, options: list[tuple[str, str]]) -> forms.BoundField:
        return self._add(name, label, initial, forms.ChoiceField(choices=told_apart(options)))

    def _tick(self, name: str, label: str, initial: bool, *, fixed: bool = False) -> forms.BoundField:
        """Add a checkbox. A `fixed` box was tracked, and no report can untick it."""
        return self._add(name, label, initial or fixed, forms.BooleanField(disabled=fixed))

    def _figure(self, name: str, label: str, initial: Any, mode: str = "numeric") -> forms.BoundField:
        box = forms.TextInput({"inputmode": mode, "autocomplete": "off", "placeholder": "0"})
        typed = "" if initial is None else figure(Decimal(str(initial)))
        return self._add(name, label, typed, forms.CharField(widget=box))

    def _told(self, name: str, key: str, otherwise: Any = None) -> Any:
        return self.told.get(name, {}).get(key, otherwise)

    def _force(self, party: Party, posted: QueryDict | None) -> ForceFields:
        key, battle = party.faction.key, self.battle
        # Sides can change in this very form, so anybody else at the table may be an enemy.
        others = [other.faction for other in self.parties if other != party]
        counts = [RankCount(rank, others, self.called, self.credits) for rank in ranks(party.fighters)]
        casualties = {each["unit"]: each for each in self.told.get("casualties", ())}
        for row in counts:
            if posted is None:
                row.fill(casualties)
            else:
                row.take(posted)
        fields = []
        if not battle.is_led_by(party.faction):
            sides = [(side.value, f"With {lead}") for side in Side if (lead := battle.lead_of(side))]
            sides.append((Side.MEDDLER.value, "Meddling alone"))
            fields.append(
                self._pick(f"sides.{key}", "Side at the end", self._told("sides", key, party.side), sides)
            )
        conceded = party.conceded and key not in self.told.get("fought_on", ())
        doomed = key in self.told.get("suicide_runs", ())
        fields += [
            self._tick(f"conceded.{key}", "Conceded", conceded or key in self.told.get("conceded", ())),
            self._tick(f"suicide_runs.{key}", "Made a Suicide Run", doomed, fixed=party.suicide_run),
        ]
        return ForceFields(party, counts, fields)

    def _locals(self) -> forms.BoundField | None:
        if not self.battle.locals_value:
            return None
        label = f"Ü lost in all, of {inches(self.battle.locals_value)}"
        return self._figure(
            "locals_lost", label, self.told.get("locals_lost", self.battle.locals_lost), "decimal"
        )

    def _glory(self) -> Iterable[Group]:
        """P5: one choice for each brick that could be earned, wherever there is a choice to make."""
        for key in [key for key, _ in self.factions] + ([LOCALS] if self.battle.locals_value else []):
            others = [party for party in self.parties if party.faction.key != key]
            if len(others) < 2 and all(party.units for party in others):
                continue
            group, credited = Group(f"For the losses of {self.called[key]}"), self._told("glory_to", key, [])
            for index in range(len(self.books.settings.loss_steps)):
                chosen = credited[index % len(credited)] if credited else None
                group.fields.append(self._brick(key, index, chosen))
            yield group

    def _brick(self, loser: str, index: int, chosen: str | None) -> forms.BoundField:
        name, label, unnamed = f"glory_to.{loser}.{index}", f"Brick {index + 1}", "Whoever did the most"
        if self.credits.typed:
            box = forms.TextInput({"list": Credits.LIST, "autocomplete": "off", "placeholder": unnamed})
            return self._add(name, label, self.credits.name_of(chosen), forms.CharField(widget=box))
        others = [each for each in self.factions if each[0] != loser]
        return self._pick(name, label, chosen or "", [("", unnamed), *others])

    @property
    def glory_is_named(self) -> bool:
        return bool(self._typed("glory_to"))

    def _loot(self) -> Group:
        group = Group("Loot", "P9", "Who carried it off?")
        for key, (name, value, bearer) in claimable_loot(self.books, self.battle).items():
            options = [("", "Nobody" if key == PRIZE or bearer else "Nobody: it stays here"), *self.factions]
            options += [] if key == PRIZE else [(LOST, "Nobody: it was lost for good")]
            claimer = self._told("loot", key, "")
            chosen = LOST if claimer is None else claimer
            label = f"{name} ({inches(value)})" + (f", only if {bearer.name} fell" if bearer else "")
            group.fields.append(self._pick(f"loot.{key}", label, chosen, options))
        return group

    def _prisoners(self) -> Iterable[Group]:
        for row in self.captives:
            unit, name = row.first, f"prisoners.{row.first.key}"
            if row.count == 1:
                options = [("", "Nobody"), *self.factions]
                fields = [self._pick(name, "Claimed by", self._told("prisoners", unit.key, ""), options)]
                yield Group(f"Prisoner: {unit.name} of {unit.faction}", "P6", "", fields)
            else:
                claimed = Counter(self._told("prisoners", key) for key in row.keys)
                fields = [self._figure(f"{name}.{key}", who, claimed.get(key)) for key, who in self.factions]
                title = f"Prisoners: {row.count} × {unit.name} of {unit.faction}"
                yield Group(title, "P6", "How many did each Faction claim?", fields)

    def _treasure(self) -> Group:
        stake = treasure_at_stake(self.battle)
        group = Group("Treasure", "P7", f"{inches(stake)} is at stake. How many Ü did each Faction grab?")
        for key, name in self.factions if stake else ():
            group.fields.append(self._figure(f"treasure.{key}", name, self._told("treasure", key), "decimal"))
        return group

    def _facilities(self) -> Group:
        working = self.battle.battlefield.working if self.battle.battlefield else 0
        facilities = counted(working, "working Facility", "working Facilities")
        group = Group(
            "Resources", "P8", f"This place has {facilities}, with one resource each. Who took how many?"
        )
        if working:
            for key, name in self.factions:
                group.fields.append(self._figure(f"resources.{key}", name, self._told("resources", key)))
            group.fields.append(
                self._figure("wrecked", "Facilities wrecked", self.told.get("wrecked") or None)
            )
        return group

    def _walls(self) -> Group:
        group = Group("Fortification", "P8", "It repairs itself unless it was destroyed.")
        if self.battle.battlefield and self.battle.battlefield.fortification:
            name = "fortification_destroyed"
            group.fields.append(
                self._tick(name, "The Fortification was destroyed", self.told.get(name, False))
            )
        return group

    def _story_fields(self) -> list[forms.BoundField]:
        story = forms.CharField(widget=forms.Textarea({"rows": 4}))
        day = forms.CharField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
        return [
            self._add("story", "What happened? (optional)", self.told.get("story"), story),
            self._add("played_on", "Played on (optional)", self.told.get("played_on"), day),
        ]
