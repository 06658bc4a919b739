from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.generic import RedirectView

from glorybrick import errors, help
from glorybrick.game_manuals import game_rules
from glorybrick.health import healthz
from glorybrick.manual import plain_rules, rules
from glorybrick.status.views import BackupView, StatusView, last_backup, status

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns: list[URLPattern | URLResolver] = [
    path("healthz", healthz, name="healthz"),
    path("status/", status, name="status"),
    path("status/backup/", last_backup, name="last-backup"),
    path("api/v1/status/", StatusView.as_view(), name="api-status"),
    path("api/v1/status/backup/", BackupView.as_view(), name="api-last-backup"),
    path("favicon.ico", RedirectView.as_view(url="/static/glorybrick/favicon.svg"), name="favicon"),
    path("accounts/", include("glorybrick.accounts.urls")),
    path("admin/", admin.site.urls),
    path("help/", help.contents, name="help"),
    path("help/pictures/<slug:name>.png", help.picture, name="help-picture"),
    path("help/<path:name>/", help.page, name="help-page"),
    path("rules/", rules, name="rules"),
    path("games/rules/", plain_rules, {"name": "tables"}, name="table-rules"),
    path("games/cards/rules/", plain_rules, {"name": "cards"}, name="card-rules"),
    path("games/<slug:game>/rules/", game_rules, name="game-rules"),
    path("api/v1/account/", include("glorybrick.accounts.api")),
    path("api/v1/", include("campaign.api_urls")),
    path("api/v1/", include("tablegames.api_urls")),
    path("api/v1/", include([re_path("", errors.no_route, name="api-no-route")])),
    path("", include("battles.urls")),
    path("", include("campaign.urls")),
    path("", include("tablegames.urls")),
    path("", include("glorybrick.offline.urls")),
    path("", include("ledger.urls")),
]
