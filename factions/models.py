from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar

from django.db import models
from django.db.models import F, Q

from ledger.models import Member
from ledger.rows import Deed, GameRow, Link, LiveRows, Subject, inches_column
from ledger.ui.art.crests import Crest
from playbook.names import told_apart, twins
from playbook.records import HERO_COUNTS
from playbook.units import current_value
from playbook.words import listed


class Status(models.TextChoices):
    PRESENT = "present"
    AWAY = "away"
    RETIRED = "retired"


class Named(GameRow):
    name = models.CharField(max_length=80)
    notes = models.TextField(blank=True)

    class Meta(GameRow.Meta):
        abstract = True


class Faction(Named):
    LOAD_ALL = True
    STATEMENT_COLUMNS = ("budget", "glory", "sacrifice", "alert")
    STATEMENT_COUNTS = ("counters",)
    TOTALS = ("victories",)  # see `battles.victories`

    colour = models.CharField(max_length=7)
    crest_shape = models.CharField(max_length=20)
    emblem = models.CharField(max_length=20)
    position = models.PositiveIntegerField(help_text="Its place in the order of Factions.")
    status = models.CharField(max_length=8, choices=Status, default=Status.PRESENT)
    budget = inches_column()
    glory = models.PositiveBigIntegerField(default=0)
    sacrifice = models.PositiveBigIntegerField(default=0)
    alert = models.PositiveIntegerField(default=0)
    headquarters = Link("Battlefield", models.PROTECT, null=True, blank=True, related_name="+")
    founded_in = models.PositiveIntegerField(
        default=0, help_text="It counts as founding until this round ends."
    )
    npc = models.BooleanField("non-player", default=False, help_text="F3: it is the GM's to play.")
    absent = models.BooleanField(default=False, help_text="F2: until this round ends.")
    holds_offensive = models.BooleanField(default=False)
    offensive_given = models.BooleanField(
        default=False, help_text="F1: whether its latest Offensive came from the GM, and not by the deal."
    )
    offensives_had = models.PositiveIntegerField(
        default=0, help_text="Those that it holds or has used in this offensive phase."
    )
    capacity_used = inches_column()
    finished = models.BooleanField(
        default=False, help_text="Whether it has finished this round's development."
    )
    counters = models.JSONField(default=dict, blank=True, help_text="G2: by key, without the zeros.")
    victories = models.PositiveIntegerField(default=0)
    team = models.CharField(max_length=80, blank=True)

    class Meta(Named.Meta):
        constraints = (
            *GameRow.Meta.constraints,
            # No race and no fault can overdraw a Budget.
            models.CheckConstraint(condition=Q(budget__gte=0), name="budget_never_negative"),
        )

    def subjects(self) -> Iterator[Subject]:
        yield "faction", self.key

    @property
    def crest(self) -> Crest:
        return Crest(self.colour, self.crest_shape, self.emblem)

    @property
    def present(self) -> bool:
        return self.status == Status.PRESENT

    @property
    def waited_for(self) -> bool:
        """S5, F2, F3: whether musters and development wait for it."""
        return self.present and not (self.absent or self.npc)

    @property
    def draws_income(self) -> bool:
        """V1, F3."""
        return self.present and not self.npc

    @property
    def status_note(self) -> str:
        """What a list says beside its name; blank for a player's Faction that is here."""
        if not self.present:
            return self.get_status_display()
        return "Absent" if self.absent else "Non-player" if self.npc else ""

    @property
    def retired(self) -> bool:
        return self.status == Status.RETIRED

    def is_team_mate(self, other: "Faction | None") -> bool:
        return bool(self.team) and other is not None and other != self and other.team == self.team


