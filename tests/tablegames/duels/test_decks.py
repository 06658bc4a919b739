import io

import pytest
from django.test import Client
from playwright.sync_api import expect
from pypdf import PdfReader

from playbook.cards.catalogue import CARDS, DECKS
from playbook.cards.decks import advice, problems
from playbook.refusal import Refusal
from tablegames.duels import decks
from tablegames.models import SavedDeck
from tests.support.walking import HOSTILE, as_sent
from tests.tablegames.armies.test_armies import General

NINJAS = DECKS["ninjas"]


@pytest.fixture
def ann(db):
    return General("ann")


def keep(player, cards=NINJAS, name="Night Shift"):
    answer = player.api("post", "decks/", {"name": name, "cards": cards})
    assert answer.status_code == 201, answer.json()
    return answer.json()["key"]


@pytest.mark.parametrize(
    ("deck", "said"),
    [
        *[(deck, []) for deck in DECKS.values()],
        ({}, ["A deck has 30 cards, and this has 0: add 30."]),
        (NINJAS | {"drummer": 2}, ["A deck has 30 cards, and this has 32: take out 2."]),
        ({"drummer": 30}, ["Drummer: a deck holds a whole number of copies, from 0 to 3."]),
        (NINJAS | {"joker": 1}, ["There is no card 'joker'."]),
    ],
)
def test_l11_a_deck_has_thirty_cards_and_three_of_a_kind_at_most(deck, said):
    assert [problem.message for problem in problems(deck)] == said


@pytest.mark.parametrize(
    ("deck", "word"),
    [
        ({"drummer": 3, "lion-squire": 3}, "a mixture"),
        ({"creativity": 3}, "With no Minifigure,"),
        ({"lion-queen": 3}, "nothing to sacrifice"),
        ({"lion-queen": 3, "lion-squire": 1}, "Only 1 Minifigure of Rank 1, and 3"),
    ],
)
def test_advice_names_what_is_unwise(deck, word):
    (said,) = advice(deck)
    assert word in said


def test_a_sound_deck_gets_no_advice():
    assert not any(advice(deck) for deck in [*DECKS.values(), {}, {"drummer": 3, "lion-squire": 2}])


def test_only_a_players_own_finished_decks_can_be_played(ann):
    whole, half, others = keep(ann), keep(ann, {"drummer": 3}), keep(General("bob"))
    assert [key for key, _ in decks.deck_choices(ann.user)] == [*DECKS, whole]
    assert decks.deck_named(ann.user, whole).cards == NINJAS
    for key in (half, others, "saved-" + "9" * 30, "\0", None, 1, []):
        with pytest.raises(Refusal) as refused:
            decks.deck_named(ann.user, key, "opponent_deck")
        assert (refused.value.status, refused.value.field) == (400, "opponent_deck")


def test_a_deck_is_copied_changed_and_deleted_through_the_api(ann):
    copy = ann.api("post", "decks/ninjas/copy/").json()
    assert (copy["name"], copy["cards"], copy["own"], copy["problems"]) == ("My Ninjas", NINJAS, True, [])
    address = f"decks/{copy['key']}/"
    changed = ann.api("patch", address, {"cards": {"drummer": 2, "rebuild": 0}}).json()
    assert (changed["name"], changed["cards"], changed["size"]) == ("My Ninjas", {"drummer": 2}, 2)
    assert changed["problems"][0]["rule"] == "L11"
    assert ann.api("get", "decks/").json()[4:] == [changed]
    assert ann.api("delete", address).status_code == 204
    assert ann.api("get", address).status_code == 404
    assert [ann.api(verb, "decks/ninjas/", {}).status_code for verb in ("patch", "delete")] == [403, 403]
    assert [card["key"] for card in ann.api("get", "cards/").json()] == list(CARDS)


def test_a_duel_outlasts_its_deck(ann):
    General("bob")
    cards = dict.fromkeys([key for key, card in CARDS.items() if card.rank == 1][:10], 3)
    key = keep(ann, cards)
    duel = ann.api("post", "duels/", {"deck": key, "opponent": "bob"}).json()
    assert {card["key"] for card in duel["you"]["hand"]} <= set(cards)
    assert ann.post(f"/decks/{key}/delete/").status_code == 302
    assert not SavedDeck.objects.exists()
    assert ann.api("get", f"duels/{duel['id']}/").json() == duel


