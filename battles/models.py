import secrets
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from factions.models import Battlefield, Faction, Loot, StatCard, Unit
from factions.pictures import Slot
from ledger.models import Campaign
from ledger.rows import Deed, GameRow, Link, Subject, inches_column
from ledger.snapshots import plain
from playbook.table import Fighter


class Kind(models.TextChoices):
    ASSAULT = "assault", "Assault"
    RAID = "raid", "raid"
    QUEST = "quest", "quest"


class BattlePhase(models.TextChoices):
    MUSTER = "muster"
    DEPLOYMENT = "deployment"
    COMBAT = "combat"
    SPOILS = "spoils"
    DONE = "done"
    CALLED_OFF = "called-off"


class Side(models.TextChoices):
    ATTACKER = "attacker"
    DEFENDER = "defender"
    MEDDLER = "meddler"
    OUT = "out"


FIGHTING = (Side.ATTACKER, Side.DEFENDER, Side.MEDDLER)


class Claim(models.TextChoices):
    KEEP = "keep"
    PILLAGE = "pillage"
    ABANDON = "abandon"
    BURN = "burn"


class Waiver(models.TextChoices):
    """S7: the limits that a GM may lift for one battle."""

    ABSENCE = "absence", "the safety of an absent defender"
    TEAM = "team", "the peace between team-mates"
    SIZE = "size", "the limits on Size"
    HERO = "hero", "the need for a Hero"
    CAP = "cap", "the cap on allies and meddlers"


FATES_TOLD: dict[str, str] = {
    Claim.KEEP: "{victor} kept {place}.",
    Claim.PILLAGE: "{victor} pillaged {place}, and left it unclaimed.",
    Claim.ABANDON: "{victor} abandoned {place}.",
    Claim.BURN: "{victor} burned {place} to the ground.",
}


