from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings as site_settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from playbook.names import public_name


class Phase(models.TextChoices):
    SETUP = "setup"
    OFFENSIVE = "offensive"
    DEVELOPMENT = "development"
    ENDED = "ended"


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player"
    SPECTATOR = "spectator"


class Ranking(models.TextChoices):
    """The figures of a round's standings, by the names under which they are kept."""

    GROUND = "ground", "Battlefields"
    PRODUCTION = "production", "Production"
    ARMY = "army", "Army value"
    BUDGET = "budget", "Budget"
    GLORY = "glory", "Glory"
    SACRIFICE = "sacrifice", "Sacrifice"
    ALERT = "alert", "Alert"
    VICTORIES = "victories", "Victories"


BY_COUNTER = "counter:"  # with a counter's key, that is a ranking too


class Campaign(models.Model):
    # The columns that are play, and so are kept in entries and undone. The rest is bookkeeping about it.
    PLAYED: ClassVar = (
        *("round", "phase", "settings", "last_dealt", "battles_declared", "ranking"),
        *("first_round", "extra_games", "counters", "goal"),
    )
    # Open pages are drawn again when one of these changes.
    WATCHED: ClassVar = ("revision", "pending_since", "archived", "name", "held_waits", "hosted_battles")

    slug = models.SlugField(max_length=120, unique=True)
    name = models.CharField(max_length=80)
    round = models.PositiveIntegerField(default=0)
    first_round = models.PositiveIntegerField(default=1, help_text="F6: the round at which it started.")
    extra_games = models.PositiveIntegerField(
        default=0, help_text="F1: how often this round's development was put off for one more game."
    )
    phase = models.CharField(max_length=12, choices=Phase, default=Phase.SETUP)
    settings = models.JSONField(default=dict)
    last_dealt = models.CharField(
        max_length=255, blank=True, help_text="The Faction last dealt an Offensive."
    )
    battles_declared = models.PositiveIntegerField(default=0)
    ranking = models.CharField(
        max_length=60, default=Ranking.GROUND.value, help_text="One of its `rankings`."
    )
    counters = models.JSONField(default=list, blank=True, help_text="G2: see `factions.counters`.")
    goal = models.JSONField(null=True, blank=True, help_text="G3: its `at_least` and its `last_round`.")
    revision = models.PositiveIntegerField(default=0)
    undo_floor = models.PositiveIntegerField(default=0, help_text="No rewind goes below this revision.")
    pending_since = models.DateTimeField(null=True, blank=True, db_index=True)
    archived = models.BooleanField(default=False, help_text="It can be read and exported, but not played.")
    one_battle = models.BooleanField(
        default=False, help_text="Its pages show its latest battle, and no rounds."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    time_zone = models.CharField(max_length=80, blank=True, help_text="Blank until it has a timetable.")
    deadlines = models.JSONField(default=dict, blank=True, help_text="For each stage that has one.")
    reminder_hours = models.PositiveSmallIntegerField(default=24)
    paused_at = models.DateTimeField(null=True, blank=True, help_text="When its deadlines were paused.")
    held_waits = models.JSONField(
        default=list,
        blank=True,
        help_text="What an undo brought back, which no plan or deadline may end yet.",
    )
    replays = models.JSONField(
        default=dict, blank=True, help_text="The undo since which each move is news again; see the notices."
    )
    open_offers = models.JSONField(
        null=True, blank=True, help_text="Private; null until the first. See `campaign.deals.reading`."
    )
    pictures = models.JSONField(
        default=dict, blank=True, help_text="Each picture's photo, and whether it is approved."
    )
    hosted_battles = models.JSONField(default=dict, blank=True, help_text="See `battles.hosting`.")
    front_page = models.JSONField(default=dict, blank=True, help_text="See `campaign.posts.front_page`.")
    comments_off = models.BooleanField(default=False, help_text="A GM has stopped new comments.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.slug])

    def has_round(self, round: int) -> bool:
        """Whether that round has begun here. Round 0 is the founding, and `first_round` follows it."""
        return round == 0 or self.first_round <= round <= self.round

    @property
    def founding_round(self) -> int:
        """F6: where the founding goes on a chart or a slider: just before the first round."""
        return self.first_round - 1

    def round_before(self, round: int) -> int:
        return round - 1 if round > self.first_round else 0

    def round_after(self, round: int) -> int:
        return max(round + 1, self.first_round)

    @property
    def rankings(self) -> dict[str, str]:
        """G3: all that its standings can rank by, with their labels."""
        own = {BY_COUNTER + each["key"]: each["name"] for each in self.counters}
        return {each.value: each.label for each in Ranking} | own

    @property
    def ranking_label(self) -> str:
        return self.rankings[self.ranking]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or site_settings.TIME_ZONE)

    @property
    def pending(self) -> bool:
        """Whether background work is owed."""
        return self.pending_since is not None


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="members")
    user = models.ForeignKey(site_settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    may_found = models.BooleanField(default=False, help_text="May found a Faction, while they have none.")

    class Meta:
        # A user has one role in a campaign.
        constraints = (models.UniqueConstraint(fields=["campaign", "user"], name="one_role_each"),)

    def __str__(self) -> str:
        return f"{self.user} ({self.get_role_display()})"

    @property
    def name(self) -> str:
        """What other members call them."""
        return public_name(self.user.get_username())


class Entry(models.Model):
    """One line of a campaign's history. Entries are only ever added."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="entries", db_index=False)
    revision = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    type = models.CharField(max_length=40)
    user = models.ForeignKey(
        site_settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    actor = models.CharField(max_length=150, blank=True, help_text="Who, by name. Blank for background work.")
    at = models.DateTimeField()
    summary = models.TextField()
    inputs = models.JSONField(default=dict, blank=True)
    dice = models.JSONField(default=dict, blank=True, help_text="The dice that were rolled for the players.")
    created = models.JSONField(default=list, blank=True)
    changes = models.JSONField(default=list, blank=True, help_text="Before and after, for each row touched.")
    cause = models.PositiveIntegerField(null=True, blank=True, help_text="Background work: what it followed.")
    restores = models.PositiveIntegerField(
        null=True, blank=True, help_text="An undo: the revision gone back to."
    )
    takes_back = models.PositiveIntegerField(null=True, blank=True, help_text="A take-back: what it removed.")
    given_for = models.CharField(max_length=255, blank=True, help_text="The key of its one Faction, if any.")
    by_gm = models.BooleanField(default=False, help_text="Whether it was given with a GM's powers.")
    idempotency_key = models.CharField(
        max_length=64, blank=True, help_text="A digest of the caller and its key."
    )

    class Meta:
        verbose_name_plural = "entries"
        indexes = (
            models.Index(fields=["campaign", "round", "revision"], name="entries_by_round"),
            models.Index(fields=["campaign", "type", "revision"], name="entries_by_type"),
        )
        constraints = (
            # Two writers can never both append the same revision.
            models.UniqueConstraint(fields=["campaign", "revision"], name="one_entry_per_revision"),
            # A repeated request can never be done twice.
            models.UniqueConstraint(
                fields=["campaign", "idempotency_key"],
                condition=Q(idempotency_key__gt=""),
                name="once_per_key",
            ),
        )

    def __str__(self) -> str:
        return f"#{self.revision} {self.type}"

    @property
    def reverses(self) -> bool:
        """Whether it is an undo, a rewind or a take-back."""
        return self.restores is not None or self.takes_back is not None

    @property
    def steps(self) -> list[tuple[str, dict[str, Any]]]:
        """The type and fields of its command, or of each command of its batch."""
        if self.type != "batch":
            return [(self.type, self.inputs)]
        return [
            (step["type"], {name: value for name, value in step.items() if name != "type"})
            for step in self.inputs["commands"]
        ]


class Mention(models.Model):
    """That an entry is about something; or, with a `figure`, how it moved that figure of it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="mentions")
    revision = models.PositiveIntegerField(help_text="The entry's, so that one index finds and orders.")
    kind = models.CharField(max_length=20)
    key = models.CharField(max_length=255)
    figure = models.CharField(max_length=20, blank=True)
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)

    class Meta:
        indexes = (models.Index(fields=["campaign", "kind", "key", "figure", "revision"], name="by_subject"),)

    def __str__(self) -> str:
        return f"#{self.revision} {self.kind} {self.key} {self.figure}".strip()


class Tally(models.Model):
    """How often somebody has lately tried something that is limited by rate."""

    key = models.CharField(max_length=64, primary_key=True, help_text="A digest of what, and who.")
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.until}"


class Submission(models.Model):
    """The row that a form created, so that sending the form again creates no second one."""

    key = models.CharField(
        max_length=64, primary_key=True, help_text="A digest of the form, and who sent it."
    )
    made = models.PositiveBigIntegerField(null=True, blank=True, help_text="The row's id.")
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Row {self.made}, at {self.at}"


class SignInCode(models.Model):
    """Signs a guest in to one campaign. A renewed code is a new row, so the old one's sessions end.

    A later season has a row of its own with the same digest, so one card opens both.
    """

    member = models.OneToOneField(Member, models.CASCADE, related_name="code")
    digest = models.CharField(max_length=64, db_index=True)
    made_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"The sign-in code of {self.member}"


class SpectatorLink(models.Model):
    """While this row exists, anybody who has its key may watch the campaign."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"The spectator link of {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("watch", args=[self.key])
