"""Duels through the API: playing, the computer's owed moves, Shadow, notices, races and the admin."""

import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from campaign.models.notices import Notice
from ledger.work import sweep
from playbook.cards.catalogue import CARDS
from playbook.cards.computer import choose
from playbook.cards.duel import Minifigure
from tablegames.duels import gateway
from tablegames.duels.gateway import Entrant
from tablegames.models import Duel, DuelMove
from tests.support.racing import at_once


class Caller:
    def __init__(self, name):
        self.user, self.client = User.objects.create(username=name), Client()
        self.client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")

    def ask(self, method, route, body=None, status=200):
        sent = "" if body is None else json.dumps(body)
        answer = self.client.generic(method, f"/api/v1/{route}", sent, "application/json")
        assert answer.status_code == status, answer.content
        return answer.content and answer.json()

    def see(self, id):
        return self.ask("GET", f"duels/{id}/")

    def move(self, id, type, **more):
        move = next(each for each in self.see(id)["moves"] if each | more | {"type": type} == each)
        return self.ask("POST", f"duels/{id}/moves/", move)

    def unread(self):
        return [each.text for each in Notice.objects.filter(user=self.user, read=False).order_by("pk")]


@pytest.fixture
def ann(db):
    return Caller("ann")


@pytest.fixture
def bob(db):
    return Caller("bob")


def dealt(first, second):
    cards = {"ninja-pupil": 30}
    return gateway.start([Entrant(first.user, cards), Entrant(second and second.user, cards)], first=0).pk


def later():
    Duel.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(seconds=1))


