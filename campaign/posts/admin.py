"""Comments, in the admin. What a GM has hidden is not there."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from battles.models import Comment
from ledger.admin.base import ScopedAdmin
from ledger.admin.scope import BY_CAMPAIGN


@admin.register(Comment)
class CommentAdmin(ScopedAdmin):
    list_display = ("__str__", "campaign", "author_name", "text", "written_at", "mend")
    list_filter = (BY_CAMPAIGN, "written_at")
    list_select_related = ("campaign",)
    search_fields = ("text", "author_name", "campaign__name")
    exclude = ("author", "story", "hidden")
    on_site = ("Story", "post", "story_id")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Comment]:
        return super().get_queryset(request).filter(story__hidden=False, story__published_at__isnull=False)