class Battle(GameRow):
    TOLD = ("outcome",)

    number = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    kind = models.CharField(max_length=7, choices=Kind)
    phase = models.CharField(max_length=10, choices=BattlePhase, default=BattlePhase.MUSTER)
    offensive = Link(Faction, models.PROTECT, related_name="+")
    defender = Link(Faction, models.PROTECT, null=True, blank=True, related_name="+")
    battlefield = Link(Battlefield, models.PROTECT, null=True, blank=True, related_name="battles")
    # As they were when it was declared. A quest's level is its Fortification (O4).
    place = models.CharField(max_length=80)
    fortification = models.PositiveIntegerField(default=0)
    treasure = inches_column()
    prize = models.CharField(max_length=80, blank=True)
    shipment = models.BooleanField(
        default=False, help_text="O8: its defender pays for a prize that is taken."
    )
    prisoner = Link(Unit, models.PROTECT, null=True, blank=True, related_name="+")
    waived = models.JSONField(default=list, blank=True, help_text="S7: the limits that a GM lifted for it.")

    locals_name = models.CharField(max_length=80, default="Locals")
    locals_value = inches_column()
    locals_size = models.PositiveSmallIntegerField(default=1)
    locals_lost = inches_column()
    loot_in_use = models.JSONField(
        default=list, blank=True, help_text="M7: the keys of what the defenders use."
    )
    loot_value = inches_column()

    bennies_given = models.JSONField(default=dict, blank=True)
    bennies = models.JSONField(default=dict, blank=True, help_text="Those that are left.")
    turn_order = models.JSONField(default=list, blank=True, help_text="Empty until the underdogs are known.")
    tactics = models.JSONField(null=True, blank=True)
    turn_number = models.PositiveIntegerField(default=1, help_text="C6: the turn that the tracker shows.")
    turn_place = models.PositiveIntegerField(default=0, help_text="Its place in the line of turns.")

    report = models.JSONField(null=True, blank=True, help_text="The fields of the latest `report-result`.")
    reporter = Link(Faction, models.PROTECT, null=True, blank=True, related_name="+")
    confirmed = models.BooleanField(default=False)
    settled = models.BooleanField(default=False)
    victor = Link(Faction, models.PROTECT, null=True, blank=True, related_name="+")
    outcome = models.JSONField(
        null=True, blank=True, help_text="What settling it did; see `battles.settlement`."
    )
    claim = models.CharField(max_length=7, choices=Claim, blank=True)
    played_on = models.DateField(null=True, blank=True)
    moved_at = models.PositiveIntegerField(
        default=0, help_text="The revision of its closing, report or confirming."
    )
    reopened_at = models.PositiveIntegerField(
        default=0, help_text="B5: the revision of its last reopening, which set earlier turns aside."
    )

    class Meta(GameRow.Meta):
        indexes = (
            models.Index(fields=["campaign", "round", "number"], name="battles_by_round"),
            models.Index(fields=["battlefield", "number"], name="battles_by_place"),
            models.Index(fields=["campaign", "number"], name="battles_by_number"),
            models.Index(fields=["campaign", "moved_at", "number"], name="battles_by_time"),
        )

    def __str__(self) -> str:
        return self.title

    def subjects(self) -> Iterator[Subject]:
        yield "battle", self.key
        yield from self.battlefield.subjects() if self.battlefield else ()
        yield from self.prisoner.subjects() if self.prisoner else ()
        for party in self._fighting():
            yield from party.subjects()

    def deeds(self, was: Mapping[str, Any]) -> Iterator[Deed]:
        """The battle's lines in its Heroes' sagas.

        Only the settled result is told, never the tracker's running count.
        """
        if not self.settled or not was.keys() & {"settled", "void"}:
            return
        called = {party.faction.key: party.faction.name for party in self._fighting()}
        for party in self._fighting():
            for hero in (each for each in party.fighters if each.hero):
                by = f" by {called.get(hero.by, self.locals_name)}" if hero.by else ""
                fate = {
                    "destroyed": f"was struck down{by}",
                    "captured": f"was captured{by}",
                    "withdrawn": "withdrew",
                }.get(hero.fate, "was still standing at the end")
                text = f"Fought for {party.faction} in {self.mention}, and {fate}."
                yield Deed(hero.key, 1, text, self.key)

    def _fighting(self) -> list["Party"]:
        found = self.books.pointing_at(self, Party, "battle_id", round=self.round) if self.books else []
        return [party for party in found if party.fights]

    @property
    def title(self) -> str:
        return {"assault": "Assault on", "raid": "Raid on", "quest": "Quest to"}[self.kind] + f" {self.place}"

    @property
    def mention(self) -> str:
        """Its name inside a sentence."""
        return "the " + (self.title if self.kind == Kind.ASSAULT else self.title[0].lower() + self.title[1:])

    @property
    def events(self) -> list[dict[str, str]]:
        """All that its result did, the Battlefield's fate included."""
        events: list[dict[str, str]] = self.outcome["events"] if self.outcome else []
        if not self.outcome_lacks_fate:
            return events
        text = FATES_TOLD[self.claim].format(victor=self.victor, place=self.place)
        return [*events, {"rule": "P11", "text": text}]

    @property
    def outcome_lacks_fate(self) -> bool:
        """Whether the outcome lacks the Battlefield's fate.

        The first release kept the victor's choice, but not what it paid.
        """
        return bool(self.claim and self.outcome and all(e["rule"] != "P11" for e in self.outcome["events"]))

    @property
    def is_open(self) -> bool:
        return self.phase not in (BattlePhase.DONE, BattlePhase.CALLED_OFF)

    @property
    def escapade(self) -> bool:
        return self.kind != Kind.ASSAULT

    @property
    def level(self) -> int | None:
        return self.fortification if self.kind == Kind.QUEST else None

    @property
    def owes_bennies(self) -> bool:
        return self.phase == BattlePhase.DEPLOYMENT and not self.turn_order

    @property
    def owes_settling(self) -> bool:
        return self.confirmed and not self.settled

    def is_led_by(self, faction: Faction) -> bool:
        return faction.pk in (self.offensive_id, self.defender_id)

    def lead_of(self, side: str) -> Faction | None:
        return self.offensive if side == Side.ATTACKER else self.defender if side == Side.DEFENDER else None


