"""The card table as a browser without scripts uses it."""

import json
import random

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from playbook.cards.catalogue import DECKS
from playbook.cards.play import deal, play
from playbook.cards.view import view
from tablegames.duels import gateway
from tablegames.duels.layout import Layout
from tablegames.duels.narration import Narrator, latest
from tests.support.cards import DRAGON, KING, KNIGHT, NINJA, PAWN, LaidDuel, idea

pytestmark = pytest.mark.django_db


def laid(table, opponent="bob"):
    """A duel that begins as the table is laid. An `opponent` of None is the computer."""
    users = [name and User.objects.create(username=name) for name in ("ann", opponent)]
    duel = gateway.start([gateway.Entrant(user, DECKS["ninjas"]) for user in users], 0)
    duel.decks = [{"name": "", "cards": dict.fromkeys(table.duel.cards, 1)}] * 2
    duel.opening = duel.state = table.duel.to_json()
    duel.save()
    return duel


class Seat:
    def __init__(self, duel, player):
        self.client, self.address = Client(), duel.get_absolute_url()
        self.client.force_login(duel.users[player])
        self.look()

    def _read(self, answer):
        self.status, self.page = answer.status_code, BeautifulSoup(answer.content, "html.parser")
        return self

    def look(self, more=""):
        return self._read(self.client.get(self.address + more))

    def send(self, **fields):
        return self._read(self.client.post(self.address, fields, follow=True))

    def tap(self, selector):
        button = self.page.select_one(selector)
        if button["form"] == "moves":
            return self.send(move=button["value"])
        return self.look(
            f"?step={self.page.select_one('#picks input')['value']}&picks={button.get('value', '')}"
        )

    def says(self, selector):
        return " ".join(self.page.select_one(selector).text.split())

    @property
    def lit(self):
        return [each["id"] for each in self.page.select(".lit")]


def seats(table, opponent="bob"):
    duel = laid(table, opponent)
    return Seat(duel, 0), Seat(duel, 1)


def test_taps_reach_every_legal_move_and_no_other_and_every_event_has_a_sentence():
    for seed, pair in enumerate([("lion-knights", "ninjas"), ("dragon-knights", "islanders")] * 2):
        luck, told = random.Random(seed), []
        duel = deal([DECKS[each] for each in pair], str(seed), 0)
        while (player := duel.to_move) is not None:
            seen = view(duel, player)
            news = latest(Narrator(duel.cards, player, "bob").turns(0, told))
            reached, queue, tried = set(), [""], {""}
            while queue:
                layout = Layout(seen, queue.pop().split(), news)
                spots = [
                    each for each in (*layout.spots, *layout.recalls, layout.direct) if each and each.tap
                ]
                reached |= {layout.end_turn, *(each.move for each in spots)}
                reached |= {move for _, move in layout.question.answers}
                queue += (further := {each.tap.picks for each in spots if not each.move} - tried)
                tried |= further
            assert reached - {""} == set(map(json.dumps, seen["moves"]))
            duel, events = play(duel, player, luck.choice(seen["moves"][:-1] or seen["moves"]))
            told.append(events)


def test_sacrifices_are_picked_one_by_one_and_can_be_unpicked():
    ann, _ = seats(LaidDuel([PAWN, PAWN, KNIGHT], hand=[KING]))
    assert ann.tap("#hand-king").lit == ["figure-1", "figure-2", "figure-3"]
    assert ann.tap("#figure-2").lit == ["figure-1"]
    assert ann.tap("#figure-2").lit == ["figure-1", "figure-2", "figure-3"]
    ann.tap("#figure-2").tap("#figure-1")
    assert ann.says("#news").endswith("You sacrifice Pawn. You sacrifice Pawn. You summon King.")


def test_an_idea_picks_from_the_discard_pile_and_an_unlit_card_says_why():
    ann, _ = seats(LaidDuel(hand=[idea(("recall", 0, "discard")), KING], discard=[KNIGHT]))
    assert ann.lit == ["hand-idea"]
    assert "You must sacrifice two of Rank 1" in ann.says("#read-hand-king")
    assert "You take Knight back" in ann.tap("#hand-idea").tap("#discard-knight").says("#news")