def test_a_whole_duel_against_the_computer_replays_as_it_was_seen(transactional_db, ann):
    duel = ann.ask("POST", "duels/", {"deck": "ninjas", "opponent": "computer"}, 201)
    route, seen = f"duels/{duel['id']}/", []
    assert ann.ask("GET", f"{route}replay/", status=409)["code"] == "wrong-phase"
    assert ann.ask("POST", f"{route}rematch/", status=409)["code"] == "wrong-phase"
    while duel["winner"] is None:
        assert not duel["pending"]
        assert "seed" not in duel
        assert not {"hand", "deck"} & set(duel["opponent"])
        seen.append(duel)
        duel = ann.ask("POST", f"{route}moves/", choose(duel))
    assert (duel["moves"], duel["seed"]) == ([], Duel.objects.get().seed)
    for then in [seen[0], seen[len(seen) // 2], duel]:
        again = ann.ask("GET", f"{route}replay/?step={then['step']}")
        assert (again["you"], again["opponent"], again["moves"]) == (then["you"], then["opponent"], [])
    for step in (duel["step"] + 1, -1, "x", 10**30):
        assert ann.ask("GET", f"{route}replay/?step={step}", status=400)["field"] == "step"
    last = ann.ask("GET", f"{route}log/")["results"][0]
    assert (last["step"], last["events"][-1]["event"]) == (duel["step"], "lost")
    assert last["events"][-1]["player"] != duel["winner"]
    assert not Notice.objects.exists()


def test_a_duel_with_a_player_is_theirs_alone_and_playable_at_once(ann, bob):
    made = ann.ask("POST", "duels/", {"deck": "ninjas", "opponent": "BOB", "opponent_deck": "islanders"}, 201)
    id, route = made["id"], f"duels/{made['id']}/"
    mover, waiter = (ann, bob) if made["moves"] else (bob, ann)
    assert (bob.see(id)["deck"], bob.see(id)["against"], waiter.see(id)["moves"]) == ("Islanders", "ann", [])
    end = mover.see(id)["moves"][-1]
    assert waiter.ask("POST", f"{route}moves/", end, 409)["code"] == "not-your-turn"
    for junk in (None, [], "x", {"step": True}):
        mover.ask("POST", f"{route}moves/", junk, 400)
    mover.ask("POST", f"{route}moves/", end | {"more": 1}, 409)
    assert mover.ask("POST", f"{route}moves/", end)["to_move"] == "opponent"
    assert mover.ask("POST", f"{route}moves/", end, 409)["code"] == "stale"

    eve = Caller("eve")
    for method, below in [("GET", ""), ("GET", "log/"), ("GET", "replay/"), ("POST", "concede/")]:
        eve.ask(method, route + below, status=404)
    eve.ask("POST", f"{route}moves/", end, 404)
    ann.ask("GET", f"duels/{10**30}/", status=404)
    assert eve.ask("GET", "duels/")["results"] == []

    assert ann.ask("POST", f"{route}concede/")["winner"] == "opponent"
    assert bob.unread()[-1] == "You won your duel with ann."
    assert bob.ask("GET", f"{route}replay/?step=2")["ending"] == "conceded"
    bob.ask("POST", f"{route}concede/", status=409)
    again = [each.ask("POST", f"{route}rematch/", status=201) for each in (bob, ann)]
    assert [(each["id"], each["deck"]) for each in again] == [
        (again[0]["id"], "Islanders"),
        (again[0]["id"], "Ninjas"),
    ]
    assert [each["winner"] for each in bob.ask("GET", "duels/")["results"]] == [None, "you"]
    assert len({duel.seed for duel in Duel.objects.all()}) == 2


@pytest.mark.parametrize(
    ("field", "value"),
    [("deck", "elves"), ("deck", 1), ("opponent", "ann"), ("opponent", "nobody"), ("opponent_deck", "x")],
)
def test_a_bad_new_duel_names_its_fault(ann, field, value):
    assert (
        ann.ask("POST", "duels/", {"deck": "ninjas", "opponent": "computer", field: value}, 400)["field"]
        == field
    )
    assert not Duel.objects.exists()


def test_the_sweeper_moves_for_a_computer_whose_message_was_lost_and_only_once(ann):
    id = dealt(ann, None)
    owed = ann.move(id, "end-turn")
    assert (owed["pending"], owed["moves"]) == (True, [])
    sweep()
    assert ann.see(id) == owed
    later()
    sweep()
    paid = ann.see(id)
    assert (paid["pending"], paid["to_move"], paid["turn"]) == (False, "you", 3)
    assert not gateway.catch_up(id)
    assert ann.see(id) == paid


def test_with_redis_the_computer_is_left_to_the_task(transactional_db, ann, settings, monkeypatch):
    settings.REDIS_URL, sent = "redis://unused", []
    monkeypatch.setattr(gateway, "enqueue", lambda *message: sent.append(message))
    id = dealt(ann, None)
    assert ann.move(id, "end-turn")["pending"]
    [(task, argument)] = sent
    assert [task(argument), task(argument), ann.see(id)["pending"]] == [True, False, False]


@pytest.mark.parametrize(("choice", "life"), [("always", 27), ("never", 30)])
@pytest.mark.parametrize("beforehand", [True, False])
def test_shadow_can_be_answered_once_for_all(ann, bob, choice, life, beforehand):
    id = dealt(ann, bob)
    state = gateway.state_of(Duel.objects.get())
    state.turn = 3
    for number, player in enumerate(state.players):
        player.minifigures.append(Minifigure(number + 1, "ninja-pupil", 20))
    Duel.objects.update(state=state.to_json())
    assert bob.ask("PUT", f"duels/{id}/shadow/", {"shadow": "maybe"}, 400)["field"] == "shadow"
    if not beforehand:
        assert ann.move(id, "attack")["to_move"] == "opponent"
    assert bob.ask("PUT", f"duels/{id}/shadow/", {"shadow": choice})["shadow"] == choice
    after = ann.move(id, "attack") if beforehand else ann.see(id)
    assert (after["to_move"], after["shadow"], after["opponent"]["life"]) == ("you", "ask", life)
    assert after["opponent"]["field"][0]["hlt"] == 20 - (
        5 if choice == "always" else CARDS["ninja-pupil"].atk
    )


def test_live_play_sends_no_notices_but_a_player_who_walks_off_is_told_once(ann, bob):
    id = dealt(ann, bob)
    ann.move(id, "end-turn")
    your_move = "It is your move in your duel with ann."
    assert bob.unread() == ["Your duel with ann has begun. They play first.", your_move]
    for each in (bob, ann, bob, ann):
        each.move(id, "end-turn")
        sweep()
    assert (Notice.objects.count(), bob.unread()) == (2, [])
    for _ in range(2):
        later()
        sweep()
    assert (Notice.objects.count(), bob.unread()) == (3, [your_move])
    DuelMove.objects.update(at=timezone.now() - timedelta(days=1))
    bob.move(id, "end-turn")
    assert ann.unread() == ["It is your move in your duel with bob."]


def test_taps_and_workers_at_once_act_once(transactional_db, ann, monkeypatch):
    monkeypatch.setattr(gateway, "_wake_computer", lambda id: None)
    id = dealt(ann, None)
    assert (
        at_once(4, lambda _: gateway.move(id, ann.user, {"type": "end-turn", "step": 0})).count("stale") == 3
    )
    assert sorted(at_once(4, lambda _: gateway.catch_up(id))) == [False, False, False, True]
    gateway.concede(id, ann.user)
    assert len(set(at_once(4, lambda _: gateway.rematch(id, ann.user).pk))) == 1
    assert Duel.objects.count() == 2


def test_the_admin_neither_shows_a_secret_nor_filters_by_one(ann, bob):
    id = dealt(ann, bob)
    User.objects.update(is_staff=True, is_superuser=True)
    page = ann.client.get(f"/admin/tablegames/duel/{id}/change/").text
    assert "bob" in page
    assert Duel.objects.get().seed not in page
    assert "ninja-pupil" not in page
    for query in (
        "duel/?seed__startswith=a",
        "duel/?state__icontains=a",
        "challenge/?deck__icontains=a",
        "duelmove/?duel__seed__gt=a",
    ):
        assert ann.client.get(f"/admin/tablegames/{query}").status_code == 400, query
    assert ann.client.get("/admin/tablegames/duel/?winner__isempty=1").status_code == 200
