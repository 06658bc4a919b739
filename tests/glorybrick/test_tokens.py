import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from glorybrick.accounts import tokens
from glorybrick.models import ApiToken

TOKENS = "/api/v1/account/tokens/"


@pytest.fixture
def ada(db, client):
    user = User.objects.create_user("ada")
    client.force_login(user)
    return user


def holder(secret):
    answer = Client().get("/api/v1/account/", headers={"Authorization": f"Token {secret}"})
    return answer.json()["username"] if answer.status_code == 200 else answer.status_code


def test_a_token_is_shown_once_stored_hashed_and_revoked_alone(client, ada):
    made = client.post("/accounts/", {"action": "make-token", "name": "<b>Bot"})
    secret = re.search(r'id="new-token">(\w+)', made.text)[1]
    assert "no-store" in made["Cache-Control"] and "<b><b>" not in made.text
    second = client.post(TOKENS, {"name": "Script"}, "application/json").json()
    assert holder(secret) == "ada"
    assert secret not in client.get("/accounts/").text + client.get(TOKENS).text + str(
        ApiToken.objects.values()
    )
    newer, older = client.get(TOKENS).json()["results"]
    assert (newer["last_used_on"], older["last_used_on"]) == (None, str(timezone.localdate()))
    assert holder(ApiToken.objects.first().digest) == 401

    client.post("/accounts/", {"action": "revoke-token", "token": older["id"]})
    assert (holder(secret), holder(second["token"])) == (401, "ada")
    assert client.delete(f"{TOKENS}{second['id']}/").status_code == 204
    assert holder(second["token"]) == 401


def test_nobody_sees_or_revokes_anothers_token(client, ada):
    token, secret = tokens.make_token(User.objects.create_user("bo"), "Bot")
    assert client.get(TOKENS).json()["results"] == []
    for number in (token.pk, 2**70, "x"):
        assert client.delete(f"{TOKENS}{number}/").status_code == 404
        assert client.post("/accounts/", {"action": "revoke-token", "token": number}).status_code == 404
    assert holder(secret) == "bo"
    User.objects.filter(username="bo").update(is_active=False)
    assert holder(secret) == 401


def test_bad_names_and_too_many_tokens_are_refused(client, ada, monkeypatch):
    for name in ("", "x" * 81, "a\0", "a\nb"):
        assert client.post("/accounts/", {"action": "make-token", "name": name}).status_code == 400
    assert client.post(TOKENS, {"name": 3}, "application/json").json()["field"] == "name"
    monkeypatch.setattr(tokens, "MOST_TOKENS", 1)
    assert [client.post(TOKENS, {"name": "Bot"}, "application/json").status_code for _ in "12"] == [201, 409]
