"""Challenges to a duel, in which the challenged picks their own deck."""

from typing import Any

from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.views import operation
from ledger.fields import read
from ledger.ui.addresses import absolute
from playbook.names import public_name
from tablegames import guests
from tablegames.duels import challenges
from tablegames.duels.api import serializers
from tablegames.duels.api.duels import DuellistView
from tablegames.models import Challenge

TAGS = ["duels"]


def _shown(request: Request, challenge: Challenge) -> dict[str, Any]:
    named = challenge.challenged
    return {
        "id": challenge.pk,
        "challenger": public_name(challenge.challenger.get_username()),
        "challenged": named and public_name(named.get_username()),
        "fair_start": challenge.fair_start,
        "duel": challenge.duel_id,
        "url": absolute(request, challenges.page_of(challenge) if named else challenges.link_of(challenge)),
        "token": None if named else challenges.token_of(challenge),
    }


class ChallengesView(DuellistView):
    @operation("list-challenges", serializers.ChallengeState(many=True), tags=TAGS)
    def get(self, request: Request) -> Response:
        """Open challenges by you or to you, newest first."""
        page = self.page_of(challenges.challenges_of(self.user))
        return self.get_paginated_response([_shown(request, each) for each in page])

    @operation(
        "make-challenge", serializers.ChallengeState, 201, request=serializers.NewChallengeFields, tags=TAGS
    )
    def post(self, request: Request) -> Response:
        """Challenge a player by name, or whoever first accepts the link."""
        given = read(serializers.NewChallengeFields, request.data)
        rival = challenges.rival_named(request, self.user, name) if (name := given.get("opponent")) else None
        made = challenges.challenge(self.user, given["deck"], rival, given.get("fair_start", False))
        return Response(_shown(request, made), 201)


class ChallengeView(DuellistView):
    @operation("get-challenge", serializers.ChallengeState, tags=TAGS)
    def get(self, request: Request, id: int) -> Response:
        """A challenge by you or to you."""
        return Response(_shown(request, challenges.admit(id, self.user)))

    @operation("call-off-challenge", tags=TAGS)
    def delete(self, request: Request, id: int) -> Response:
        """Withdraw your own, which ends its link, or decline one that names you."""
        challenges.call_off(id, self.user)
        return Response(status=204)


class AcceptView(DuellistView):
    @operation(
        "accept-challenge", serializers.DuelState, 201, request=serializers.AcceptChallengeFields, tags=TAGS
    )
    def post(self, request: Request, id: int) -> Response:
        """Deal the duel. Accepting again gives the same one."""
        given = read(serializers.AcceptChallengeFields, request.data)
        return self.answer(challenges.accept(id, self.user, **given).pk, 201)


class GuestsView(DuellistView):
    permission_classes = (AllowAny,)

    @operation(
        "accept-challenge-as-guest",
        serializers.DuelState,
        201,
        request=serializers.ChallengeGuestFields,
        tags=TAGS,
    )
    def post(self, request: Request, id: int) -> Response:
        """Accept by the link, with no account. The answer's cookies sign in a guest of this duel."""
        given = read(serializers.ChallengeGuestFields, request.data)
        name, nonce = given.pop("name", ""), given.pop("nonce", "")
        user = guests.join(request, name, nonce, lambda user: challenges.accept(id, user, **given))
        # By now it has been accepted, and accepting again only finds the duel.
        return self.answer(challenges.accept(id, user).pk, 201)


urlpatterns = [
    path("challenges/", ChallengesView.as_view(), name="api-challenges"),
    path("challenges/<int:id>/", ChallengeView.as_view(), name="api-challenge"),
    path("challenges/<int:id>/accept/", AcceptView.as_view(), name="api-challenge-accept"),
    path("challenges/<int:id>/guests/", GuestsView.as_view(), name="api-challenge-guests"),
]
