"""Every route, as everyone. A new route that checks nobody fails here."""

import re
from contextlib import contextmanager
from itertools import product

import pytest
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import URLResolver, get_resolver, path

from glorybrick.demo.duels import play_duels
from glorybrick.demo.skirmishes import play_skirmishes
from ledger.models import Member
from tablegames import armies, own_cards
from tablegames.duels import challenges, decks
from tablegames.games import games
from tablegames.lobby import open_skirmish
from tablegames.models import Army, Duel, Skirmish
from tests.war import WRITE, War

# The only routes that answer somebody who is not signed in.
PUBLIC = {
    "enter-code",
    "army-shared",
    "army-shared-print",
    "watch",
    "healthz",
    "calendar",
    "rules",
    "table-rules",
    "game-rules",
    "card-rules",
    "login",
    "logout",
    "first_account",
    "join",
    "sign-up",
    "password_reset",
    "password_reset_confirm",
    "favicon",
    "service-worker",
    "offline",
    "offline-sender",
    "api-schema",
    "api-docs",
    "api-no-route",
}
# One of each kind of thing, since most routes take just one kind of key.
KEYS = ["lions", "ash-hold", "battle-1", "leona"]
SAMPLES = {"slug": ["border-war"], "key": KEYS, "faction": ["lions"], "kind": ["faction"], "unit": ["leona"]}
# These routes read the body first, so an empty one would be refused before the asker is.
BODIES = {
    "api-challenge-accept": {"deck": "ninjas"},
    "api-duel-shadow": {"shadow": "never"},
    "api-lobby-players": {"side": "red"},
}
HOSTILE = "<img src=x>"
JSON = "application/json"
METHODS = ("get", "post", "put", "patch", "delete")


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield pattern.name, prefix + str(pattern.pattern)


def addresses(route, samples=SAMPLES):
    if not (blank := re.search(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>", route)):
        return [route.replace("^", "").replace("$", "")]
    values = samples.get(blank[1] or blank[2], ["1"])
    return [each for value in values for each in addresses(route.replace(blank[0], str(value), 1), samples)]


@contextmanager
def statements():
    seen = []

    def note(execute, sql, *rest):
        seen.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield seen


def tables_written(statements):
    return {write[1] for write in map(WRITE.match, statements) if write}


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture
def club(db):
    """A campaign in setup, with hostile names, and a client for each role."""
    war = War()
    war.found("Lions", "Lion Keep", "Spear", hero="Leona", glory=4, sacrifice=4, alert=2)
    war.found("Dragons", "Ash Hold", "Axe", hero="Cinder")
    war.found("Ninjas", "Dojo", "Shade", hero="Kai")
    war.do("recruit", faction="lions", name="Wagon", size=2, value=3, command_die=6)
    named = [("faction", "lions"), ("faction", "dragons"), ("battlefield", "ash-hold"), ("unit", "leona")]
    for kind, key in [*named, ("unit", "axe-1")]:
        war.do("edit", **{kind: key}, name=f"{HOSTILE}{key}", notes=HOSTILE)
    war.roles = {
        "gm": war.client(),
        "own": war.client(war.member("own", factions=["lions"])),
        "other": war.client(war.member("other", factions=["dragons"])),
        "spectator": war.client(war.member("fan", "spectator")),
        "stranger": war.client(User.objects.create(username="stranger")),
    }
    return war


@pytest.fixture
def belongings(club):
    """What the player `own` has outside any campaign, as samples for the routes that begin with each word."""
    own, other = (User.objects.get(username=name) for name in ("own", "other"))
    play_skirmishes(club.gm, [own, other])
    play_duels(club.gm, [own, other])
    game = next(iter(games().values()))
    open_skirmish(own, game, HOSTILE, 100)
    line = vars(next(iter(game.armies.values()))[0]) | {"name": HOSTILE}
    army = armies.save_army(Army(owner=own, game=game.key), {"name": HOSTILE, "lines": [line]})
    deck = decks.copy_deck(own, decks.ready_decks()[0].key)
    token = club.roles["own"].post("/api/v1/account/tokens/", {"name": HOSTILE}, JSON).json()
    return {
        "skirmishes/": {
            "id": [each.pk for each in Skirmish.objects.all()],
            "side": ["red"],
            "username": ["own"],
        },
        "armies/cards/": {"id": [own_cards.keep_card(own, game, "", line).pk]},
        "armies/": {"id": [army.pk]},
        "duels/": {"id": [Duel.objects.earliest("pk").pk]},
        "challenges/": {"id": [challenges.challenge(own, deck.key, other).pk]},
        "decks/": {"key": [deck.key]},
        "account/tokens/": {"id": [token["id"]]},
    }


def moments(war):
    """Plays a round, pausing in every phase."""
    yield "setup"
    war.do("start-campaign")
    yield "offensive"
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("choose-side", faction="ninjas", side="attacker")
    yield "muster"
    war.do("approve-ally", faction="lions", ally="ninjas")
    war.do("muster", faction="lions", units=["leona", "wagon", "spear-1"])
    war.do("muster", faction="ninjas", units=["kai"])
    war.do("close-muster", force=True)
    yield "deployment"
    war.do("begin-combat")
    yield "combat"
    fates = [{"unit": "axe-1", "fate": "captured", "by": "lions"}, {"unit": "wagon", "damage": 1}]
    war.do("report-result", faction="lions", casualties=fates, conceded=["dragons"], story=HOSTILE)
    yield "reported"
    war.do("confirm-result")
    yield "claim"
    war.do("claim-battlefield", faction="lions", choice="keep")
    yield "development"
    war.do("end-campaign")
    yield "ended"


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
        if name in PUBLIC:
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


def test_a_stranger_gets_nothing_of_a_campaign_a_players_belongings_or_the_admin(club, belongings):
    club.do("start-campaign")
    club.assault("lions", "ash-hold", ["leona"])
    with statements() as sql:
        assert not list(open_to_a_stranger(club.roles["stranger"], belongings))
    assert not tables_written(sql)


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


def as_sent(form):
    """What a browser would send if a form were left as it is drawn."""
    sent = {}
    for box in form.select("input[name]:not([disabled], [type=file]), textarea[name], select[name]"):
        if box.name == "select":
            option = box.select_one("option[selected]") or box.select_one("option")
            value = option.get("value", option.text) if option else ""
        elif box.get("type") in ("checkbox", "radio") and not box.has_attr("checked"):
            continue
        else:
            blank = "on" if box.get("type") == "checkbox" else ""
            value = box.text if box.name == "textarea" else box.get("value", blank)
        sent.setdefault(box["name"], []).append(value)
    return sent
