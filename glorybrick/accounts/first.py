"""The first account, which only whoever started the site may make."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache

from ledger.accounts import NewAccountForm

PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")


def is_unclaimed() -> bool:
    return not User.objects.exists()


def first_account_key() -> str:
    return salted_hmac("glorybrick.first-account", "", algorithm="sha256").hexdigest()[:32]


def first_account_link() -> str:
    return f"{reverse('first_account')}?key={first_account_key()}"


def is_at_the_machine(request: HttpRequest) -> bool:
    """Whether the request comes from a browser on the site's own machine.

    A proxy also calls from loopback, and so does a stranger's page whose name points there.
    """
    return (
        not (settings.SITE_URL or settings.BEHIND_PROXY)
        and request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")
        and split_domain_port(request.get_host())[0] in settings.LOOPBACK_HOSTS
        and not any(header in request.headers for header in PROXY_HEADERS)
    )


@never_cache
def first_account(request: HttpRequest) -> HttpResponse:
    if not is_unclaimed():
        return redirect("login")
    has_key = constant_time_compare(request.GET.get("key", ""), first_account_key())
    if not (has_key or is_at_the_machine(request)):
        return render(request, "registration/first_account.html", status=403)

    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        return render(request, "registration/first_account.html", {"form": form}, status=status)

    user = form.save(commit=False)
    user.is_staff = user.is_superuser = True
    with transaction.atomic():
        if not is_unclaimed():
            return redirect("login")
        user.save()
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    messages.success(request, f"Welcome, {user.username}. You are this site's admin.")
    return redirect(settings.LOGIN_REDIRECT_URL)
