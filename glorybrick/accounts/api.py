"""The caller's own account and tokens."""

from typing import cast

from django.contrib.auth.models import User
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api.serializers import Serializer
from glorybrick.accounts.tokens import TokenFields, check_room, make_token, revoke_token
from ledger.api.views import PagedView, with_errors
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
    @extend_schema("get-account", responses=with_errors({200: MyAccount}))
    def get(self, request: Request) -> Response:
        """Who the caller is."""
        return Response(MyAccount(request.user).data)


class TokensView(PagedView):
    @extend_schema("list-tokens", responses=with_errors({200: MyToken(many=True)}))
    def get(self, request: Request) -> Response:
        """The caller's API tokens, newest first."""
        tokens = self.paginate_queryset(cast(User, request.user).api_tokens.all())
        return self.get_paginated_response(MyToken(tokens, many=True).data)

    @extend_schema("make-token", request=TokenFields, responses=with_errors({201: NewToken}))
    def post(self, request: Request) -> Response:
        """One more API token for the caller."""
        user, given = cast(User, request.user), read(TokenFields, request.data)
        check_room(user)
        token, secret = make_token(user, given["name"])
        return Response({**MyToken(token).data, "token": secret}, 201, headers={"Cache-Control": "no-store"})


class TokenView(APIView):
    @extend_schema("revoke-token", responses=with_errors({204: None}))
    def delete(self, request: Request, id: int) -> Response:
        """Revoke one of the caller's tokens, at once."""
        revoke_token(cast(User, request.user), id)
        return Response(status=204)


urlpatterns = [
    path("", AccountView.as_view(), name="api-account"),
    path("tokens/", TokensView.as_view(), name="api-tokens"),
    path("tokens/<int:id>/", TokenView.as_view(), name="api-token"),
]
