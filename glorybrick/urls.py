from importlib.util import find_spec

from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from glorybrick import errors
from glorybrick.health import healthz

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns: list[URLPattern | URLResolver] = [
    path("healthz", healthz, name="healthz"),
    path("favicon.ico", RedirectView.as_view(url="/static/glorybrick/favicon.svg")),
    path("accounts/", include("glorybrick.accounts.urls")),
    path("admin/", admin.site.urls),
]
if find_spec("glorybrick.manual"):
    from glorybrick.manual import rules

    urlpatterns.append(path("rules/", rules, name="rules"))
if find_spec("campaign.api") and find_spec("campaign.api.urls"):
    urlpatterns.append(path("api/v1/", include("campaign.api.urls")))
for pages in ("campaign.urls", "battles.urls", "factions.urls", "ledger.urls"):
    if find_spec(pages):
        urlpatterns.append(path("", include(pages)))
