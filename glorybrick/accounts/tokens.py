"""Making, recognising and revoking API tokens."""

import hashlib
import secrets
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from glorybrick.models import ApiToken
from ledger.fields import Fields, Name
from playbook.refusal import Refusal

MOST_TOKENS = 50
# See `ledger.queries` for why it is SQL.
OWNER = """
    SELECT auth_user.id, username, is_active, is_staff, last_used_on
    FROM glorybrick_apitoken JOIN auth_user ON auth_user.id = user_id WHERE digest = %s
"""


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


class HashedTokens(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, str]:
        user: Any = next(iter(User.objects.raw(OWNER, [hashed := digest(key)])), None)
        if user is None or not user.is_active:
            raise AuthenticationFailed("This token is wrong or revoked, or its account is deactivated.")
        # By the day, so that reading does not take SQLite's write lock at every request.
        if user.last_used_on != (today := timezone.localdate()):
            ApiToken.objects.filter(digest=hashed).update(last_used_on=today)
        return user, hashed
