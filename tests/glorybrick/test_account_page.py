"""Email addresses, forgotten passwords and open sign-up."""

import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.models import Permission, User
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from glorybrick.accounts import lockout, signing_up
from glorybrick.accounts.resetting import reset_path
from tests.support.processes import wait_until

OLD, NEW = "two by four red", "one by six yellow"
ACCOUNT, FORGOTTEN, SIGN_UP = "/accounts/", "/accounts/forgotten/", "/accounts/new/"


@pytest.fixture
def ada(db, client):
    user = User.objects.create_user("ada", password=OLD)
    client.force_login(user)
    return user


@pytest.fixture
def letters(post_office):
    return post_office.letters


def link_in(letter):
    return re.search(r"https://wars\.example\.org(/\S+)", letter.get_content())[1]


def save_address(client, address, password=OLD):
    return client.post(ACCOUNT, {"action": "email", "email": address, "password": password})


def choose_password(link):
    client = Client()
    form = client.get(link, follow=True)
    if "This link does not work" in form.text:
        return None
    assert client.post(form.request["PATH_INFO"], {"new_password1": NEW, "new_password2": NEW}).url == "/"
    return client


def sign_in(name, password, path="/accounts/login/"):
    return Client().post(path, {"username": name, "password": password}).status_code


def test_an_address_takes_the_password_and_can_be_removed(client, ada):
    for address, password in (("ada@example.org", "wrong"), ("no at sign", OLD)):
        refused = save_address(client, address, password)
        assert refused.status_code == 400 and address in refused.text
    assert save_address(client, "a\0@example.org").status_code == 400
    assert User.objects.get().email == ""
    for address in ("ada@example.org", ""):
        assert save_address(client, address).status_code == 302
        assert User.objects.get().email == address


def test_a_borrowed_phone_cannot_guess_the_password(client, ada):
    for _ in range(lockout.MOST_PASSWORD_TRIES):
        assert save_address(client, "thief@example.org", "guess").status_code == 400
    for password in (OLD, "guess"):
        refused = save_address(client, "thief@example.org", password)
        assert refused.status_code == 429 and "not your password" not in refused.text
    change = {"old_password": OLD, "new_password1": NEW, "new_password2": NEW}
    assert client.post("/accounts/password/", change).status_code == 429


def test_an_address_counts_once_its_owner_confirms_it(client, ada, letters):
    save_address(client, "ada@example.org")
    [letter] = letters
    assert letter["To"] == "ada@example.org"
    other = Client()
    other.force_login(User.objects.create_user("bo"))
    assert other.post(link_in(letter)).status_code == 400
    assert client.get(link_in(letter)).status_code == 200
    assert not User.objects.exclude(email="")
    assert client.post(link_in(letter)).status_code == 302
    assert User.objects.get(email="ada@example.org") == ada
    assert client.post(link_in(letter)).status_code == 400


def test_a_mail_server_that_turns_us_away_is_explained(client, ada, letters, settings):
    settings.EMAIL_USE_TLS = False  # which this server demands
    refused = save_address(client, "ada@example.org")
    assert "mail server" in refused.text and "ada@example.org" in refused.text
    assert not letters


def test_an_emailed_link_works_once_lifts_the_lockout_and_signs_others_out(client, ada, letters):
    User.objects.update(email="ada@example.org")
    assert [sign_in("ada", "guess") for _ in range(8)][-1] == 429
    for who in ("nobody", "ADA@example.org"):
        assert "a link is on its way" in Client().post(FORGOTTEN, {"who": who}).text
    wait_until(lambda: letters, "the email")
    [letter] = letters
    assert choose_password(link_in(letter)).get(ACCOUNT).status_code == 200
    assert choose_password(link_in(letter)) is None
    assert client.get(ACCOUNT).status_code == 302
    assert sign_in("ada", NEW) == 302


def test_one_inbox_cannot_be_flooded(ada, letters):
    User.objects.update(email="ada@example.org")
    statuses = [Client().post(FORGOTTEN, {"who": "ada"}).status_code for _ in range(31)]
    assert statuses == [200] * 30 + [429]
    wait_until(lambda: len(letters) >= 3, "the emails")
    assert len(letters) == 3


def test_no_link_is_emailed_unless_the_site_knows_its_own_address(ada, letters, settings):
    settings.SITE_URL = ""
    assert "cannot email you" in Client().post(FORGOTTEN, {"who": "ada"}).text


def test_old_and_mangled_links_and_those_of_deactivated_accounts_do_nothing(ada, monkeypatch):
    link = reset_path(ada)
    assert choose_password(link[:-3] + "/") is choose_password(f"/accounts/reset/{'OTk5' * 20}/x/") is None
    with monkeypatch.context() as later:
        later.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(hours=25))
        assert choose_password(link) is None
    User.objects.update(is_active=False)
    assert choose_password(link) is None


def test_an_administrator_hands_over_a_link_but_not_for_their_betters(client, ada):
    bo, root = User.objects.create_user("bo"), User.objects.create_superuser("root")
    asked = {"action": "password_links", "_selected_action": [bo.pk, root.pk]}
    assert "/reset/" not in client.post("/admin/auth/user/", asked).text
    User.objects.filter(pk=ada.pk).update(is_staff=True)
    ada.user_permissions.add(Permission.objects.get(codename="change_user"))
    [link] = re.findall(r"/accounts/reset/[^<]+", client.post("/admin/auth/user/", asked).text)
    assert choose_password(link) and sign_in("bo", NEW) == 302


def test_one_network_cannot_try_every_name(ada, monkeypatch):
    monkeypatch.setattr(lockout, "MOST_SIGN_INS", 2)
    assert [sign_in(name, "guess") for name in "abc"] == [200, 200, 429]
    assert sign_in("d", "guess", "/admin/login/") == 429


def sign_up(name, query=""):
    return Client().post(SIGN_UP + query, {"username": name, "password1": NEW, "password2": NEW})


def test_sign_up_is_closed_by_default(ada):
    assert sign_up("bo").status_code == 403 and User.objects.count() == 1
    assert SIGN_UP not in Client().get("/accounts/login/").text


def test_open_sign_up_waits_for_the_first_account_and_is_limited(db, settings, monkeypatch):
    settings.OPEN_SIGN_UP = True
    monkeypatch.setattr(signing_up, "MOST_AN_HOUR", 2)
    assert sign_up("bo").url == "/accounts/first/"
    User.objects.create_superuser("ada")
    assert SIGN_UP in Client().get("/accounts/login/").text
    assert [sign_up(name).status_code for name in ("ADA", "two words", "\0", "x" * 151)] == [400] * 4
    assert sign_up("bo", "?next=/rules/").url == "/rules/"
    assert sign_up("cy", "?next=//elsewhere.example").url == "/"
    refused = sign_up("di")
    assert refused.status_code == 429 and 'value="di"' in refused.text
    assert set(User.objects.filter(is_staff=False).values_list("username", flat=True)) == {"bo", "cy"}
