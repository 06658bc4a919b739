"""An email address that is a username, and a guest's seat, stay where they belong."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.urls import reverse

from battles.models import Photo, Story
from campaign.members.guests import seat_guest
from campaign.seasons.founding import new_season
from factions.seating import seat, unseat
from ledger import gateway
from ledger.access import spectator_link
from tablegames.armies.choices import ready_army
from tablegames.duels import challenges, decks
from tablegames.games import games
from tablegames.skirmishes import joining
from tablegames.skirmishes.lobby import Lobby, changing, open_skirmish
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


def test_a_duels_routes_name_the_opponent_without_the_address(war):
    ann, dan, deck = war.member(ANN), war.member("dan"), decks.ready_decks()[0].key
    address, client = f"/api/v1/challenges/{challenges.challenge(ann, deck, dan).pk}/", war.client(dan)
    assert client.get(address).json()["challenger"] == "ann"
    assert client.post(f"{address}accept/", {"deck": deck}, JSON).status_code == 201
    assert client.get("/api/v1/duels/").json()["results"][0]["against"] == "ann"


def test_a_skirmish_names_its_players_without_the_address(war):
    ann, dan, game = war.member(ANN), war.member("dan"), next(iter(games().values()))
    skirmish, client = open_skirmish(ann, game), war.client(dan)
    link, (first, second) = joining.link_of(skirmish), Lobby.of(skirmish, ann).teams
    pages = [client.get(link)]
    client.post(link, {"side": second})
    pages.append(client.get(reverse("skirmish-side", args=[skirmish.pk, first])))
    for page in pages:
        assert "ann</" in page.text and "@example" not in page.text
    for user, side in ((dan, second), (ann, first)):
        with changing(skirmish.pk, user) as lobby:
            lobby.field_army(side, *ready_army(game, next(iter(game.armies))))
    with changing(skirmish.pk, ann) as lobby:
        lobby.start(overrule=True)
    assert client.get(f"/api/v1/skirmishes/{skirmish.pk}/log/").json()["results"][0]["user"] == "ann"


def test_a_skirmishs_routes_and_forms_tell_two_anns_apart_without_their_addresses(war):
    ann, dan, game = war.member(ANN), war.member("dan"), next(iter(games().values()))
    skirmish, client = open_skirmish(dan, game), war.client(dan)
    at, army = f"/skirmishes/{skirmish.pk}/", {"ready_made": next(iter(game.armies))}

    def red(client):
        return client.get(f"/api/v1{at}lobby/").json()["sides"][0]["players"]

    joining.sit_by_link(skirmish.pk, joining.token_of(skirmish), "red", ann)
    assert (red(client), red(war.client(ann))) == (["dan", "ann"], ["dan", ANN])
    joining.sit_by_link(skirmish.pk, joining.token_of(skirmish), "red", war.member("ann"))
    _, marked, plain = red(client)
    assert (marked[:4], plain) == ("ann~", "ann")
    client.patch(f"/api/v1{at}sides/blue/", army, JSON)
    handed = {"red-1": marked, "red-2": plain, "red-3": ANN}
    answers = [client.patch(f"/api/v1{at}sides/red/", army | {"controllers": handed}, JSON)]
    answers += [client.get(f"{at}lobby/"), client.get(f"{at}sides/red/")]
    assert f'value="{marked}" selected' in answers[-1].text
    answers += [client.post(f"/api/v1{at}start/", {"overrule": True}, JSON), client.get(at)]
    answers.append(client.get(f"/api/v1{at}table/"))
    assert [each["controller"] for each in answers[-1].json()["pieces"][:3]] == [marked, plain, marked]
    assert client.delete(f"/api/v1{at}players/{marked}/").status_code == 204
    answers.append(client.get(f"/api/v1{at}table/"))
    assert red(client) == ["dan", "ann"] and not skirmish.players.filter(user=ann).exists()
    assert [(each.status_code, "@example" in each.text) for each in answers] == [(200, False)] * 7
    hers = open_skirmish(ann, game)
    asked = {"side": "blue", "token": joining.token_of(hers)}
    assert client.post(f"/api/v1/skirmishes/{hers.pk}/players/", asked, JSON).json()["host"] == "ann"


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


def test_a_guest_whom_another_campaign_added_long_ago_gets_no_code_from_it(war):
    tom, _ = seat_guest(war.campaign, "Tom", [])
    stranger, heir = User.objects.create(username="stranger"), war.member("heir", "gm")
    other, second = War("Other War", stranger), War("Second War", heir)
    for each in (other, second):
        seat(each.campaign, tom.user, "player", [])
    season = new_season(war.books_for(war.gm), "Next", "present")
    seat(season, stranger, "gm", [])

    def renewed(campaign, by):
        number = campaign.members.get(user=tom.user).pk
        return war.client(by).post(f"/api/v1/campaigns/{campaign.slug}/guests/{number}/code/").status_code

    asked = {"action": "renew", "guest": other.campaign.members.get(user=tom.user).pk}
    page = other.client().post(reverse("codes", args=[other.slug]), asked)
    assert "another campaign’s guest" in page.text
    assert renewed(other.campaign, stranger) == 403
    assert (renewed(second.campaign, heir), renewed(season, stranger)) == (201, 201)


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
