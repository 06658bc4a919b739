from importlib.util import find_spec

from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from glorybrick import errors
from glorybrick.health import healthz
from glorybrick.manual import rules

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

PAGES = ["campaign.urls", "battles.urls", "factions.urls", "ledger.urls"]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("favicon.ico", RedirectView.as_view(url="/static/glorybrick/favicon.svg")),
    path("accounts/", include("glorybrick.accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("campaign.api.urls")),
    path("rules/", rules, name="rules"),
    *(path("", include(pages)) for pages in PAGES if find_spec(pages)),
]
