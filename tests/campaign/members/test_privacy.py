"""An email address that is a username, and a guest's seat, stay where they belong."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from battles.models import Photo, Story
from campaign.members.guests import seat_guest
from factions.seating import unseat
from ledger import gateway
from ledger.access import spectator_link
from tablegames.duels import challenges, decks
from tests.support.walking import JSON, addresses, routes
from tests.support.war import War

ANN = "ann@example.org"
SITE, API = "/c/border-war/", "/api/v1/campaigns/border-war/"
PIXELS = {"width": 1, "height": 1, "image": b"x", "thumbnail": b"x"}


@pytest.fixture
def played(war):
    ann = war.member(ANN, factions=["lions"])
    war.do("declare-offensive", ann, faction="lions", kind="assault", battlefield="ash-hold")
    war.do("muster", ann, faction="lions", units=["leona"])
    war.do("close-muster", force=True)
    war.do("report-result", ann, faction="lions", conceded=["lions"], story="We ran")
    war.do("confirm-result")
    return war


@pytest.mark.slow
@pytest.mark.parametrize("who", ["onlooker", "player"])
def test_no_page_or_route_shows_others_an_address_whole(played, who):
    client = Client()
    if who == "onlooker":
        client.get(spectator_link.renew(played.campaign).get_absolute_url())
    else:
        client = played.client(played.member("dan", factions=["dragons"]))
    for name, route in routes():
        if "<slug:slug>" in route and (who == "player" or name in spectator_link.OPEN_ROUTES):
            for address in addresses(route):
                assert b"@example" not in client.get(address).getvalue(), address
    assert "As told by ann" in client.get(f"{SITE}battles/battle-1/").text
    assert "Played by ann" in client.get(f"{SITE}factions/").text


def test_a_faction_is_handed_to_the_right_one_of_two_anns(war):
    war.member("ann")
    heir, dan = war.member(ANN), war.client(war.member("dan", factions=["dragons"]))
    page = next(route for name, route in routes() if name == "handovers").replace("<slug:slug>", war.slug)
    options = BeautifulSoup(dan.get(page).content, "html.parser").select("select[name=username] option")
    mark = f"#{heir.memberships.get().pk}"
    assert {"ann [ann]": "ann", f"ann [{mark}]": mark}.items() <= {
        o.text: o["value"] for o in options
    }.items()
    answer = dan.post(page, {"action": "hand-over", "faction": "dragons", "username": mark}, follow=True)
    assert "ann has taken over Dragons" in answer.text
    assert war.faction("dragons").seats.get().member.user == heir


def test_a_challenger_is_named_without_the_address(war):
    ann, dan = war.member(ANN), war.member("dan")
    made, client = challenges.challenge(ann, decks.ready_decks()[0].key, dan), war.client(dan)
    for address in ("/inbox/", "/duels/", challenges.page_of(made)):
        text = client.get(address).text
        assert "ann challenges you" in text or "From ann<" in text, address
        assert "@example" not in text, address


def test_names_that_were_stored_whole_are_cut(played):
    Photo.objects.create(campaign=played.campaign, battle=played.battle(), author_name=ANN, **PIXELS)
    Story.objects.update(author_name=ANN)
    with gateway.locked(played.campaign.pk):
        played.campaign.entries.filter(actor="ann").update(actor=ANN)
        migration = import_module("battles.migrations.0006_public_names")
        migration.cut_names(apps, SimpleNamespace(connection=connection))
    assert set(played.campaign.entries.values_list("actor", "user__username")) == {
        ("ann", ANN),
        ("gm", "gm"),
        ("", None),
    }
    assert (Story.objects.get().author_name, Photo.objects.get().author_name) == ("ann", "ann")


@pytest.mark.parametrize("name", ["Tom (guest)", "tom (GUEST)", "Nobody (guest)"])
@pytest.mark.parametrize("left", [False, True])
def test_another_campaigns_guest_is_out_of_reach(war, name, left):
    tom, _ = seat_guest(war.campaign, "Tom", ["lions"])
    if left:
        unseat(war.campaign, tom.user)
    other = War("Other War", User.objects.create(username="stranger"))
    client, asked = other.client(), {"username": name, "role": "player"}
    for answer in (
        client.post("/c/other-war/members/", asked | {"action": "add", "form": "add"}),
        client.post("/api/v1/campaigns/other-war/members/", asked, JSON),
    ):
        assert answer.status_code == 400
        assert "This campaign has no guest called" in answer.text
    assert other.campaign.members.count() == 1
    duel = client.post("/api/v1/challenges/", {"opponent": name, "deck": decks.ready_decks()[0].key}, JSON)
    assert "Nobody here has the username" in duel.text


def test_a_gm_can_reseat_their_own_guest(war):
    tom, _ = seat_guest(war.campaign, "Tom", [])
    asked = {"username": "tom (guest)", "role": "player", "factions": ["lions"]}
    assert war.client().post(f"{API}members/", asked, JSON).json()["username"] == "Tom (guest)"
    war.do("pass-offensive", tom.user, faction="lions")
    unseat(war.campaign, tom.user)
    assert war.client().post(f"{API}members/", asked, JSON).status_code == 201


def test_guests_of_two_campaigns_do_not_differ_only_by_case(war):
    seat_guest(war.campaign, "Örn", [])
    assert seat_guest(War("Other War").campaign, "örn", [])[0].user.username == "örn (guest 2)"
