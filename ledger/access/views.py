"""The two ways in that need no password: a guest's code, and the spectator link."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from ledger.access import codes, spectator_link
from ledger.access.guests import SESSION_KEY
from ledger.access.throttle import check_rate
from ledger.models import SignInCode
from playbook.refusal import Refusal

# Enough for a whole club at one address, with slips.
TRIES, PER = 100, timedelta(minutes=10)


@never_cache
@sensitive_post_parameters("code")
def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "members/codes/enter.html")
    typed = request.POST.get("code", "")
    try:
        check_rate(request, "tries at a sign-in code", TRIES, PER)
        code = codes.code_typed(typed)
    except Refusal as refusal:
        context = {"refusal": refusal, "typed": typed[:100]}
        return render(request, "members/codes/enter.html", context, status=refusal.status)
    sign_in_with(request, code)
    return redirect(code.member.campaign)


def sign_in_with(request: HttpRequest, code: SignInCode) -> None:
    login(request, code.member.user, backend="django.contrib.auth.backends.ModelBackend")
    request.session[SESSION_KEY] = code.digest
    SignInCode.objects.filter(digest=code.digest).update(used_at=timezone.now())


@never_cache
@require_safe
def watch(request: HttpRequest, key: str) -> HttpResponse:
    """Follow a spectator link.

    The key goes into a cookie for that campaign's pages, so their own addresses and links serve.
    """
    campaign = spectator_link.opened_by(key)
    if campaign is None:
        return render(request, "members/codes/no_link.html", status=404)
    answer = redirect(campaign)
    answer.set_cookie(
        spectator_link.COOKIE,
        key,
        max_age=settings.SESSION_COOKIE_AGE,
        path=campaign.get_absolute_url(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return answer
