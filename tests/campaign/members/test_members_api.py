"""Listing, removing and making members through the API."""

from django.contrib.auth.models import User

from tests.support.walking import JSON

API = "/api/v1/campaigns/border-war/"


def test_members_see_each_other_and_only_a_gm_removes_one(war):
    gm, ann = war.client(), war.client(war.member("ann@example.com", factions=["lions"]))
    bob = war.client(war.member("bob"))
    gm.post(f"{API}seats/stand-in/", {"faction": "lions", "username": "bob"}, JSON)
    seen = bob.get(f"{API}members/").json()["results"]
    assert [(each["factions"], each["stands_in"]) for each in seen] == [
        (["lions"], []),
        ([], ["lions"]),
        ([], []),
    ]
    assert "example.com" not in str(seen) and "ann@example.com" in gm.get(f"{API}members/").text

    assert bob.delete(f"{API}members/ann@example.com/").status_code == 403
    assert "only GM" in gm.delete(f"{API}members/gm/").json()["message"]
    assert [gm.delete(f"{API}members/ann@example.com/").status_code for _ in range(2)] == [204, 404]
    assert ann.get(API).status_code == 404


def test_only_a_superuser_makes_an_account_and_a_refused_seat_leaves_none(war):
    def make(**changes):
        body = {"username": "cy", "password": " long enough 9", "role": "player", "factions": ["lions"]}
        return war.client().post(f"{API}accounts/", body | changes, JSON).status_code

    assert make() == 403
    User.objects.update(is_superuser=True)
    assert [make(factions=["moon"]), make(password="123"), make(username="GM")] == [400] * 3
    assert User.objects.count() == 1 and make() == 201
    assert User.objects.get(memberships__seats__faction__key="lions").check_password(" long enough 9")
