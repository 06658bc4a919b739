"""The account page: email address, password and API tokens."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from glorybrick.accounts.addresses import change_address
from glorybrick.accounts.lockout import count_password_try
from glorybrick.accounts.tokens import TokenFields, check_room, make_token, revoke_token
from glorybrick.models import ApiToken
from ledger.accounts import user_of
from ledger.fields import read
from ledger.ui.addresses import absolute
from ledger.views.once import create_once
from ledger.views.submitting import no_such_action
from playbook.refusal import Refusal


class EmailForm(forms.Form):
    email = forms.EmailField(
        label="Email address", required=False, max_length=254, help_text="Leave it empty to have none."
    )
    # Whoever can change the address can reset the password, so a borrowed phone must not be enough.
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, posted: Any) -> None:
        super().__init__(posted, initial={"email": user.email})
        self.user = user

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        if "=?" in address:  # a mail program would decode what follows, line breaks included
            raise forms.ValidationError("An email address cannot have “=?” in it.")
        return address

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


@never_cache
@sensitive_post_parameters("password")
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user, action = user_of(request), request.POST.get("action")
    form = EmailForm(user, request.POST if action == "email" else None)
    context: dict[str, Any] = {"form": form, "sends_email": settings.SENDS_EMAIL}
    status = 200
    try:
        if action == "email":
            count_password_try(request)
            if form.is_valid():
                messages.success(request, change_address(request, user, form.cleaned_data["email"]))
                return redirect("account")
            status = 400
        elif action == "make-token":
            name = read(TokenFields, {"name": request.POST.get("name", "")})["name"]
            # Shown in this answer, since a redirect would have to store it on the way.
            context["made"], context["secret"] = _make_token(request, user, name)
            context["api"] = absolute(request, "/api/v1/campaigns/")
        elif action == "revoke-token":
            number = request.POST.get("token", "")
            revoke_token(user, int(number) if number.isdecimal() and len(number) < 19 else 0)
            messages.success(request, "The token is revoked.")
            return redirect("account")
        elif request.method == "POST":
            raise no_such_action()
    except Refusal as refusal:
        context |= {"refusal": refusal, "typed_name": request.POST.get("name", "")}
        status = refusal.status
        if status == 429:
            # Drawing the bound form would say whether the password was right.
            context["form"] = form = EmailForm(user, None)
            form.initial["email"] = request.POST.get("email", "")
    context["tokens"] = user.api_tokens.order_by("-pk")
    return render(request, "accounts/account.html", context, status=status)


def _make_token(request: HttpRequest, user: User, name: str) -> tuple[ApiToken, str]:
    secret = ""

    def make() -> ApiToken:
        nonlocal secret
        check_room(user)
        token, secret = make_token(user, name)
        return token

    token = create_once(request, user.api_tokens.all(), make)
    if not secret:
        message = f"“{name}” was made already, and is shown only once. If you have lost it, revoke it and make another."
        raise Refusal("already-done", message)
    return token, secret