def _read_fighter(unit: Mapping[str, Any]) -> Fighter:
    exact: dict[str, Any] = {"value": Decimal(str(unit["value"]))}
    if "bears" in unit or "borne" in unit:
        exact |= {"bears": tuple(unit.get("bears", ())), "borne": Decimal(str(unit.get("borne", 0)))}
    return Fighter(**{**unit, **exact})


class Party(GameRow):
    """One Faction's part in one battle."""

    battle = Link(Battle, models.PROTECT, related_name="parties")
    faction = Link(Faction, models.PROTECT, related_name="parties")
    round = models.PositiveIntegerField(help_text="The battle's, so that one query reads a whole round.")
    side = models.CharField(max_length=8, choices=Side, blank=True, help_text="Blank until it is settled.")
    asked = models.CharField(
        max_length=8, choices=Side, blank=True, help_text="The side whose lead must answer."
    )
    mustered = models.BooleanField(default=False)
    units = models.JSONField(default=list, blank=True, help_text="Each as it was mustered, and its fate.")
    mustered_side = models.CharField(
        max_length=8, choices=Side, blank=True, help_text="When the muster closed."
    )
    paid = models.PositiveIntegerField(default=0, help_text="Bricks spent on sending.")
    first_muster = models.JSONField(
        null=True, blank=True, help_text="D7: the fields of its `muster`, once it has mustered again."
    )
    rushes = models.BooleanField(default=False)
    conceded = models.BooleanField(default=False)
    losing = models.BooleanField(default=False)
    suicide_run = models.BooleanField(default=False)
    _fighters: tuple[object, tuple[Fighter, ...]] | None = None

    class Meta(GameRow.Meta):
        verbose_name_plural = "parties"
        indexes = (
            models.Index(fields=["campaign", "round"], name="parties_by_round"),
            models.Index(fields=["faction", "round"], name="parties_by_faction"),
        )

    def subjects(self) -> Iterator[Subject]:
        yield "battle", self.battle.key
        yield from self.faction.subjects()
        yield from self.battle.battlefield.subjects() if self.battle.battlefield else ()
        yield from (("hero", unit["key"]) for unit in self.units if unit.get("hero"))

    @property
    def fights(self) -> bool:
        return self.side not in ("", Side.OUT)

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        """The force's units. Read once for each list of units, which is always replaced whole."""
        if self._fighters is None or self._fighters[0] is not self.units:
            self._fighters = self.units, tuple(map(_read_fighter, self.units))
        return self._fighters[1]

    def set_fighters(self, fighters: Iterable[Fighter]) -> None:
        """Store the force's units.

        Defaults are left out, since every entry that touches a force holds two copies of it.
        """
        self.units = [
            {name: plain(value) for name, value in vars(each).items() if value != getattr(Fighter, name, ...)}
            for each in fighters
        ]


class Roll(models.Model):
    """Dice that the site rolled in a battle. Not a game row: it outlasts any undo, and is never changed."""

    MOST_FACES_TOLD = 12

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1 in each battle, so that a gap would show.")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    author_name = models.CharField(max_length=150)
    rolled_at = models.DateTimeField(default=timezone.now)
    reason = models.CharField(max_length=80, blank=True)
    notation = models.CharField(max_length=80)
    faces = models.JSONField(help_text="Each die as [sides, face]. A face below 0 was taken away.")
    total = models.IntegerField()
    idempotency_key = models.CharField(max_length=64, blank=True)

    class Meta:
        # It also serves the log, which is read by number.
        constraints = (models.UniqueConstraint(fields=["battle", "number"], name="rolls_in_order"),)

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        """“Cannon: 2d6+1 rolled 8 (4, 3)”, short enough for a caption."""
        shown = [face for _, face in self.faces]
        plain = shown == [self.total] or len(shown) > self.MOST_FACES_TOLD
        line = f"{self.notation} rolled {self.total}" + ("" if plain else f" ({', '.join(map(str, shown))})")
        return f"{self.reason}: {line}" if self.reason else line


class StoryKind(models.TextChoices):
    ACCOUNT = "account"  # a member's report of a battle
    TURN = "turn"
    ANNOUNCEMENT = "announcement"
    POST = "post"


