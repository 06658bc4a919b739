from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from glorybrick.accounts.first import is_unclaimed
from glorybrick.accounts.lockout import count_password_try, count_sign_in, too_many
from ledger.accounts import account_named, caseless
from playbook.refusal import Refusal


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. Capital letters count in the password.",
    }

    def clean_username(self) -> str:
        """The name as it is stored, so that wrong passwords under all its spellings count towards one lockout."""
        typed = self.cleaned_data["username"]
        user = account_named(typed)
        return user.username if user else caseless(typed)


class SignIn(auth.LoginView):
    form_class = SignInForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("first_account") if is_unclaimed() else super().get(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            count_sign_in(request)
        except Refusal as refusal:
            return too_many(request, refusal)
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(open_sign_up=settings.OPEN_SIGN_UP, **kwargs)


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], auth.PasswordChangeView):
    # The admin has a template of the usual name, and keeps it.
    template_name = "registration/change_password.html"
    success_url = settings.LOGIN_REDIRECT_URL
    success_message = "Your password is changed."

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            count_password_try(request)
        except Refusal as refusal:
            return too_many(request, refusal)
        return super().post(request, *args, **kwargs)
