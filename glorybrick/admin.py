"""Accounts in the admin. These pages are for site administrators alone."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group, User
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from glorybrick.accounts.resetting import reset_path
from glorybrick.models import ApiToken
from ledger.accounts import DistinctUsername
from ledger.admin.base import NamesAdmin, ReadOnlyAdmin
from ledger.ui.addresses import absolute
from ledger.views.merging import merging_under
from playbook.words import counted

admin.site.unregister([User, Group])


class AddAccountForm(DistinctUsername, AdminUserCreationForm):
    pass


class ChangeAccountForm(DistinctUsername, UserChangeForm[User]):
    pass


class MergingAdmin(admin.ModelAdmin[Any]):
    """An admin that merges stale forms. Django's own form saves every field, as it was drawn."""

    change_form_template = "admin/merged_form.html"

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        def row(*_: Any, **__: Any) -> QuerySet[Any]:
            return QuerySet(self.model).filter(pk=getattr(self.get_object(request, object_id), "pk", None))

        return merging_under(row)(super().change_view)(request, object_id, *args, **kwargs)


@admin.register(User)
class AccountAdmin(MergingAdmin, NamesAdmin, UserAdmin[User]):
    """Accounts. History points at users, so they are deactivated and never deleted."""

    add_form, form = AddAccountForm, ChangeAccountForm
    list_display = ("username", "is_active", "is_staff", "last_login", "date_joined")
    list_filter = ("is_active", "is_staff", "is_superuser", "memberships__campaign")
    actions = ("password_links", "deactivate", "reactivate")

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    @admin.action(description="Make password links for the selected users", permissions=["change"])
    def password_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = []
        for user in users:
            may = user.is_active and (
                getattr(request.user, "is_superuser", False) or not (user.is_staff or user.is_superuser)
            )
            links.append((user, absolute(request, reset_path(user)) if may else ""))
            if may:
                self.log_change(request, user, "Made a password link.")
        return render(request, "accounts/password_links.html", {"links": links})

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
class StaffGroupAdmin(MergingAdmin, NamesAdmin, GroupAdmin):
    list_filter = ("permissions__content_type__app_label",)


@admin.register(ApiToken)
class ApiTokenAdmin(ReadOnlyAdmin):
    """API tokens. Deleting a token revokes it."""

    list_display = fields = ("name", "user", "ending", "created_at", "last_used_on")
    list_filter = ("created_at", "last_used_on")
    list_select_related = ("user",)
    search_fields = ("name", "user__username")

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request, obj)


@admin.register(LogEntry)
class AdminLogAdmin(ReadOnlyAdmin):
    list_display = ("action_time", "user", "action_flag", "content_type", "change")
    list_filter = ("action_flag", "action_time")
    list_select_related = ("user", "content_type")
    search_fields = ("user__username", "object_repr", "change_message")

    def change(self, entry: LogEntry) -> str:
        return entry.get_change_message()
