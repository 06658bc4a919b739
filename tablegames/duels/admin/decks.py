"""Saved decks. Their cards are not shown: an administrator may be somebody's opponent."""

from django.contrib import admin

from tablegames.duels.admin.duels import FaceUpAdmin
from tablegames.models import SavedDeck


@admin.register(SavedDeck)
class SavedDeckAdmin(FaceUpAdmin):
    list_display = ("name", "owner", "saved_at")
    list_filter = ("saved_at",)
    list_select_related = ("owner",)
    search_fields = ("name", "owner__username")
