"""Links that let people into a campaign. They are not game rows, so undo leaves them be."""

from secrets import token_urlsafe

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from factions.models import Faction
from ledger.models import Campaign, Role


def new_token() -> str:
    return token_urlsafe(18)


class Invite(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="invites")
    # Kept as it is, so that a GM can show the QR code again on the next game night.
    token = models.CharField(max_length=40, unique=True, default=new_token, editable=False)
    label = models.CharField(max_length=80, blank=True)
    role = models.CharField(max_length=10, choices=Role)
    factions = models.ManyToManyField(Faction, blank=True, related_name="+")
    may_found = models.BooleanField("may found a Faction", default=False)
    admits_guests = models.BooleanField(default=False, help_text="A name is enough: it needs no account.")
    uses = models.PositiveIntegerField()
    used = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField()
    revoked = models.BooleanField(default=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        # Two people who race for the last use cannot both have it.
        constraints = (models.CheckConstraint(condition=Q(used__lte=F("uses")), name="invite_not_overused"),)

    def __str__(self) -> str:
        return self.label or f"Invite for a {self.role_word}"

    @property
    def role_word(self) -> str:
        return "GM" if self.role == Role.GM else self.role

    @property
    def left(self) -> int:
        return self.uses - self.used

    @property
    def path(self) -> str:
        return reverse("join", args=[self.token])
