"""The whole recording form. It has a field for all that any battle could need, so it is filled in with no connection.

`record.js` hides the fields that the battle being typed has no use for.
"""

from collections import defaultdict
from collections.abc import Iterator

from django import forms
from django.http import QueryDict

from battles.forms.casualties import CASUALTY_ROWS
from battles.models import Kind
from battles.selectors import engagements
from campaign.core.rounds import holders_of_offensives
from campaign.core.standings import next_for_the_offensive
from campaign.recording.fields import Fold, RecordFields
from campaign.recording.forces import ForceFields, Losses, Newcomers, glory_fold, hero_key, newcomers_key
from factions.drawn_rows import DrawnRow, DrawnRows, RowFields, army_rows
from factions.models import Battlefield, Faction, Loot
from factions.selectors import LikeUnits, like_units, living_units, loot, unretired_factions
from ledger.books import Books
from ledger.models import Phase
from ledger.views.controls import Values
from playbook.names import by_name
from playbook.refusal import Refusal
from playbook.table import LOCALS, PRIZE
from playbook.words import inches, tally

KINDS = [(Kind.ASSAULT.value, "An Assault"), (Kind.RAID.value, "A raid"), (Kind.QUEST.value, "A quest")]
FATES = [
    ("", "Will choose later"),
    ("keep", "Kept it"),
    ("pillage", "Pillaged it"),
    ("abandon", "Abandoned it"),
    ("burn", "Burned it"),
]
USUAL_REASON = "It was played that way at the table."
FEWEST_NEW_KINDS, MOST_NEW_KINDS = 3, 20


def _is_counted(row: Values) -> bool:
    lines = {name: texts for name, texts in row.items() if name.startswith("units.")}
    counts = (text.strip() for name in row.keys() - lines.keys() for text in row[name])
    return any(text not in ("", "0") for text in counts) or CASUALTY_ROWS.is_counted(lines)


ROWS = RowFields("rows", ("sent", "garrison", "units", "prisoners"), _is_counted)


def next_to_attack(books: Books) -> list[Faction]:
    """Those whose turn it is; in development, those whose turn the next round would bring."""
    if books.campaign.phase == Phase.DEVELOPMENT:
        return next_for_the_offensive(books)
    engaged = engagements(books)
    return sorted(holders_of_offensives(books), key=lambda faction: faction in engaged)


