"""Case does not count in a username, on either database, except between twins that were stored before."""

import pytest
from django.contrib.auth.models import User
from django.db import IntegrityError
from django.test import Client

from ledger.accounts import account_named, save_new_account
from playbook.names import public_name

PASSWORD = "a long enough secret"
TWICE = {"password1": PASSWORD, "password2": PASSWORD}
pytestmark = pytest.mark.django_db


def signed_in_as(typed, password=PASSWORD, door="/accounts/login/"):
    client = Client()
    client.post(door, {"username": typed, "password": password})
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


@pytest.mark.parametrize("door", ["/accounts/login/", "/admin/login/"])
@pytest.mark.parametrize(("stored", "typed"), [("Pat", "pat"), ("örn", "ÖRN"), ("Örn", "o\u0308rn")])
def test_one_signs_in_in_any_case(stored, typed, door):
    user = User.objects.create_user(stored, password=PASSWORD)
    assert signed_in_as(typed, door=door) == user
    assert signed_in_as(typed, PASSWORD.upper(), door) is None


def test_wrong_passwords_in_any_case_count_towards_one_lockout():
    User.objects.create_user("pat", password=PASSWORD)
    for typed in ("pat", "Pat", "pAt", "paT", "PAt", "PaT", "pAT", "PAT"):
        signed_in_as(typed, "wrong")
    assert signed_in_as("Pat") is None


def test_stored_twins_each_keep_their_own_name():
    small, capital = (User.objects.create_user(name, password=PASSWORD) for name in ("örn", "Örn"))
    assert (signed_in_as("örn"), signed_in_as("Örn")) == (small, capital)
    assert account_named("ÖRN") is None
    assert account_named("orn") is None


def test_no_new_twin_is_made_by_signing_up_or_in_the_admin(settings, admin_client):
    settings.OPEN_SIGN_UP = True
    User.objects.create_user("örn")
    pat, twin = User.objects.create_user("pat"), User.objects.create_user("Pat")
    joined = {"date_joined_0": "2026-01-01", "date_joined_1": "12:00"}
    for answer in (
        Client().post("/accounts/new/", {"username": "Örn", **TWICE}),
        admin_client.post("/admin/auth/user/add/", {"username": "Örn", **TWICE}),
        admin_client.post(f"/admin/auth/user/{pat.pk}/change/", {"username": "Örn", **joined}),
    ):
        assert "has that name already" in answer.text
    with pytest.raises(IntegrityError):
        save_new_account(User(username="Örn"))
    assert not User.objects.filter(username="Örn").exists()
    kept = admin_client.post(f"/admin/auth/user/{twin.pk}/change/", {"username": "Pat", **joined})
    assert kept.status_code == 302


def test_an_address_that_a_mail_program_would_decode_is_refused(client):
    client.force_login(
        User.objects.create_user("pat", password=PASSWORD), "django.contrib.auth.backends.ModelBackend"
    )
    sent = {"action": "email", "email": "=?utf-8?q?=0D=0A?=@example.org", "password": PASSWORD}
    assert "cannot have “=?”" in client.post("/accounts/", sent).text
    assert User.objects.get().email == ""


def test_others_see_a_username_up_to_its_at_sign():
    names = ["ann@example.org", "@ann", "@ann@example.org", "Tom (guest)", ""]
    assert [public_name(name) for name in names] == ["ann", "@ann", "@ann", "Tom (guest)", ""]