class Battlefield(Named):
    LOAD_ALL = True
    STATEMENT_COLUMNS = ("owner_id",)

    owner = Link(Faction, models.PROTECT, null=True, blank=True, related_name="battlefields")
    production = models.PositiveIntegerField(default=0, help_text="One Facility for each point.")
    disrupted = models.PositiveIntegerField(default=0)
    fortification = models.PositiveIntegerField(default=0)
    facilities = models.JSONField(default=list, blank=True, help_text="The names of those that have one.")
    first_owner = Link(
        Faction,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="X1: who dealt it away in this round.",
    )

    class Meta(Named.Meta):
        constraints = (
            *GameRow.Meta.constraints,
            # Only a Facility that exists can be disrupted.
            models.CheckConstraint(
                condition=Q(disrupted__lte=F("production")), name="disrupted_within_production"
            ),
        )

    def subjects(self) -> Iterator[Subject]:
        yield "battlefield", self.key
        yield from self.owner.subjects() if self.owner else ()

    @cached_property
    def label(self) -> str:
        """Its name for a list or a picker. Where another has that name, its owner follows, and then its key."""
        places = self.books.find(Battlefield) if self.books else [self]
        shared = twins(place.name for place in places)
        named = (
            (each.key, f"{each} ({each.owner or 'unclaimed'})" if each.name in shared else each.name)
            for each in places
        )
        labels = dict(told_apart(named))
        for place in places:  # all at once, so that a list of them costs one pass
            place.label = labels[place.key]
        return labels.get(self.key, self.name)

    def set_production(self, production: int) -> None:
        """Change the Production. The last Facilities to be named are the first to go."""
        self.production, self.facilities = production, self.facilities[:production]
        self.disrupted = min(self.disrupted, production)

    @property
    def facility_names(self) -> str:
        """D6: "Sawmill, Forge and 1 more"; blank if none is named."""
        rest = [f"{count} more"] if (count := self.production - len(self.facilities)) else []
        return listed([*self.facilities, *rest]) if self.facilities else ""

    @property
    def working(self) -> int:
        return self.production - self.disrupted

    @property
    def is_headquarters(self) -> bool:
        return self.owner is not None and self.owner.headquarters_id == self.pk


class StatCard(Named):
    """A1: one kind of unit of one Faction. The rules read its first four figures, and the rest is the players'."""

    LOAD_ALL = True

    class Gone(models.TextChoices):
        DISCARDED = "discarded"

    faction = Link(Faction, models.PROTECT, related_name="stat_cards")
    size = models.PositiveSmallIntegerField(default=1)
    value = inches_column()
    command_die = models.PositiveSmallIntegerField(null=True, blank=True)
    scout = models.BooleanField(default=False)
    action = models.CharField(max_length=80, blank=True)
    move = models.CharField(max_length=80, blank=True)
    armor = models.CharField(max_length=80, blank=True)
    power = models.CharField(max_length=80, blank=True)
    deflection = models.BooleanField(default=False)
    weapons = models.JSONField(default=list, blank=True)  # each has a name, use, range, damage and notes
    equipment = models.JSONField(default=list, blank=True)
    specialties = models.JSONField(default=list, blank=True)
    gone = models.CharField(max_length=9, choices=Gone, blank=True)

    def subjects(self) -> Iterator[Subject]:
        yield from self.faction.subjects()

    @property
    def stats(self) -> list[tuple[str, str]]:
        """Those that are filled in, each with its label."""
        stats = {"Action": self.action, "Move": self.move, "Armor": self.armor, "Power": self.power}
        return [(label, text) for label, text in stats.items() if text]

    @property
    def marks(self) -> list[str]:
        marks = {
            f"Command d{self.command_die}": self.command_die,
            "Scout": self.scout,
            "Deflection": self.deflection,
        }
        return [mark for mark, has in marks.items() if has]


