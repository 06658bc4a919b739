"""The caller's own account and tokens."""

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api.serializers import Serializer
from glorybrick.accounts.tokens import TokenFields, check_room, make_token, revoke_token
from ledger.accounts import user_of
from ledger.api.views import PagedView, operation
from ledger.fields import read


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


class AccountView(APIView):
    @operation("get-account", MyAccount)
    def get(self, request: Request) -> Response:
        """Who the caller is."""
        return Response(MyAccount(request.user).data)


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
    path("tokens/", TokensView.as_view(), name="api-tokens"),
    path("tokens/<int:id>/", TokenView.as_view(), name="api-token"),
]
