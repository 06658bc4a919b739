import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.test import Client

from tablegames.armies import forms, own_cards, saving
from tablegames.games import games
from tablegames.models import Army, OwnCard
from tests.support.walking import HOSTILE, as_sent

TEEN = {"name": HOSTILE, "kind": "child", "count": 2, "profile": {"coats": 2}}


class General(Client):
    def __init__(self, name):
        super().__init__()
        self.user = User.objects.create(username=name)
        self.force_login(self.user, "django.contrib.auth.backends.ModelBackend")

    def api(self, method, path, body=None):
        return getattr(self, method)(f"/api/v1/{path}", body, content_type="application/json")

    def raise_army(self, game="snowballs", **fields):
        answer = self.api("post", "armies/", {"game": game, "name": "Uphill", **fields})
        assert answer.status_code == 201, answer.json()
        return Army.objects.get(pk=answer.json()["id"])

    def page(self, address):
        answer = self.get(address)
        assert answer.status_code == 200
        return BeautifulSoup(answer.content, "html.parser")

    def press(self, army, button, changes=None):
        form = self.page(army.get_absolute_url()).select_one("#builder")
        ticks = {box["name"]: "on" for box in form.select("[checked]:not([value])")}
        answer = self.post(army.get_absolute_url(), as_sent(form) | ticks | {"do": button} | (changes or {}))
        army.refresh_from_db()
        return answer


@pytest.fixture
def ann(db, fourth_game):
    return General("ann")


def test_t2_an_army_is_costed_and_saved_even_over_its_budget(ann):
    army = ann.raise_army(budget=10, lines=[TEEN])
    assert ann.press(army, "starter:0", {"name": "Renamed"}).status_code == 302
    state = ann.api("get", f"armies/{army.pk}/").json()
    assert (state["name"], state["cost"], [card["cost"] for card in state["cards"]]) == (
        "Renamed",
        11,
        [4, 3],
    )
    assert [(each["code"], each["rule"]) for each in state["problems"]] == [("over-budget", "T2")]
    assert "1 over its budget" in ann.page(army.get_absolute_url()).select_one("#limits").text
    ann.press(army, "remove:0", {"lines.0.count": "many"})
    ann.press(army, "twin:0", {"budget": "", "rules.near": "7,5"})
    assert ([line["name"] for line in army.lines], army.budget, army.rules) == (
        ["Child"] * 2,
        None,
        {"near": 7.5},
    )


