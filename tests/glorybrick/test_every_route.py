"""Every route, as everyone. A new route that checks nobody fails here."""

import re
from itertools import product

import pytest
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from ledger.access import guests
from ledger.models import Member
from tablegames import guests as game_guests
from tests.support.game_guests import guest_of_a_game
from tests.support.walking import (
    JSON,
    PUBLIC,
    SAMPLES,
    addresses,
    rolled_back,
    routes,
    statements,
    tables_written,
)

# These routes read the body first, so an empty one would be refused before the asker is.
BODIES = {
    "api-challenge-accept": {"deck": "ninjas"},
    "api-duel-shadow": {"shadow": "never"},
    "api-lobby-players": {"side": "red"},
}
METHODS = ("get", "post", "put", "patch", "delete")


def requests_to(route, samples=SAMPLES):
    """Every method for one address, and GET and POST for the rest."""
    for place, address in enumerate(addresses(route, samples)):
        yield from ((method, address) for method in (METHODS[:2] if place else METHODS))


def open_to_the_signed_out():
    client = Client()
    for name, route in routes():
        for method, address in requests_to(route) if name not in PUBLIC else []:
            answer = getattr(client, method)(address)
            if answer.status_code != 401 and "login/" not in answer.get("Location", ""):
                yield method, address


def open_to_a_stranger(client, belongings):
    """A stranger has an account, but no part in the campaign or in any of the belongings."""
    for name, route in routes():
        # That pulse says only "changed", of a missing challenge too, since a link's holder must hear it.
        if name in PUBLIC or name == "duel-challenge-pulse":
            continue
        if route.startswith("/admin/"):
            if "login/" not in client.get(address := addresses(route)[0]).get("Location", ""):
                yield "get", address
        elif "<slug:slug>" in route:
            for method, address in requests_to(route):
                with statements() as sql:
                    status = getattr(client, method)(address).status_code
                # Without a look at the members, a 404 could be just for want of such a row.
                if status != 404 or not any(Member._meta.db_table in each for each in sql):
                    yield method, address
        elif "<" in re.sub(r"<\w+:(game|token)>", "", route):
            # A new kind of thing fails here until `belongings` has one.
            if not (kind := kind_of(route, belongings)):
                yield "unknown", route
                continue
            for method, address in product(METHODS, addresses(route, belongings[kind])):
                answer = getattr(client, method)(address, BODIES.get(name, {}), content_type=JSON)
                if answer.status_code not in (404, 405):
                    yield method, address


def kind_of(route, belongings):
    return next((kind for kind in belongings if route.removeprefix("/api/v1").startswith(f"/{kind}")), None)


def test_only_the_public_routes_answer_the_signed_out(club):
    assert {name for name, _ in routes()} >= PUBLIC
    assert not list(open_to_the_signed_out())


@pytest.mark.slow
def test_a_stranger_gets_nothing_of_a_campaign_a_players_belongings_or_the_admin(club, belongings):
    club.do("start-campaign")
    club.assault("lions", "ash-hold", ["leona"])
    with statements() as sql:
        assert not list(open_to_a_stranger(club.roles["stranger"], belongings))
    assert not tables_written(sql)


@pytest.mark.slow
def test_a_games_guest_gets_nothing_but_the_rules_and_that_game(club, belongings):
    client = guest_of_a_game(club.gm)
    for_anybody = guests.OPEN | guests.UNSIGNED | game_guests.OPEN | {"home"}
    with statements() as sql:
        for name, route in routes():
            if name not in for_anybody or route.startswith("/admin/"):
                address = addresses(route, belongings.get(kind_of(route, belongings), SAMPLES))[0]
                # The campaign's poll reads no session until it has news, and then says what a stranger hears.
                closed = 404 if name == guests.POLL else 403
                assert client.post(address).status_code == closed, address
                assert client.get(address).status_code == (200 if name in game_guests.LISTS else closed), (
                    address
                )
    assert not tables_written(sql)


@pytest.mark.slow
def test_the_owner_opens_the_belongings_that_a_stranger_cannot(club, belongings):
    opened = set()
    for _, route in routes():
        if "<" in route and (kind := kind_of(route, belongings)):
            for address in addresses(route, belongings[kind]):
                with rolled_back():
                    statuses = [getattr(club.roles["own"], each)(address).status_code for each in METHODS]
                assert max(statuses) < 500, address
                if min(statuses) < 400 and route.count("<") == 1:
                    opened.add(kind)
    assert opened == set(belongings)


@pytest.mark.slow
@pytest.mark.walk
def test_no_member_breaks_a_route_and_a_spectator_changes_nothing(club):
    club.do("start-campaign")
    club.assault("lions", "ash-hold", ["leona"])
    before = club.dump()
    for _, route in routes():
        for method, address in requests_to(route) if "<slug:slug>" in route else []:
            for role in ("gm", "own", "other", "spectator") if method == "get" else ("spectator",):
                assert getattr(club.roles[role], method)(address).status_code < 500, (role, method, address)
    assert club.dump() == before


def test_the_walk_finds_new_routes_that_do_not_check(club, belongings, settings):
    def careless(request, **_):
        return HttpResponse()

    def only_put(request):
        return HttpResponse(status=200 if request.method == "PUT" else 401)

    class urls:
        urlpatterns = [
            path("new/", careless),
            path("put/", only_put),
            path("c/<slug:slug>/new/", login_required(careless, login_url="/login/")),
            path(
                "c/<slug:slug>/<int:number>/",
                login_required(lambda request, **_: HttpResponse(status=404), login_url="/login/"),
            ),
            path("decks/<slug:key>/new/", login_required(careless, login_url="/login/")),
            path("trophies/<int:number>/", login_required(careless, login_url="/login/")),
        ]

    settings.ROOT_URLCONF = urls
    assert set(open_to_the_signed_out()) == {*product(METHODS, ["/new/"]), ("put", "/put/")}
    assert {address for _, address in open_to_a_stranger(club.roles["stranger"], belongings)} == {
        "/c/border-war/new/",
        "/c/border-war/1/",
        f"/decks/{belongings['decks/']['key'][0]}/new/",
        "/trophies/<int:number>/",
    }