class RecordForm:
    def __init__(self, books: Books, posted: QueryDict) -> None:
        self.books, self.playing = books, unretired_factions(books)
        living = like_units(living_units(books))
        likes = [like for like in living if like.first.held_at_id or not like.first.faction.retired]
        new = [*map(hero_key, self.playing), *map(newcomers_key, range(1, MOST_NEW_KINDS + 1))]
        self.drawn = DrawnRows(ROWS, [*army_rows(likes), *(DrawnRow(key, "new", key) for key in new)], posted)
        self.fields = RecordFields(self.drawn.posted, self.playing)
        self.captives = [like for like in likes if like.first.held_at_id]
        self._add_declaration()
        self._add_forces(likes)
        self._add_stakes()
        self._add_ending()

    def _add_declaration(self) -> None:
        fields, due = self.fields, next_to_attack(self.books)
        developing = self.books.campaign.phase == Phase.DEVELOPMENT
        turn = "next round’s turn" if developing else "holds the Offensive"
        leaders = [(each.key, f"{each} ({turn})") for each in due]
        leaders += [(each.key, each.name) for each in self.playing if each not in due]
        places = by_name(self.books.find(Battlefield))
        targets = [(each.key, f"{each} ({each.owner or 'unclaimed'})") for each in places]
        self.who = [fields.pick("faction", "Who attacked?", leaders), fields.pick("kind", "It was", KINDS)]
        self.where = fields.pick("battlefield", "Battlefield", [("", "Choose one"), *targets])
        self.quest = [
            fields.box("place", "Place"),
            fields.figure("level", "Level", "1"),
            fields.box("prize", "Prize"),
            fields.pick("defender", "Defended by", [("", "Locals"), *fields.credits.names.items()]),
            fields.tick("shipment", "The prize was their shipment"),
        ]
        held = [unit for like in self.captives for unit in like.units]
        if sought := [(each.key, f"{each} of {each.faction}, at {each.held_at}") for each in held]:
            self.quest.append(fields.pick("prisoner", "Or a prisoner sought", [("", "None"), *sought]))
        # What `record.js` needs to know who defends, and what is at stake.
        self.ground = {
            "owners": {each.key: each.owner.key for each in places if each.owner},
            "headquarters": [each.key for each in places if each.is_headquarters],
            "prisons": {each.key: each.held_at.key for each in held if each.held_at},
        }

    def _add_forces(self, likes: list[LikeUnits]) -> None:
        fields, steps = self.fields, len(self.books.settings.loss_steps)
        armies: dict[int, list[LikeUnits]] = defaultdict(list)
        for like in likes:
            armies[like.first.faction_id].append(like)
        self.forces = {each.key: ForceFields(fields, each, armies[each.pk], steps) for each in self.playing}
        numbers = range(1, MOST_NEW_KINDS + 1)
        used = (n for n in numbers if fields.says(f"new.{n}.name") or fields.says(f"new.{n}.faction"))
        kinds = min(max(max(used, default=0) + 1, FEWEST_NEW_KINDS), MOST_NEW_KINDS)
        self.newcomers = [Newcomers(fields, number) for number in range(1, kinds + 1)]
        self.locals = [
            fields.box("locals_name", "Name", "Locals"),
            fields.figure("locals_value", "Ü in all", "As usual", "decimal"),
            fields.figure("locals_size", "Size", "1"),
            fields.figure("locals_lost", "Ü lost", mode="decimal"),
            fields.figure(f"bennies.{LOCALS}", "Bennies spent"),
        ]
        self.locals_glory = glory_fold(fields, LOCALS, steps)
        self.losses: dict[str, Losses] = {each.name: each.losses for each in self.newcomers}
        for key, force in self.forces.items():
            self.losses |= {row.name: row.losses for row in force.rows} | {f"hero.{key}": force.heros_fate}

    def _add_stakes(self) -> None:
        fields = self.fields
        prize = [
            fields.who(f"loot.{PRIZE}", "Who carried off the prize?"),
            fields.tick(f"use.{PRIZE}", "The defenders used the prize"),
        ]
        self.stakes = [Fold("The prize", prize, "prize"), *self._loot(), *self._prisoners()]
        self.treasure = [
            (each.key, fields.figure(f"treasure.{each.key}", each.name, mode="decimal"))
            for each in self.playing
        ]
        self.resources = [
            (each.key, fields.figure(f"resources.{each.key}", each.name)) for each in self.playing
        ]
        self.damage = [
            fields.figure("wrecked", "Facilities wrecked"),
            fields.tick("fortification_destroyed", "The Fortification was destroyed"),
        ]

    def _loot(self) -> Iterator[Fold]:
        kept: dict[tuple[str, str], list[Loot]] = defaultdict(list)
        for item in loot(self.books):
            if item.at:
                kept[f"Loot at {item.at}", f"at:{item.at.key}"].append(item)
            elif item.bearer and item.carrier:
                kept[f"Loot borne by {item.bearer}", f"in:{item.carrier.key}"].append(item)
        for (title, when), items in kept.items():
            yield Fold(title, [field for item in items for field in self._item(item)], when)

    def _item(self, item: Loot) -> Iterator[forms.BoundField]:
        yield self.fields.who(f"loot.{item.key}", f"Who carried off {item} ({inches(item.value)})?")
        yield self.fields.tick(f"use.{item.key}", f"The defenders used {item}")
        yield self.fields.tick(f"lost.{item.key}", f"{item} was lost for good")

    def _prisoners(self) -> Iterator[Fold]:
        for like in self.captives:
            unit, name = like.first, f"prisoners.{like.first.key}"
            boxes = [self.fields.who(name, "Claimed by")]
            if like.count > 1:
                boxes.append(self.fields.figure(f"{name}.count", "How many", "All"))
                boxes.append(self.fields.who(f"{name}.rest", "The rest, by"))
            assert unit.held_at is not None
            title = f"Held at {unit.held_at}: {tally(like.units)} of {unit.faction}"
            yield Fold(title, boxes, f"prison:{unit.held_at.key}")

    def _add_ending(self) -> None:
        fields = self.fields
        self.fate = fields.pick("fate", "If the Battlefield was taken, the victor", FATES)
        fields.add("story", "What happened? (optional)", forms.CharField(widget=forms.Textarea({"rows": 4})))
        day = forms.CharField(widget=forms.DateInput({"type": "date"}))
        fields.add("played_on", "Played on (optional)", day)
        self.story = [fields["story"], fields["played_on"]]
        self.reason = fields.box("reason", "If a rule was broken, why (optional)", USUAL_REASON)

    @property
    def locals_in_use(self) -> bool:
        return Fold("", self.locals).in_use or self.locals_glory.in_use

    @property
    def has_newcomers(self) -> bool:
        return any(each.in_use for each in self.newcomers)

    def blame(self, name: str, refusal: Refusal) -> bool:
        """Put a refusal beside a field, a row or a force. False if the form has no such thing."""
        if name in self.fields.fields:
            self.fields.blame(name, refusal)
        elif name in self.losses:
            self.losses[name].error = f"{self.losses[name].error} {refusal.message}".strip()
        elif force := self.forces.get(name.removeprefix("force.")):
            force.errors.append(refusal.message)
        else:
            return False
        return True
