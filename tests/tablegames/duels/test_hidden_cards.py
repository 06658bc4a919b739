"""Two duels that differ only in what somebody may not see must look the same to them, byte for byte."""

import io
import json
from collections import Counter
from datetime import datetime, timedelta
from itertools import product
from random import Random
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.management.color import no_style
from django.db import connection
from django.middleware import csrf
from django.utils import timezone

from campaign.models.notices import Notice
from playbook.cards import play
from playbook.cards.catalogue import CARDS, DECKS
from tablegames.campaigns import duel_proposals
from tablegames.duels import gateway
from tablegames.duels.decks import deck_named
from tablegames.models import Duel, SavedDeck
from tests.support.walking import rolled_back, routes

# What each player is dealt and will play, in both duels.
PLAYED = ["star-thrower", "creativity"]
SCRIPT = [
    {"type": "summon", "card": "star-thrower"},
    {"type": "end-turn"},
    {"type": "idea", "card": "creativity"},
    {"type": "summon", "card": "star-thrower"},
    {"type": "attack"},
    {"type": "shadow", "negate": True},
    {"type": "end-turn"},
]
UNDER_ATTACK, MOST_DRAWN = 5, 8
FORMATS = ["json", "csv", "xlsx", "html", "md", "bbcode"]
EXPORTS = [f"/api/v1/campaigns/border-war/export/?as={each}" for each in FORMATS]
BATTLE = "/c/border-war/battles/battle-1/"
# These tell of the machine or of the code, and are slow or never the same twice.
NOT_OF_PLAY = {"status", "api-status", "api-schema", "api-no-route"}


@pytest.fixture
def still(monkeypatch):
    """Stop the clock, and whatever else differs between any two requests."""
    now = timezone.now() - timedelta(days=400)  # so that “a year ago” reads the same throughout
    monkeypatch.setattr(timezone, "datetime", type("Stopped", (datetime,), {"now": lambda tz: now}))
    monkeypatch.setattr(csrf, "_get_new_csrf_string", lambda: "a" * csrf.CSRF_SECRET_LENGTH)
    monkeypatch.setattr("ledger.templatetags.commands.secrets", SimpleNamespace(token_urlsafe=str))


@pytest.fixture
def club(still, war):
    """Everybody is a GM and a site administrator, so that no page is closed to them."""
    war.people = [war.member("ann", "gm", ["lions"]), war.member("bo", "gm", ["dragons"]), war.gm]
    User.objects.update(is_staff=True, is_superuser=True)
    war.assault("lions", "ash-hold", ["leona", "spear-1"])
    return war


def stacked(seat, world):
    """A deck from the top down. Only what `seat` draws from its own is the same in every world."""
    piles = []
    for player in (0, 1):
        if player == seat:
            rest = sorted((Counter(DECKS["ninjas"]) - Counter(PLAYED)).elements())
            top, rest = PLAYED + rest[: MOST_DRAWN - 2], rest[MOST_DRAWN - 2 :]
            piles.append(top + Random(world).sample(rest, len(rest)))
        else:
            others = sorted(CARDS.keys() - set(PLAYED)) * 3
            piles.append(PLAYED + Random(f"{world}{player}").sample(others, 28))
    return piles


def begin(club, piles, monkeypatch):
    def deal(*args, real=play.deal, **more):
        duel = real(*args, **more)
        duel.active = 0
        for player, (own, pile) in enumerate(zip(duel.players, piles, strict=True)):
            own.hand, own.deck = pile[: 5 - player], pile[5 - player :][::-1]
        return duel

    with monkeypatch.context() as patch:
        patch.setattr(play, "deal", deal)
        for user, pile in zip(club.people, piles, strict=False):
            saved = SavedDeck.objects.create(
                owner=user, name="Mine", cards=dict(sorted(Counter(pile).items()))
            )
            pact = duel_proposals.offer(club.books_for(user), "battle-1", deck_named(user, saved.key))
    return pact.duel


def addresses(duel, everything):
    """Of every route, or of those about duels."""
    blanks = {
        "<slug:slug>": ["border-war"],
        "<str:key>": ["battle-1"],
        "<slug:key>": ["battle-1", "saved-1", "saved-2"],
        "<int:id>": [duel.pk],
        "<int:pk>": [duel.pk],
    }
    for name, route in routes():
        wanted = everything or "duel" in route or "inbox" in route
        if wanted and name not in NOT_OF_PLAY and not route.startswith("/admin/"):
            found = [route]
            for blank, values in blanks.items():
                found = [each.replace(blank, str(value)) for each, value in product(found, values)]
            for address in dict.fromkeys(each for each in found if "<" not in each):
                yield address
                if "replay" in address:
                    yield from (f"{address}?step={step}" for step in (UNDER_ATTACK, duel.revision))
    if everything:
        yield from EXPORTS
        yield from admin_addresses()