OF_NO_BATTLE = (StoryKind.ANNOUNCEMENT, StoryKind.POST)
# A filter for stories: all but those whose battle was undone or called off.
STANDING = Q(kind__in=OF_NO_BATTLE) | Q(battle__void=False) & ~Q(battle__phase=BattlePhase.CALLED_OFF)
# A filter for stories or photos: those of a battle that was undone or called off.
BATTLE_GONE = Q(battle__void=True) | Q(battle__phase=BattlePhase.CALLED_OFF)


class PublishedStories(models.Manager["Story"]):
    def get_queryset(self) -> "models.QuerySet[Story]":
        return super().get_queryset().filter(published_at__isnull=False, hidden=False)


class Story(models.Model):
    """A run of panels: an account of a battle, a turn or a post. Not a game row: it outlasts any undo.

    `objects` has no draft and nothing hidden, so that no list or export shows one by mistake.
    """

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    battle = models.ForeignKey(
        Battle,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="stories",
        help_text="Blank for a post, or if it was imported without one.",
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    author_name = models.CharField(max_length=150)
    faction = models.ForeignKey(Faction, models.PROTECT, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=12, choices=StoryKind, default=StoryKind.ACCOUNT)
    title = models.CharField(max_length=120, blank=True)
    published_at = models.DateTimeField(
        null=True, blank=True, default=timezone.now, help_text="Blank for a draft."
    )
    hidden = models.BooleanField(default=False, help_text="By a GM.")
    round = models.PositiveIntegerField(
        default=0, help_text="Of a post or an announcement: when it was made."
    )
    pinned = models.BooleanField(default=False, help_text="Of an announcement.")
    comment_count = models.PositiveIntegerField(
        default=0, help_text="Of those not hidden. It is kept here so that a strip needs no query for it."
    )

    objects = PublishedStories()
    everything = models.Manager["Story"]()

    class Meta:
        verbose_name_plural = "stories"
        indexes = (
            models.Index(fields=["battle", "published_at"], name="stories_by_battle"),
            models.Index(fields=["campaign", "published_at"], name="stories_by_time"),
            models.Index(fields=["campaign", "kind", "round"], name="stories_by_round"),
            models.Index(
                fields=["campaign", "published_at"], condition=Q(pinned=True), name="pinned_stories"
            ),
            models.Index(
                fields=["campaign", "published_at"], condition=Q(hidden=True), name="hidden_stories"
            ),
        )

    def __str__(self) -> str:
        return f"{self.battle or 'A story'}, by {self.author_name}"

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.campaign.slug, self.pk])

    @property
    def is_draft(self) -> bool:
        return self.published_at is None

    @property
    def noun(self) -> str:
        return "story" if self.kind == StoryKind.ACCOUNT else self.kind

    @property
    def speaker(self) -> Faction | None:
        """Its Faction, unless the founding of that is undone."""
        return self.faction if self.faction and not self.faction.void else None

    @property
    def heading(self) -> str:
        if self.title:
            return self.title
        if self.kind == StoryKind.ANNOUNCEMENT:
            return f"Announced by {self.author_name}"
        deed = "Posted" if self.kind == StoryKind.POST else "As told"
        return f"{deed} by {self.author_name}{f' for {self.speaker}' if self.speaker else ''}"

    @cached_property
    def text(self) -> str:
        return words_of(self.panels.all()) if self.pk else ""

    def count_comments(self) -> None:
        self.comment_count = Comment.objects.filter(story=self).count()
        self.save(update_fields=["comment_count"])


class ShownComments(models.Manager["Comment"]):
    def get_queryset(self) -> "models.QuerySet[Comment]":
        return super().get_queryset().filter(hidden=False)


