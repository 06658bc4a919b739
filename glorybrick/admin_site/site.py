"""The admin site: site administrators get all of it, and GMs the pages of their own campaigns."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from glorybrick.accounts.lockout import count_sign_in, too_many
from glorybrick.accounts.views import SignInForm
from playbook.refusal import Refusal

# This module is loaded by the first admin module to register a model, so ours are imported late.

# The pages, besides those of a campaign's rows, that tell a GM nothing of anybody else.
OPEN_TO_GMS = ("index", "app_list", "jsi18n", "logout", "password_change", "password_change_done")


def _is_scoped(model_admin: object) -> bool:
    return hasattr(model_admin, "campaign_path")


class Site(admin.AdminSite):
    site_header = site_title = "Glorybrick admin"
    index_title = "Campaigns"
    index_template = "admin/front.html"
    enable_nav_sidebar = False
    # Django's own form turns away all but staff. Signing in opens nothing: `has_permission` does.
    login_form = SignInForm

    def has_permission(self, request: HttpRequest) -> bool:
        from ledger.admin.scope import may_enter

        return may_enter(request)

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        try:
            if request.method == "POST":
                count_sign_in(request)
        except Refusal as refusal:
            return too_many(request, refusal)
        return super().login(request, extra_context)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        """Wrap an admin view in the access check.

        What is not known to keep to a GM's own campaigns is shut, whatever permissions the GM holds.
        """

        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            match = request.resolver_match
            if not request.user.is_staff and not (
                match and (match.url_name in OPEN_TO_GMS or _is_scoped(getattr(match.func, "model_admin", 0)))
            ):
                raise PermissionDenied("Only a site administrator can open this page.")
            return view(request, *args, **kwargs)

        return super().admin_view(guarded, cacheable)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        if not request.user.is_staff:
            for app in apps:
                app["models"] = [
                    each for each in app["models"] if _is_scoped(self.get_model_admin(each["model"]))
                ]
        return [app for app in apps if app["models"]]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        from ledger.admin.scope import campaigns_within_reach

        return super().index(request, {"campaigns": campaigns_within_reach(request)[:24]})
