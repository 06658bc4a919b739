"""Making, recognising and revoking API tokens."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from glorybrick.models import ApiToken
from ledger.fields import Fields, Name
from ledger.queries import built_once
from playbook.refusal import Refusal

MOST_TOKENS = 50


class TokenFields(Fields):
    name = Name()


def digest(secret: str) -> str:
    """A token's hash. 160 random bits cannot be guessed, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def make_token(user: User, name: str) -> tuple[ApiToken, str]:
    """The row, and the token itself, which cannot be had again."""
    secret = secrets.token_hex(20)
    return ApiToken.objects.create(user=user, name=name, digest=digest(secret), ending=secret[-4:]), secret


def check_room(user: User) -> None:
    if user.api_tokens.count() >= MOST_TOKENS:
        raise Refusal("too-many-tokens", f"An account may have {MOST_TOKENS} tokens. Revoke one first.")


def revoke_token(user: User, number: int) -> None:
    if not user.api_tokens.filter(pk=number).delete()[0]:
        raise Refusal("not-found", "You have no such token. It may have been revoked already.")


@built_once
def _with_digest(wanted: str) -> QuerySet[ApiToken]:
    found = ApiToken.objects.select_related("user").filter(digest=wanted)
    return found.only("last_used_on", "user__username", "user__is_active", "user__is_staff")


class HashedTokens(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = next(iter(_with_digest(digest(key))), None)
        if token is None or not token.user.is_active:
            raise AuthenticationFailed("This token is wrong or revoked, or its account is deactivated.")
        # By the day, so that reading does not take SQLite's write lock at every request.
        if token.last_used_on != (today := timezone.localdate()):
            ApiToken.objects.filter(pk=token.pk).update(last_used_on=today)
        return token.user, token
