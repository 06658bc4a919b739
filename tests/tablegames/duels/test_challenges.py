"""Challenges by name and by link, and the pages that list and start duels."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tablegames.duels import challenges
from tablegames.models import Challenge, Duel
from tests.support.racing import at_once
from tests.tablegames.duels.test_duel_routes import Caller, dealt


@pytest.fixture
def club(db):
    return [Caller(name) for name in ("ann", "bob", "eve")]


def test_a_link_seats_the_first_to_accept_with_their_own_deck(club):
    ann, bob, eve = club
    made = ann.ask("POST", "challenges/", {"deck": "ninjas"}, 201)
    route, answer = f"challenges/{made['id']}/", {"deck": "islanders", "token": made["token"]}
    bob.ask("GET", route, status=404)
    bob.ask("DELETE", route, status=404)
    bob.ask("POST", f"{route}accept/", answer | {"token": "guess"}, 404)
    bob.ask("POST", f"{route}accept/", answer | {"deck": "elves"}, 400)
    ann.ask("POST", f"{route}accept/", answer, 403)
    assert "ann challenges you" in bob.client.get(made["url"]).text
    duel = bob.ask("POST", f"{route}accept/", answer, 201)
    assert (duel["deck"], ann.see(duel["id"])["deck"]) == ("Islanders", "Ninjas")
    assert bob.client.post(made["url"], {"deck": "ninjas"}).url == f"/duels/{duel['id']}/"
    eve.ask("POST", f"{route}accept/", answer, 404)
    ann.ask("DELETE", route, status=409)
    assert (ann.ask("GET", route)["duel"], ann.ask("GET", "challenges/")["results"]) == (duel["id"], [])
    assert ann.unread()[0].startswith("Your duel with bob has begun.")
    assert Duel.objects.count() == 1


def test_two_taps_on_accept_deal_one_duel(transactional_db, club):
    ann, bob, _ = club
    made = challenges.challenge(ann.user, "ninjas", bob.user)
    dealt_ids = at_once(2, lambda _: challenges.accept(made.pk, bob.user, "ninjas").pk)
    assert dealt_ids == [Duel.objects.get().pk] * 2


def test_a_withdrawn_link_is_dead(club):
    ann, bob, _ = club
    page = ann.client.post("/duels/new/", {"deck": "ninjas", "against": "link"}).url
    link = challenges.link_of(Challenge.objects.get())
    assert link in ann.client.get(page).text
    assert ann.client.post(page, {"call-off": ""}).url == "/duels/"
    assert bob.client.post(link, {"deck": "ninjas"}).status_code == 404
    assert not Duel.objects.exists()


def test_a_named_player_is_told_and_may_decline(club):
    ann, bob, eve = club
    page = ann.client.post("/duels/new/", {"deck": "ninjas", "against": "name", "opponent": " Bob "}).url
    assert bob.unread() == ["ann challenges you to a duel of cards."]
    assert page in bob.client.get("/duels/").text
    assert "1 waiting for you" in bob.client.get("/games/").text
    assert eve.client.get(challenges.link_of(Challenge.objects.get())).status_code == 404
    bob.client.post(page, {"call-off": ""})
    assert (ann.unread(), bob.unread()) == (["bob has declined your challenge."], [])


@pytest.mark.parametrize("name", ["", "ann", "nobody", "b\0b", "<b>"])
def test_a_bad_name_keeps_what_was_picked(club, name):
    answer = club[0].client.post("/duels/new/", {"deck": "islanders", "against": "name", "opponent": name})
    assert (answer.status_code, answer.context["refusal"].field) == (400, "opponent")
    assert 'value="islanders" checked' in answer.text
    assert 'value="name" checked' in answer.text


def test_challenges_have_limits(club, monkeypatch):
    ann, body = club[0], {"deck": "ninjas", "opponent": "bob"}
    monkeypatch.setattr(challenges, "MOST_OPEN", 1)
    monkeypatch.setattr(challenges, "MOST_AN_HOUR", 2)
    ann.ask("POST", "challenges/", body, 201)
    assert ann.ask("POST", "challenges/", body, 409)["code"] == "too-many"
    ann.ask("POST", "duels/", body, 429)


def test_my_duels_puts_my_moves_first_at_a_fixed_cost(club):
    ann, bob, eve = club

    def listed():
        with CaptureQueriesContext(connection) as seen:
            rows = ann.client.get("/duels/").context["rows"]
        return [(row["rival"], row["standing"]) for row in rows], len(seen)

    dealt(ann, bob)
    few = listed()[1]
    dealt(eve, ann)
    page = ann.client.post("/duels/new/", {"deck": "ninjas", "against": "computer", "opponent_deck": ""}).url
    ann.ask("POST", f"{page[1:]}concede/")
    assert listed() == ([("bob", "Your move"), ("eve", "Their move"), ("The computer", "You lost")], few)


def hands(duel):
    return sorted([duel["you"]["hand_size"], duel["opponent"]["hand_size"]])


@pytest.mark.parametrize(("option", "dealt_hands"), [({}, [4, 5]), ({"fair_start": True}, [5, 6])])
def test_l12_a_fair_start_is_shown_to_the_challenged_and_lasts_to_replay_and_rematch(
    club, option, dealt_hands
):
    ann, bob, _ = club
    made = ann.ask("POST", "challenges/", {"deck": "ninjas", "opponent": "bob"} | option, 201)
    assert ("Fair start" in bob.client.get(made["url"]).text) == made["fair_start"] == bool(option)
    duel = bob.ask("POST", f"challenges/{made['id']}/accept/", {"deck": "ninjas"}, 201)
    at = f"duels/{duel['id']}/"
    bob.ask("POST", f"{at}concede/")
    direct = ann.ask("POST", "duels/", {"deck": "ninjas", "opponent": "bob"} | option, 201)
    for each in (duel, direct, bob.ask("GET", f"{at}replay/"), bob.ask("POST", f"{at}rematch/", None, 201)):
        assert (hands(each), each["fair_start"]) == (dealt_hands, bool(option))


def test_l12_the_form_takes_a_fair_start_and_keeps_it_when_refused(club):
    form, client = {"deck": "ninjas", "fair_start": "on"}, club[0].client
    assert 'hint" checked> Fair start' in client.post("/duels/new/", form | {"against": "name"}).text
    client.post("/duels/new/", form | {"against": "link"})
    assert "Fair start" in client.post("/duels/new/", form | {"against": "computer"}, follow=True).text
    assert Challenge.objects.get().fair_start
