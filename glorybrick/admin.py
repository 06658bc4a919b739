"""Accounts in the admin. These pages are for site administrators alone."""

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from rest_framework.authtoken.admin import TokenAdmin
from rest_framework.authtoken.models import TokenProxy

from ledger.admin.base import ReadOnlyAdmin
from playbook.words import counted

admin.site.unregister([User, Group, TokenProxy])


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    """History points at users, so they are deactivated and never deleted."""

    list_display = ("username", "is_active", "is_staff", "last_login", "date_joined")
    list_filter = ("is_active", "is_staff", "is_superuser", "memberships__campaign")
    actions = ("deactivate", "reactivate")

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    @admin.action(description="Deactivate the selected users", permissions=["change"])
    def deactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        if users.filter(username=request.user.get_username()).exists():
            self.message_user(request, "Your own account was left active.", "warning")
        self._switch(request, users.exclude(username=request.user.get_username()), active=False)

    @admin.action(description="Reactivate the selected users", permissions=["change"])
    def reactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._switch(request, users, active=True)

    def _switch(self, request: HttpRequest, users: QuerySet[User], *, active: bool) -> None:
        done, changing = "Reactivated" if active else "Deactivated", list(users.exclude(is_active=active))
        for user in changing:
            user.is_active = active
            user.save(update_fields=["is_active"])
            self.log_change(request, user, f"{done}.")
        self.message_user(request, f"{done} {counted(len(changing), 'user')}.")


@admin.register(Group)
class StaffGroupAdmin(GroupAdmin):
    list_filter = ("permissions__content_type__app_label",)


@admin.register(TokenProxy)
class ApiTokenAdmin(TokenAdmin):
    """A token is as good as a password, so the list does not show it. Deleting one revokes it."""

    list_display = ("user", "created")
    list_select_related = ("user",)

    def has_change_permission(self, request: HttpRequest, obj: TokenProxy | None = None) -> bool:
        return False


@admin.register(LogEntry)
class AdminLogAdmin(ReadOnlyAdmin):
    list_display = ("action_time", "user", "action_flag", "content_type", "change")
    list_filter = ("action_flag", "action_time")
    list_select_related = ("user", "content_type")
    search_fields = ("user__username", "object_repr", "change_message")

    def change(self, entry: LogEntry) -> str:
        return entry.get_change_message()
