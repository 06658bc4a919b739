from importlib.util import find_spec

from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import URLPattern, URLResolver, include, path

urlpatterns: list[URLPattern | URLResolver] = [
    path("accounts/login/", auth.LoginView.as_view(), name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password/", auth.PasswordChangeView.as_view(success_url="/"), name="password_change"),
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