def test_bad_decks_are_refused_and_change_nothing(ann):
    key = keep(ann)
    bodies = [[], {"\ud800": 1}, *({"name": name} for name in (None, " ", "\0", "\ud800", "x" * 81, 3))]
    bodies += [{"cards": cards} for cards in (None, [], {"\ud800\0": 1})]
    bodies += [{"cards": {"drummer": count}} for count in (4, -1, 1.5, True, "1", None, [], 10**30)]
    for body in bodies:
        assert ann.api("patch", f"decks/{key}/", body).status_code == 400, body
    assert list(SavedDeck.objects.values_list("name", "cards")) == [("Night Shift", NINJAS)]


def test_a_player_keeps_only_so_many_decks(ann, monkeypatch):
    monkeypatch.setattr(decks, "MOST_DECKS", 1)
    key = keep(ann)
    assert ann.api("post", f"decks/{key}/copy/").status_code == 409
    assert ann.api("patch", f"decks/{key}/", {"name": "Day Shift"}).status_code == 200


def test_a_deck_is_its_owners_alone_and_its_name_stays_text(ann):
    key, bob = keep(ann, name=HOSTILE), General("bob")
    for address in [f"/decks/{key}/{rest}" for rest in ("", "change/", "print/", "delete/")]:
        assert not ann.page(address).select("img[src=x]")
        assert (bob.get(address).status_code, bob.post(address).status_code) == (404, 404)
        assert Client().get(address).status_code == 302
    assert bob.get(f"/decks/new/?from={key}").status_code == 404
    assert {bob.api(verb, f"decks/{key}/").status_code for verb in ("get", "patch", "delete")} == {404}
    assert bob.api("post", f"decks/{key}/copy/").status_code == 404
    assert HOSTILE in ann.page("/decks/").text
    assert HOSTILE not in bob.page("/decks/").text


def test_the_builder_works_without_scripts_and_keeps_what_was_typed(ann):
    form = as_sent(ann.page("/decks/new/?from=ninjas").select_one("#builder"))
    assert "33 of 30" in ann.post("/decks/new/", form | {"cards.drummer": 3, "add_up": ""}).text
    refused = ann.post("/decks/new/", form | {"name": "Mine", "cards.drummer": 7})
    assert refused.status_code == 400
    assert 'name="cards.drummer" value="7"' in refused.text
    assert 'value="Mine"' in refused.text
    assert not SavedDeck.objects.exists()
    ann.post("/decks/new/", form)
    assert list(SavedDeck.objects.values_list("name", "cards")) == [("My Ninjas", NINJAS)]
    assert len(ann.page("/cards/").select(".playing-card")) == len(CARDS)


def test_a_deck_is_built_and_printed_in_a_browser(open_page):
    page = open_page(General("ann").user, "/decks/new/")
    page.get_by_label("Deck’s name").fill("Odd Lot")
    page.get_by_label("More: Lion Queen").click()
    expect(page.locator("#sums")).to_contain_text("1 of 30")
    expect(page.locator("#advice")).to_contain_text("nothing to sacrifice")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("main")).to_contain_text("this has 1: add 29")
    page.goto("/decks/ninjas/print/")
    page.emulate_media(media="print")
    box = page.locator(".cut-card").first.bounding_box()
    assert [round(box[side] * 25.4 / 96) for side in ("width", "height")] == [63, 88]
    for size in ("A4", "Letter"):
        pages = [each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=size))).pages]
        assert [" ".join(text.split()).count("game by Will") for text in pages] == [9, 9, 9, 3], size


def test_the_api_adds_a_deck_up_and_saves_nothing(war):
    def check(cards):
        return war.client().post("/api/v1/decks/check/", {"cards": cards}, "application/json")

    checked = check({"lion-squire": 3}).json()
    assert (checked["size"], checked["deck_list"]) == (3, "3 Lion Squire") and checked["problems"]
    assert check({"no-such-card": 1}).status_code == 400
    assert not [each for each in war.client().get("/api/v1/decks/").json() if each["own"]]
