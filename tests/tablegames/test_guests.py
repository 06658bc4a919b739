"""A friend with no account joins a skirmish or a duel by its link."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from campaign.members.guests import seat_guest
from playbook.cards.catalogue import DECKS
from playbook.cards.decks import as_list, read_list
from playbook.refusal import Refusal
from tablegames import guests
from tablegames.duels import challenges
from tablegames.models import Army, Challenge, Duel, Skirmish
from tablegames.skirmishes import joining
from tablegames.skirmishes.lobby import changing, open_skirmish
from tests.campaign.members.test_codes import enter
from tests.support.racing import at_once
from tests.support.walking import JSON, as_sent, statements, tables_written

TOM = {"name": "Tom", "side": "blue", "deck": "islanders", "nonce": "known-to-one-phone"}


@pytest.fixture
def ann(db):
    return User.objects.create(username="ann")


@pytest.fixture
def skirmish(ann, fourth_game):
    return open_skirmish(ann, fourth_game)


@pytest.fixture
def challenge(ann):
    return challenges.challenge(ann, "ninjas", None)


@pytest.fixture(params=["skirmish", "challenge"])
def link(request):
    game = request.getfixturevalue(request.param)
    return (joining if request.param == "skirmish" else challenges).link_of(game)


def newcomers():
    return list(User.objects.filter(username__contains="(guest").values_list("username", flat=True))


def test_a_preview_or_a_refused_form_makes_no_guest_and_uses_nothing_up(link):
    with statements() as sql:
        assert Client().head(link).status_code == 200
        assert "Your name" in Client().get(link).text
    assert not tables_written(sql)
    for name, cause in [(" ", "Type your name"), ("a@b.org", "no @"), ("T\0m", "hidden"), ("T" * 41, "40")]:
        refused = Client().post(link, TOM | {"name": name})
        assert refused.status_code == 400 and cause in refused.context["refusal"].message
    refused = Client().post(link, TOM | {"name": "<b>Tom", "side": "mauve", "deck": "elves"})
    assert refused.status_code == 400 and 'value="&lt;b&gt;Tom"' in refused.text
    assert Client().post(f"{link[:-1]}x/", TOM).status_code == 404
    assert newcomers() == []
    assert Client().post(link, TOM).status_code == 302


def test_a_form_sent_again_without_its_cookie_is_the_same_guest_for_an_hour(link):
    page = BeautifulSoup(Client().get(link).content, "html.parser")
    form, phones = as_sent(page.select_one("main form")) | {"name": "Tom"}, [Client(), Client()]
    first, again = (phone.post(link, form).url for phone in phones)
    assert first == again == phones[0].post(link, form).url == phones[0].get(link).url
    assert phones[1].get(first).status_code == 200 and newcomers() == ["Tom (guest)"]

    def is_tom(form):
        (phone := Client()).post(link, form)
        return phone.session.get("_auth_user_id") == phones[0].session["_auth_user_id"]

    assert not is_tom(form | {"nonce": "another-phones-own"})
    User.objects.update(date_joined=F("date_joined") - timedelta(minutes=61))
    assert not is_tom(form)


def test_two_sendings_at_once_make_one_guest(transactional_db, challenge):
    link = challenges.link_of(challenge)
    assert at_once(2, lambda _: Client().post(link, TOM).url) == [Duel.objects.get().get_absolute_url()] * 2
    assert newcomers() == ["Tom (guest)"]


def test_tries_are_limited_for_strangers_only(link, monkeypatch):
    monkeypatch.setattr(guests, "TRIES", 1)
    Client().post(link, TOM | {"name": ""})
    refused = Client().post(link, TOM)
    assert refused.status_code == 429 and "Try again in 60 minutes" in refused.text
    (bob := Client()).force_login(User.objects.create(username="bob"))
    assert "Your name" not in bob.get(link).text
    assert bob.post(link, TOM, follow=True).status_code == 200 and newcomers() == []
    assert bob.get("/armies/").status_code == 200


def test_a_campaigns_guest_joins_as_themselves_and_keeps_their_campaign(war, link):
    tom = enter(seat_guest(war.campaign, "Tom", ["lions"])[1])
    table = tom.post(link, TOM | {"name": "Other"}).url
    assert tom.get(table).status_code == 200 and table in tom.get("/games/").text
    assert (tom.get("/").url, newcomers()) == ("/c/border-war/", ["Tom (guest)"])
    assert tom.get("/duels/new/").status_code == 403


def test_a_guest_plays_a_skirmish_by_the_api_and_its_rematch_but_never_hosts(ann, skirmish, fourth_game):
    tom, at = Client(enforce_csrf_checks=True), f"/api/v1/skirmishes/{skirmish.pk}/"

    def send(address, method="post", **body):
        return getattr(tom, method)(
            address, body, JSON, headers={"X-CSRFToken": tom.cookies["csrftoken"].value}
        )

    asked = {"name": "Tom/Tim", "side": "blue", "token": joining.token_of(skirmish)}
    assert tom.post(f"{at}guests/", asked | {"token": "guess"}, JSON).status_code == 404
    assert tom.post(f"{at}guests/", asked, JSON).json()["sides"][1]["players"] == ["Tom/Tim (guest)"]
    lines = [{"name": "Tot", "kind": "child"}]
    lent = Army.objects.create(owner=ann, game="snowballs", name="Lent", lines=lines, share_token="a" * 32)
    shared = f"/armies/shared/{lent.share_token}/"
    assert send(f"{at}sides/blue/", "patch", shared=shared).json()["sides"][1]["army"] == "Lent"
    assert send(shared).status_code == send(f"{at}link/").status_code == 403
    with changing(skirmish.pk, ann) as lobby:
        lobby.field_army("red", "Tots", lines)
    send(f"{at}start/")
    assert send(f"{at}moves/", side="red", action="concede").status_code == 403
    assert send(f"{at}moves/", side="blue", action="concede").json()["user"] == "Tom/Tim (guest)"
    assert tom.get(joining.link_of(skirmish)).url == f"/skirmishes/{skirmish.pk}/"
    again = send(f"{at}rematch/").json()
    assert (again["host"], Skirmish.objects.get(pk=again["id"]).host) == ("ann", ann)

    other = open_skirmish(ann, fourth_game)
    assert [each["id"] for each in tom.get("/api/v1/skirmishes/").json()["results"]] == [
        again["id"],
        skirmish.pk,
    ]
    for id in (other.pk, 10**30):
        assert tom.get(f"/api/v1/skirmishes/{id}/lobby/").json()["code"] == "forbidden"
    assert send(f"/api/v1/skirmishes/{again['id']}/players/Tom/Tim (guest)/", "delete").status_code == 204
    assert "ask your GM" not in (shut := tom.get(f"/skirmishes/{again['id']}/lobby/")).text
    assert shut.status_code == 403


def test_a_guest_duels_with_a_pasted_deck_and_the_link_then_admits_nobody_else(ann, challenge):
    (host := Client()).force_login(ann)
    listed = BeautifulSoup(host.get("/decks/islanders/").content, "html.parser").pre.text
    tom, at = Client(), f"/api/v1/challenges/{challenge.pk}/guests/"
    asked = {"name": "Tom", "token": challenges.token_of(challenge), "deck_list": listed}
    short = tom.post(challenges.link_of(challenge), TOM | {"deck_list": "3 Lion Squire"})
    assert "add 27" in short.text and "3 Lion Squire</textarea>" in short.text
    assert tom.post(at, asked, JSON).json()["against"] == "ann"
    duel = Challenge.objects.get().duel
    assert duel.decks[1]["cards"] == DECKS["islanders"]
    assert Client().post(at, asked, JSON).status_code == 404 and newcomers() == ["Tom (guest)"]
    assert "the phone that you used" in Client().get(challenges.link_of(challenge)).text
    assert tom.post(f"/api/v1/duels/{duel.pk}/concede/").json()["winner"] == "opponent"
    again = tom.post(duel.get_absolute_url(), {"do": "rematch"}).url
    assert tom.get(again).status_code == 200 and again in tom.get("/", follow=True).text
    assert (
        host.post("/api/v1/challenges/", {"deck": "ninjas", "opponent": "Tom (guest)"}, JSON).status_code
        == 400
    )
    User.objects.filter(username="Tom (guest)").update(is_active=False)
    assert "login" in tom.get(again).url


def test_a_decks_list_is_read_as_a_person_would_type_it():
    deck = DECKS["lion-knights"]
    rest = as_list({key: copies for key, copies in deck.items() if key != "lion-squire"})
    assert read_list(f"\r\n2x  lion squire\r\nLION SQUIRE\n{rest}", "list") == deck
    for text, cause in [
        ("3 Elf", "no card called “Elf”"),
        ("30 Lion Squire", "0 to 3"),
        ("x" * 2001, "2,000"),
    ]:
        with pytest.raises(Refusal, match=cause):
            read_list(text, "list")
