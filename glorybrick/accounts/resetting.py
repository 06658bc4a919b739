"""A forgotten password: a one-use link, sent by email or handed over by a site administrator."""

from contextlib import suppress
from datetime import timedelta
from threading import Thread
from typing import Any

from axes.utils import reset as lift_lockout
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.core.mail import EmailMessage
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from ledger.access.throttle import check_rate
from ledger.accounts import namesakes
from playbook.refusal import Refusal

HOUR = timedelta(hours=1)


class ForgottenForm(forms.Form):
    who = forms.CharField(label="Your name or email address", max_length=254)


def reset_path(user: User) -> str:
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[who, default_token_generator.make_token(user)])


def forgotten(request: HttpRequest) -> HttpResponse:
    # Without the site's own address, the link would go wherever a stranger's Host header said.
    if not (settings.SENDS_EMAIL and settings.SITE_URL):
        return render(request, "accounts/forgotten.html")
    form = ForgottenForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(
            request, "accounts/forgotten.html", {"form": form}, status=400 if form.is_bound else 200
        )
    try:
        check_rate(request, "requests for a new password", 30, HOUR)
    except Refusal as refusal:
        return render(request, "accounts/forgotten.html", {"form": form, "refusal": refusal}, status=429)
    who = form.cleaned_data["who"]
    named = Q(pk__in=[user.pk for user in namesakes(who)]) | Q(email__iexact=who)
    # A parent's address may serve several children.
    users = User.objects.filter(named, is_active=True).exclude(email="").order_by("pk")[:10]
    letters = [_letter(user) for user in users if user.has_usable_password() and _may_write(request, user)]
    # Off the request, so that the mail server's delay does not tell which accounts exist.
    Thread(target=_send, args=[letters], name="password-mail", daemon=True).start()
    return render(request, "accounts/forgotten.html", {"asked": True})


def _may_write(request: HttpRequest, user: User) -> bool:
    try:
        check_rate(request, "password links", 3, HOUR, who=f"user {user.pk}")
    except Refusal:
        return False
    return True


def _letter(user: User) -> EmailMessage:
    body = (
        f"To choose a new password for the Glorybrick account {user.username}, open this link:\n\n"
        f"{settings.SITE_URL}{reset_path(user)}\n\n"
        "It works once, within a day. If you did not ask for it, ignore it: your password has not changed.\n"
    )
    return EmailMessage("A new password for Glorybrick", body, to=[user.email])


def _send(letters: list[EmailMessage]) -> None:
    for letter in letters:
        with suppress(OSError, ValueError):  # the backend has logged it
            letter.send()


class ChoosePassword(PasswordResetConfirmView):
    template_name = "accounts/choose_password.html"
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = settings.LOGIN_REDIRECT_URL

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lockout(username=form.user.username)
        answer = super().form_valid(form)
        messages.success(self.request, "Your password is changed, and your other devices are signed out.")
        if form.user.api_tokens.exists():
            messages.info(self.request, "Your API tokens still work. You can revoke them under My account.")
        return answer
