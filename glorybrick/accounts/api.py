"""The caller's own account and tokens."""

from django import forms
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api.serializers import Serializer
from glorybrick.accounts.addresses import change_address
from glorybrick.accounts.lockout import count_password_try
from glorybrick.accounts.page import EmailForm
from glorybrick.accounts.tokens import TokenFields, check_room, make_token, revoke_token
from ledger.accounts import user_of
from ledger.api.views import PagedView, operation
from ledger.fields import Fields, Name, Password, read
from playbook.refusal import invalid


class MyAccount(Serializer):
    username = s.CharField()
    email = s.CharField(allow_blank=True)


class MyToken(Serializer):
    id = s.IntegerField()
    name = s.CharField()
    ending = s.CharField(help_text="The token's last four characters.")
    created_at = s.DateTimeField()
    last_used_on = s.DateField(allow_null=True)


class NewToken(MyToken):
    token = s.CharField(help_text="Given only this once.")


class EmailFields(Fields):
    email = Name(max_length=254, allow_blank=True, help_text="Blank to have none.")
    password = Password()


class PasswordFields(Fields):
    old_password = Password()
    new_password = Password()


class EmailChanged(MyAccount):
    summary = s.CharField(help_text="Where the site sends email, a new address counts once it is confirmed.")


def _check(form: forms.BaseForm) -> None:
    for field, errors in form.errors.items():
        raise invalid(str(errors[0]), field.rstrip("12"))


class AccountView(APIView):
    @operation("get-account", MyAccount)
    def get(self, request: Request) -> Response:
        """Who the caller is."""
        return Response(MyAccount(request.user).data)


class EmailView(APIView):
    @operation("change-email", EmailChanged, request=EmailFields)
    def post(self, request: Request) -> Response:
        """Change the caller's email address."""
        user, given = user_of(request), read(EmailFields, request.data)
        count_password_try(request)
        _check(form := EmailForm(user, given))
        summary = change_address(request, user, form.cleaned_data["email"])
        return Response({**MyAccount(user).data, "summary": summary})


class PasswordView(APIView):
    @operation("change-password", request=PasswordFields)
    def post(self, request: Request) -> Response:
        """Change the caller's password. That signs out their other browsers; their tokens go on working."""
        user, given = user_of(request), read(PasswordFields, request.data)
        count_password_try(request)
        twice = dict.fromkeys(("new_password1", "new_password2"), given["new_password"])
        _check(form := PasswordChangeForm(user, {"old_password": given["old_password"], **twice}))
        form.save()
        if request.auth is None:  # a browser's login, which would otherwise end too
            update_session_auth_hash(request, user)
        return Response(status=204)


class TokensView(PagedView):
    @operation("list-tokens", MyToken(many=True))
    def get(self, request: Request) -> Response:
        """The caller's API tokens, newest first."""
        return self.paged(user_of(request).api_tokens.all(), MyToken)

    @operation("make-token", NewToken, 201, request=TokenFields)
    def post(self, request: Request) -> Response:
        """One more API token for the caller."""
        user, given = user_of(request), read(TokenFields, request.data)
        check_room(user)
        token, secret = make_token(user, given["name"])
        return Response({**MyToken(token).data, "token": secret}, 201, headers={"Cache-Control": "no-store"})


class TokenView(APIView):
    @operation("revoke-token")
    def delete(self, request: Request, id: int) -> Response:
        """Revoke one of the caller's tokens, at once."""
        revoke_token(user_of(request), id)
        return Response(status=204)


urlpatterns = [
    path("", AccountView.as_view(), name="api-account"),
    path("email/", EmailView.as_view(), name="api-email"),
    path("password/", PasswordView.as_view(), name="api-password"),
    path("tokens/", TokensView.as_view(), name="api-tokens"),
    path("tokens/<int:id>/", TokenView.as_view(), name="api-token"),
]
