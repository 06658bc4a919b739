"""Duels, challenges and decks. An administrator may be somebody's opponent, so sees only what lies face up."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from ledger.admin.base import ReadOnlyAdmin
from tablegames.models import Challenge, Duel, DuelMove, SavedDeck


class FaceUpAdmin(ReadOnlyAdmin):
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, so `?seed__startswith=` could spell out a secret."""
        secret = {*Duel.SECRET, *self.get_exclude(request)} & set(lookup.split("__"))
        return not secret and super().lookup_allowed(lookup, value, request)

    def get_exclude(self, request: HttpRequest | None, obj: Any = None) -> tuple[str, ...]:
        return getattr(self.model, "SECRET", ())


@admin.register(Duel)
class DuelAdmin(FaceUpAdmin):
    list_display = ("__str__", "turn", "victor", "moved_at")
    list_filter = (("winner", admin.EmptyFieldListFilter), "moved_at")
    list_select_related = ("challenger", "challenged")
    search_fields = ("challenger__username", "challenged__username")

    def victor(self, duel: Duel) -> str | None:
        return None if duel.winner is None else duel.names[duel.winner]


@admin.register(DuelMove)
class DuelMoveAdmin(FaceUpAdmin):
    list_display = ("__str__", "duel", "turn", "player", "at")
    list_filter = ("player", "at")
    list_select_related = ("duel__challenger", "duel__challenged")
    search_fields = ("duel__challenger__username", "duel__challenged__username")


@admin.register(Challenge)
class ChallengeAdmin(FaceUpAdmin):
    list_display = ("__str__", "challenged", "made_at")
    list_filter = (("duel", admin.EmptyFieldListFilter), "made_at")
    list_select_related = ("challenger", "challenged")
    search_fields = ("challenger__username", "challenged__username")


@admin.register(SavedDeck)
class SavedDeckAdmin(FaceUpAdmin):
    list_display = ("name", "owner", "saved_at")
    list_filter = ("saved_at",)
    list_select_related = ("owner",)
    search_fields = ("name", "owner__username")