def admin_addresses():
    for model in admin.site._registry:
        if model._meta.app_label == "tablegames" or model._meta.model_name in ("battle", "notice", "entry"):
            listing = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
            yield listing
            yield from (f"{listing}{row.pk}/change/" for row in model.objects.order_by("-pk")[:2])


def content(answer):
    body = b"".join(answer.streaming_content) if answer.streaming else answer.content
    if body.startswith(b"PK"):  # a workbook, which says when it was made
        with ZipFile(io.BytesIO(body)) as book:
            body = b"".join(book.read(name) for name in book.namelist() if name != "docProps/core.xml")
    # The length follows from the body, but for how well that date was packed.
    headers = dict(answer.headers) | {"Expires": "", "Content-Length": ""}
    return f"{answer.status_code} {headers}".encode() + body


def seen_in(world, club, seat, monkeypatch, everything=False, by=None):
    """All that is shown to one person through a duel, which is then rolled back."""
    with connection.cursor() as cursor:  # PostgreSQL's ids are not rolled back
        for sql in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(sql)
        if connection.vendor == "sqlite":  # nor are those that an earlier test committed
            cursor.execute("DELETE FROM sqlite_sequence")
    cache.clear()
    reader = club.people[seat if by is None else by]
    client, shown = club.client(reader), {}

    def look(moment, everything=False):
        duel.refresh_from_db()
        for address in addresses(duel, everything):
            shown[moment, address] = content(client.get(address))
        # A move with each card, in case a refusal should say where it is.
        for key in CARDS if moment == 0 and reader == duel.challenger else []:
            move = json.dumps({"type": "summon", "card": key, "sacrifices": [99], "step": 0})
            answer = client.post(f"/api/v1/duels/{duel.pk}/moves/", move, "application/json")
            shown[moment, key] = content(answer)
        shown[moment, "notices"] = repr(list(Notice.objects.order_by("pk").values())).encode()
        shown[moment, "log"] = repr(list(duel.log.order_by("pk").values())).encode()

    with rolled_back():
        duel = begin(club, stacked(seat, world), monkeypatch)
        for step, wanted in enumerate(SCRIPT):
            if step in (0, UNDER_ATTACK):
                look(step, everything and step == UNDER_ATTACK)
            duel.refresh_from_db()
            moves = gateway.view_of(duel, duel.to_move)["moves"]
            move = next(each for each in moves if wanted.items() <= each.items())
            gateway.move(duel.pk, duel.users[duel.to_move], move)
        gateway.concede(duel.pk, duel.challenger)
        look("over")
    # The players are shown the seed at the end.
    told = [at for at in shown if at[0] == "over" and reader in duel.users]
    return shown | {at: shown[at].replace(duel.seed.encode(), b"SEED") for at in told}


def differing(one, other):
    assert one.keys() == other.keys()
    return [at for at in one if one[at] != other[at]]


@pytest.mark.parametrize("seat", [0, 1, 2], ids=["challenger", "challenged", "onlooker"])
@pytest.mark.slow
def test_nothing_shown_depends_on_a_hidden_card(club, seat, monkeypatch):
    one, other = (seen_in(world, club, seat, monkeypatch, everything=seat == 1) for world in "ab")
    assert differing(one, other) == []
    status = b"404" if seat == 2 else b"200"
    assert all(one[0, address].startswith(status) for address in ("/duels/1/", "/api/v1/duels/1/"))
    opened = {address for (_, address), body in one.items() if body.startswith(b"200")}
    assert seat != 1 or opened >= {*EXPORTS, "/admin/tablegames/duel/1/change/", BATTLE, f"{BATTLE}duel/"}


@pytest.mark.slow
def test_the_two_duels_do_look_different_to_the_one_whose_cards_differ(club, monkeypatch):
    one, other = (seen_in(world, club, 0, monkeypatch, by=1) for world in "ab")
    assert {(0, "/duels/1/"), (0, "/api/v1/duels/1/")} <= set(differing(one, other))


def test_the_admin_cannot_be_filtered_by_a_secret(club, monkeypatch):
    begin(club, stacked(0, "a"), monkeypatch)
    client = club.client()
    asked = [
        (model, f"{name}__icontains")
        for model in admin.site._registry
        for name in getattr(model, "SECRET", ())
    ] + [
        (model, f"{field.name}__{name}__icontains")
        for model in admin.site._registry
        for field in model._meta.get_fields()
        if field.related_model is Duel
        for name in Duel.SECRET
    ]
    assert {(Duel, "seed__icontains"), (SavedDeck, "cards__icontains")} <= set(asked)
    for model, lookup in asked:
        answer = client.get(f"/admin/{model._meta.app_label}/{model._meta.model_name}/", {lookup: "a"})
        assert answer.status_code == 400, (model, lookup)
