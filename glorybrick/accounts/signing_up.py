"""Making one's own account, where the site's owner has opened that to all."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from glorybrick.accounts.first import is_unclaimed
from ledger.access.throttle import check_rate
from ledger.accounts import NewAccountForm, save_new_account
from playbook.refusal import Refusal

# A whole club may sign up from one address on one evening.
MOST_AN_HOUR = 40


@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGN_UP:
        return render(request, "accounts/sign_up.html", status=403)
    # The first account is the admin's, and any other would close the page that makes it.
    if is_unclaimed():
        return redirect("first_account")
    onward = request.GET.get("next", "")
    if not (onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)):
        onward = settings.LOGIN_REDIRECT_URL
    if request.user.is_authenticated:
        return redirect(onward)

    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            check_rate(request, "sign-ups from this network", MOST_AN_HOUR, timedelta(hours=1))
            user = form.save(commit=False)
            save_new_account(user)
        except Refusal as refusal:
            return render(request, "accounts/sign_up.html", {"form": form, "refusal": refusal}, status=429)
        except IntegrityError:
            form.add_error("username", "Somebody took that name just now. Choose another.")
        else:
            login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            messages.success(request, f"Welcome, {user.username}.")
            return redirect(onward)
    return render(request, "accounts/sign_up.html", {"form": form}, status=400 if form.is_bound else 200)
