"""Changing an email address and a password through the API."""

from django.contrib.auth.models import User
from django.test import Client

from glorybrick.accounts.lockout import MOST_PASSWORD_TRIES
from tests.support.walking import JSON

API = "/api/v1/account/"


def test_both_need_the_password_and_count_its_tries(db, settings):
    settings.SENDS_EMAIL = False
    user, phone, laptop = User.objects.create_user("ann", password="old words 1"), Client(), Client()
    for each in (phone, laptop):
        each.force_login(user, "django.contrib.auth.backends.ModelBackend")

    def email(password, address="ann@example.com"):
        return phone.post(f"{API}email/", {"email": address, "password": password}, JSON)

    def change(old, new):
        return phone.post(f"{API}password/", {"old_password": old, "new_password": new}, JSON)

    refused = [
        email("wrong"),
        email("old words 1", "ann"),
        change("wrong", "new words 2"),
        change("old words 1", "1"),
    ]
    assert [each.json()["field"] for each in refused] == ["password", "email", "old_password", "new_password"]
    assert laptop.get(API).json()["email"] == ""
    assert email("old words 1").json()["email"] == "ann@example.com"
    assert change("old words 1", "new words 2").status_code == 204
    assert User.objects.get().check_password("new words 2")
    assert (phone.get(API).status_code, laptop.get(API).status_code) == (200, 401)
    assert [email("wrong").status_code for _ in range(MOST_PASSWORD_TRIES - 5)][-2:] == [400, 429]