def test_reckless_asks_the_attacker_and_then_shadow_asks_the_defender():
    ann, bob = seats(LaidDuel([DRAGON], [NINJA]), opponent="<i>{bob}")
    assert ann.tap("#figure-1").tap("#figure-11").says("#question h2") == "Be Reckless?"
    assert ann.tap(".answer").says("#question h2") == "Waiting for <i>{bob}"
    assert not ann.page.select("main i")
    assert "attacked with 5 ATK" in bob.look().says("#question")
    assert "is left with 3 HLT" in bob.says("#question")
    assert bob.tap(".answer").says("#life-you") == "27 Life"
    assert (bob.says("#life-you + .life-change"), bob.says(".life-change + h2")) == (
        "-3 Life just now",
        "You",
    )
    assert "<i>{bob}’s Ninja gives up 5 HLT to Shadow" in ann.look().says("#news")


def test_shadow_can_be_answered_once_for_all():
    ann, bob = seats(LaidDuel([PAWN], [NINJA]))
    assert bob.send(do="shadow", shadow="never").says("[aria-pressed=true]") == "Never negate"
    assert ann.tap("#figure-1").tap("#figure-11").says("#figure-11 .spot-note") == "−3 HLT"


def test_all_of_the_opponents_turn_is_news_until_you_act():
    ann, bob = seats(LaidDuel([PAWN], hand=[PAWN]))
    ann.tap("#hand-pawn").tap(".answer").tap("#figure-1").tap("#opponent").tap("#end-turn")
    assert (
        bob.look()
        .says("#news")
        .endswith("ann summons Pawn. ann’s Pawn attacks directly with 3 ATK. You lose 3 Life.")
    )
    assert bob.tap("#hand-pawn").tap(".answer").says("#news") == "Turn 4 · You You summon Pawn."


def test_stale_and_senseless_input_changes_nothing():
    ann, _ = seats(LaidDuel([PAWN], hand=[PAWN]))
    summon = ann.tap("#hand-pawn").page.select_one(".answer")["value"]
    assert ann.send(move=summon).send(move=summon).status == 409
    assert "moved on" in ann.says(".refusal")
    for move in ("", "[" * 9999, "NaN", "\0", '{"step": 1e999}', "9" * 9999):
        assert ann.send(move=move).status == 400
    assert ann.send(do="shadow").status == 400
    assert ann.send(do="rematch").status == 409
    for query in ("step=0&picks=figure-1", "step=1&picks=hand-x+y", "step=1&picks=figure-1+figure-1"):
        assert ann.look(f"?{query}").says("#question h2") == "Your turn"
    assert ann.page.select_one("#duel")["data-step"] == "1"


def test_only_a_finished_duel_is_replayed_and_only_by_its_players():
    duel = laid(LaidDuel([PAWN]))
    ann, stranger = Seat(duel, 0), Client()
    assert ann.look("replay/").status == 302
    ann.look().tap("#figure-1").tap("#opponent").send(do="concede")
    assert ann.says("#question h2") == "bob wins"
    lives = [ann.look(f"replay/?step={step}").says("#life-opponent b") for step in range(3)]
    assert lives == ["30", "27", "27"]
    assert duel.seed in ann.says("aside")
    assert not ann.look("replay/").lit
    assert {ann.look(f"replay/?step={step}").status for step in ("3", "-1", "x", "9" * 5000)} == {404}
    stranger.force_login(User.objects.create(username="cy", is_superuser=True))
    for address in (f"{ann.address}{more}" for more in ("", "replay/", "pulse/")):
        assert stranger.get(address).status_code == 404


def test_both_who_ask_for_a_rematch_come_to_the_same_new_table():
    users = [User.objects.create(username=name) for name in ("ann", "bob")]
    duel = gateway.start([gateway.Entrant(user, DECKS["ninjas"]) for user in users])
    pages = [Seat(duel, player).send(do="concede").send(do="rematch").page for player in (0, 1)]
    duel.refresh_from_db()
    assert {page.select_one("#moves")["action"] for page in pages} == {duel.rematch.get_absolute_url()}


def test_the_queries_do_not_grow_with_the_duel():
    ann, bob = seats(LaidDuel([PAWN], hand=[PAWN]))
    counts = []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            ann.look()
        counts.append(len(queries))
        ann.tap("#end-turn")
        bob.look().tap("#end-turn")
    assert counts[0] == counts[1] <= 6
