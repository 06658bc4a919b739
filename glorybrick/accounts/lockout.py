"""Limits on guessing passwords. django-axes counts the wrong ones for each name at each address."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ledger.access.throttle import check_rate
from playbook.refusal import Refusal

# Enough for a hall full of players on one address, and too few to try a password on every name.
MOST_SIGN_INS = 200
MOST_PASSWORD_TRIES = 10
SPELL = timedelta(minutes=10)


def count_sign_in(request: HttpRequest) -> None:
    check_rate(request, "sign-ins from this network", MOST_SIGN_INS, SPELL)


def count_password_try(request: HttpRequest) -> None:
    """Rate-limit the forms that ask somebody who is signed in for their password again."""
    check_rate(request, "tries of your password", MOST_PASSWORD_TRIES, SPELL, who=f"user {request.user.pk}")


def too_many(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return render(request, "accounts/too_many.html", {"refusal": refusal}, status=refusal.status)


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    response = render(request, "registration/locked_out.html", {"minutes": seconds // 60}, status=429)
    response["Retry-After"] = seconds
    return response