class Comment(models.Model):
    """A member's few words under a story, in plain text. Not a game row. `objects` has none that is hidden."""

    LONGEST: ClassVar = 500
    MOST: ClassVar = 300  # under one story

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    story = models.ForeignKey(Story, models.CASCADE, related_name="+", db_index=False)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    author_name = models.CharField(max_length=150)
    faction = models.ForeignKey(Faction, models.PROTECT, null=True, blank=True, related_name="+")
    text = models.TextField()
    written_at = models.DateTimeField(default=timezone.now)
    hidden = models.BooleanField(default=False, help_text="By a GM.")

    objects = ShownComments()
    everything = models.Manager["Comment"]()

    class Meta:
        indexes = (
            models.Index(fields=["story", "id"], name="comments_by_story"),
            models.Index(fields=["campaign", "id"], name="comments_by_campaign"),
        )

    def __str__(self) -> str:
        return f"A comment by {self.author_name}"

    def get_absolute_url(self) -> str:
        return f"{self.story.get_absolute_url()}#comment-{self.pk}"


def new_panel_key() -> str:
    return secrets.token_hex(6)


class Panel(models.Model):
    """One step of a story: a photo with a caption in plain text, or just words, in Markdown."""

    story = models.ForeignKey(Story, models.CASCADE, related_name="panels", db_index=False)
    position = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    photo = models.OneToOneField("Photo", models.CASCADE, null=True, blank=True, related_name="panel")
    # The editor names a panel before it is stored, so one that is sent twice is stored once.
    key = models.CharField(max_length=24, default=new_panel_key)
    ends_story = False  # a strip says so of each story's last, which its comments follow

    class Meta:
        ordering = ("position",)
        indexes = (models.Index(fields=["story", "position"], name="panels_in_order"),)

    def __str__(self) -> str:
        return f"Panel {self.position + 1}"


def words_of(panels: Iterable[Panel]) -> str:
    """All that these say outside their captions."""
    return "\n\n".join(panel.text for panel in panels if not panel.photo_id)


class PhotosWithoutPixels(models.Manager["Photo"]):
    def get_queryset(self) -> "models.QuerySet[Photo]":
        return super().get_queryset().defer("image", "thumbnail")


class SharedPhotos(PhotosWithoutPixels):
    def get_queryset(self) -> "models.QuerySet[Photo]":
        return super().get_queryset().filter(private_to="")


class Photo(models.Model):
    """A JPEG in a `Panel`, in a `Picture`, or of a Battlefield's layout. Not a game row: it outlasts any undo.

    It is kept in the database, so that one snapshot is a whole backup and web processes share no folder.
    `objects` has none that is private.
    """

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="photos")
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, blank=True, related_name="photos")
    battlefield = models.ForeignKey(Battlefield, models.PROTECT, null=True, blank=True, related_name="photos")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    author_name = models.CharField(max_length=150)
    caption = models.TextField(
        blank=True, help_text="The words that a GM approves with it: in a panel, that one's."
    )
    approved = models.BooleanField(default=False, help_text="Whether spectators may see it.")
    players_only = models.BooleanField(
        default=False, help_text="A GM has withheld it, so it awaits no approval."
    )
    private_to = models.CharField(
        max_length=12, blank=True, help_text="The feature that alone says who sees it, if any does."
    )
    added_at = models.DateTimeField(default=timezone.now)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    image = models.BinaryField()
    thumbnail = models.BinaryField()

    objects = SharedPhotos()
    everything = PhotosWithoutPixels()

    def __str__(self) -> str:
        return self.caption or f"Photo by {self.author_name}"


class Picture(models.Model):
    """Makes a photo the picture of one thing. It is apart from `Photo`, so that listing these passes no pixels."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    photo = models.OneToOneField(Photo, models.CASCADE, related_name="picture")
    slot = models.CharField(max_length=12, choices=Slot)
    stat_card = models.ForeignKey(StatCard, models.PROTECT, null=True, blank=True, related_name="+")
    hero = models.ForeignKey(Unit, models.PROTECT, null=True, blank=True, related_name="+")
    loot = models.ForeignKey(Loot, models.PROTECT, null=True, blank=True, related_name="+")
    battlefield = models.ForeignKey(Battlefield, models.PROTECT, null=True, blank=True, related_name="+")
    faction = models.ForeignKey(Faction, models.PROTECT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"the {self.get_slot_display()} of {self.subject}"

    @property
    def subject(self) -> GameRow | None:
        return self.stat_card or self.hero or self.loot or self.battlefield or self.faction