class Unit(Named):
    TOTALS = ("survived", "record")  # see `battles.records`

    class Gone(models.TextChoices):
        DESTROYED = "destroyed"
        DISMISSED = "dismissed"

    faction = Link(Faction, models.PROTECT, related_name="units")
    size = models.PositiveSmallIntegerField(default=1)
    value = inches_column()
    damage = models.PositiveSmallIntegerField(default=0)
    hero = models.BooleanField(default=False)
    defeated = models.BooleanField(default=False)
    held_at = Link(Battlefield, models.PROTECT, null=True, blank=True, related_name="prisoners")
    command_die = models.PositiveSmallIntegerField(null=True, blank=True)
    scout = models.BooleanField(default=False)
    stat_card = Link(StatCard, models.PROTECT, null=True, blank=True, related_name="units")
    granted = models.BooleanField(default=False, help_text="G1: it cost nothing, so it refunds nothing.")
    gone = models.CharField(max_length=9, choices=Gone, blank=True)
    honours = models.JSONField(default=list, blank=True, help_text="A Hero's, oldest first.")
    survived = models.PositiveIntegerField(default=0, help_text="Battles that it ended active or withdrawn.")
    record = models.JSONField(default=dict, blank=True, help_text="A Hero's counts, without the zeros.")

    class Meta(Named.Meta):
        # The living, and the newest of a name, are found without passing the dead of a long campaign.
        indexes = (
            models.Index(fields=["campaign", "gone", "held_at"], name="living_units"),
            models.Index(fields=["campaign", "gone"], condition=Q(hero=True), name="heroes"),
            models.Index(fields=["campaign", "name", "id"], name="units_by_name"),
        )

    def subjects(self) -> Iterator[Subject]:
        yield from [("hero", self.key)] if self.hero else ()
        yield from self.faction.subjects()
        yield from self.held_at.subjects() if self.held_at else ()

    def deeds(self, was: Mapping[str, Any]) -> Iterator[Deed]:
        if not self.hero:
            return
        if self.void:
            yield Deed(self.key, 2, f"Removed from the set-up with {self.faction}.")
            return
        if was.get("void"):
            yield Deed(self.key, 0, f"Introduced as a Hero of {self.faction}.")
            was = {name: None for name in ("defeated", "held_at_id", "gone") if getattr(self, name)}
        taken = "Moved to" if was.get("held_at_id") else "Taken as a prisoner to"
        sentences = {
            "name": f"Once {was.get('name')}, now called {self}.",
            "defeated": "Lay defeated." if self.defeated else "Revived.",
            "held_at_id": f"{taken} {self.held_at}." if self.held_at else "No longer a prisoner.",
            "faction_id": f"Given to {self.faction}.",
            "gone": f"{self.gone.capitalize()}." if self.gone else "Came back.",
        }
        yield from (Deed(self.key, 2, text) for column, text in sentences.items() if column in was)
        for honour in sorted(set(was.get("honours", self.honours)) ^ set(self.honours)):
            told = "Awarded the honour" if honour in self.honours else "No longer held the honour"
            yield Deed(self.key, 3, f"{told} “{honour}”.")

    @property
    def bears(self) -> list["Loot"]:
        """A3: the loot that this Hero bears. One query reads every Hero's."""
        items = self.books.find(Loot, gone="") if self.hero and self.books else []
        return [item for item in items if item.bearer_id == self.pk]

    @property
    def borne(self) -> Decimal:
        return sum((item.value for item in self.bears), Decimal(0))

    @property
    def hero_record(self) -> dict[str, int]:
        """A5: every count, the zeros too."""
        return {name: self.record.get(name, 0) for name in HERO_COUNTS}

    @property
    def current_value(self) -> Decimal:
        return current_value(self.value, self.damage)


class Loot(Named):
    class Gone(models.TextChoices):
        LOST = "lost"
        CASHED = "cashed"
        ENLISTED = "enlisted"

    value = inches_column()
    at = Link(Battlefield, models.PROTECT, null=True, blank=True, related_name="loot")
    carrier = Link(Faction, models.PROTECT, null=True, blank=True, related_name="+")
    bearer = Link(
        Unit, models.PROTECT, null=True, blank=True, related_name="+", help_text="A Hero of its carrier's."
    )
    gone = models.CharField(max_length=8, choices=Gone, blank=True)

    class Meta(Named.Meta):
        verbose_name = "loot item"
        indexes = (
            models.Index(fields=["campaign", "gone"], name="kept_loot"),
            models.Index(fields=["campaign", "name", "id"], name="loot_by_name"),
        )

    def subjects(self) -> Iterator[Subject]:
        yield "loot", self.key
        for keeper in filter(None, (self.at, self.carrier, self.bearer)):
            yield from keeper.subjects()

    def deeds(self, was: Mapping[str, Any]) -> Iterator[Deed]:
        if self.books and was.get("bearer_id"):
            yield Deed(self.books.get(Unit, was["bearer_id"]).key, 3, f"No longer bore {self}.")
        if self.bearer and not self.void and was.keys() & {"bearer_id", "void"}:
            yield Deed(self.bearer.key, 3, f"Took up {self}.")

    @property
    def owner(self) -> Faction | None:
        """P9: whoever holds the Battlefield where it is kept, or carries it."""
        return self.at.owner if self.at else self.carrier


class LivingHeroes(LiveRows["Hero"]):
    def get_queryset(self) -> "models.QuerySet[Hero]":
        return super().get_queryset().filter(hero=True, gone="")


class Hero(Unit):
    objects: ClassVar[LivingHeroes] = LivingHeroes()

    class Meta:
        proxy = True
        verbose_name_plural = "heroes"


class HeldUnits(LiveRows["Prisoner"]):
    def get_queryset(self) -> "models.QuerySet[Prisoner]":
        return super().get_queryset().filter(held_at__isnull=False, gone="")


class Prisoner(Unit):
    objects: ClassVar[HeldUnits] = HeldUnits()

    class Meta:
        proxy = True


class Seat(models.Model):
    """Who plays which Faction. Not a game row: it outlasts any undo."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="seats")
    faction = models.ForeignKey(Faction, models.PROTECT, related_name="seats")
    stand_in = models.BooleanField(default=False, help_text="Plays it only until its own player is back.")
    reads_from = models.DateTimeField(
        null=True, blank=True, help_text="Orders that were sealed before this are kept from its member."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["member", "faction"], name="one_seat_each"),)

    def __str__(self) -> str:
        return f"{self.member.user} plays {self.faction}"