@pytest.mark.parametrize("game", games().values(), ids=list(games()))
def test_every_game_builds_prints_and_saves_unchanged(ann, game):
    start = next(iter(game.armies))
    assert ann.post(f"/games/{game.key}/armies/new/", {"start": start, "name": ""}).status_code == 302
    army = Army.objects.get(name=start)
    before = saving.fields_of(army)
    printed = ann.page(ann.press(army, "print").url)
    assert saving.fields_of(army) == before and not saving.appraise(army).problems
    assert len(printed.select(".stat-card")) == len(game.armies[start])
    studs = [stat.studs for each in saving.appraise(army).lines for stat in each.stats if stat.colour]
    assert len(printed.select(".stud-plate circle")) == sum(studs)
    pieces = ann.api("get", f"games/{game.key}/pieces/").json()
    assert pieces["armies"][start] == army.lines
    for kind in game.kinds:
        assert ann.press(ann.raise_army(game.key), f"kind:{kind}").status_code == 302, kind


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("name", "a\0b"),
        ("budget", "2.500"),
        ("lines.0.count", "9999"),
        ("lines.0.profile.coats", "x"),
        ("rules.near", "-1"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(ann, name, text):
    army = ann.raise_army(lines=[TEEN])
    answer = ann.press(army, "save", {"lines.0.name": "Kept", name: text})
    page = BeautifulSoup(answer.content, "html.parser")
    assert (answer.status_code, army.lines) == (400, [TEEN])
    assert [page.find(attrs={"name": each})["value"] for each in (name, "lines.0.name")] == [text, "Kept"]


def test_buttons_that_name_nothing_are_refused(ann):
    army = ann.raise_army(lines=[TEEN])
    for button in ("remove:7", "twin:-1", "keep:x", "card:99", "starter:99", "row:0", "row:0:coats:x"):
        assert ann.press(army, button).status_code == 400, button
    assert ann.press(army, "save", {"lines.0.kind": "yeti"}).status_code == 400
    assert army.lines == [TEEN]


def test_own_units_and_weapons_are_used_in_other_armies(ann):
    first, second = ann.raise_army("starwars"), ann.raise_army("starwars")
    ann.press(first, "starter:0")
    ann.press(first, "keep:0", {"lines.0.name": "Guard", "lines.0.profile.weapons.0.name": "Zap: mark 2"})
    assert list(own_cards.cards_of(ann.user).values_list("slot", "name")) == [
        ("", "Guard"),
        ("weapons", "Zap: mark 2"),
    ]
    ann.press(second, ann.page(second.get_absolute_url()).select_one('[aria-label^="Add Guard,"]')["value"])
    assert second.lines[0]["profile"] == first.lines[0]["profile"]
    ann.press(second, "row:0:weapons:Zap: mark 2")
    assert second.lines[0]["profile"]["weapons"][-1] == first.lines[0]["profile"]["weapons"][0]
    assert len(second.lines[0]["profile"]["weapons"]) == len(first.lines[0]["profile"]["weapons"]) + 1
    bob, card = General("bob"), OwnCard.objects.get(slot="")
    assert bob.press(bob.raise_army("starwars"), f"card:{card.pk}").status_code == 400
    assert [each.post(f"/armies/cards/{card.pk}/delete/").status_code for each in (bob, ann)] == [404, 302]


def test_a_link_shows_an_army_until_it_is_revoked(ann):
    army, bob = ann.raise_army(name=HOSTILE, lines=[TEEN]), General("bob")
    ann.press(army, "share")
    link = f"/armies/shared/{army.share_token}/"
    for answer in (
        Client().get(link),
        Client().get(f"{link}print/"),
        ann.get("/armies/"),
        ann.get(army.get_absolute_url()),
    ):
        assert "&lt;img src=x&gt;" in answer.text and HOSTILE not in answer.text
    assert "login" in Client().post(link).url
    assert bob.post(link).status_code == 302
    assert bob.api("post", link[1:]).json()["link"] is None
    assert [each.lines for each in saving.armies_of(bob.user)] == [[TEEN]] * 2
    ann.press(army, "unshare")
    assert ann.api("post", f"armies/{army.pk}/link/").json()["link"]
    assert {bob.get(each).status_code for each in (link, f"{link}print/", f"/api/v1{link}")} == {404}


def test_a_changed_house_rule_is_printed_in_words(ann):
    army = ann.raise_army("modern", rules={"objective": "flag"})
    assert "Objective: Capture the flag" in ann.get(f"/armies/{army.pk}/print/").text


def test_only_its_owner_reaches_an_army(ann):
    army, bob = ann.raise_army(lines=[TEEN]), General("bob")
    for id in (army.pk, 10**30):
        for tail in ("", "sums/", "print/", "delete/"):
            assert bob.post(f"/armies/{id}/{tail}").status_code == 404
        for method, tail in [
            ("get", ""),
            ("patch", ""),
            ("delete", ""),
            ("post", "copy/"),
            ("post", "link/"),
            ("delete", "link/"),
        ]:
            assert bob.api(method, f"armies/{id}/{tail}").status_code == 404
    assert bob.api("get", "armies/").json()["results"] == []
    assert ann.post(f"/armies/{army.pk}/delete/").status_code == 302 and not Army.objects.exists()


def test_the_api_checks_changes_and_copies(ann):
    assert (
        ann.api("post", "armies/check/", {"game": "snowballs", "name": "X", "lines": [TEEN]}).json()["cost"]
        == 8
    )
    assert not Army.objects.exists()
    army = ann.raise_army(lines=[TEEN])
    assert ann.api("patch", f"armies/{army.pk}/", {"budget": 9}).json()["lines"] == [TEEN]
    copy = ann.api("post", f"armies/{army.pk}/copy/").json()
    assert (copy["name"], copy["budget"]) == ("Uphill (copy)", 9)
    for name, value in [
        ("game", []),
        ("name", 1),
        ("budget", 10**30),
        ("lines", {}),
        ("rules", 3),
        ("owner", 1),
    ]:
        answer = ann.api("post", "armies/", {"game": "snowballs", "name": "X", name: value})
        assert (answer.status_code, answer.json()["field"]) == (400, name)
    for coats in (1, 3):
        card = ann.api(
            "post", "armies/cards/", {"game": "snowballs", "face": TEEN | {"profile": {"coats": coats}}}
        )
    assert ann.api("get", "armies/cards/").json()["results"] == [card.json()]
    assert (
        ann.api("post", "armies/cards/", {"game": "snowballs", "slot": "hats", "face": {}}).status_code == 400
    )
    assert ann.api("delete", f"armies/cards/{card.json()['id']}/").status_code == 204


def test_limits_are_refused(ann, monkeypatch):
    monkeypatch.setattr(saving, "MOST_ARMIES", 1)
    monkeypatch.setattr(forms, "MOST_LINES", 2)
    monkeypatch.setattr(own_cards, "MOST_CARDS", 1)
    army = ann.raise_army(lines=[TEEN | {"name": str(n)} for n in range(2)])
    assert [ann.press(army, each).status_code for each in ("starter:0", "copy", "keep:0", "keep:1")] == [
        400,
        409,
        302,
        409,
    ]


def test_a_button_refused_after_the_save_says_that_the_army_is_saved(ann, monkeypatch):
    monkeypatch.setattr(saving, "MOST_ARMIES", 1)
    army = ann.raise_army(lines=[TEEN])
    page = ann.press(army, "copy", {"name": "Renamed"}).text
    assert army.name == "Renamed" and "Renamed is saved." in page
    assert "Not saved" not in page and "data-unsaved" not in page


def test_an_army_that_the_game_no_longer_allows_can_be_mended(ann):
    army = ann.raise_army()
    Army.objects.update(lines=[TEEN | {"profile": {"coats": 9}}])
    assert "1 broken limit" in ann.get("/armies/").text
    ann.press(army, "save", {"lines.0.profile.coats": "2"})
    assert army.lines == [TEEN]
