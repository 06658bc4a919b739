"""Shopping before development opens."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Notice
from campaign.plans.baskets import filling
from factions.seating import unseat
from ledger import work
from tests.support.drawn_forms import form_in, send
from tests.support.walking import HOSTILE, JSON

PAGE = "/c/border-war/factions/lions/develop/"
SPEARS = {"type": "recruit", "name": "Spear", "count": 2}
FORTIFY = {"type": "fortify", "battlefield": "lion-keep"}


class Shopper:
    """A player, with a Faction's basket in the API."""

    def __init__(self, war, name, faction="lions", role="player"):
        self.user = war.member(name, role, [faction] if role == "player" else [])
        self.client = war.client(self.user)
        self.route = f"/api/v1/campaigns/{war.slug}/factions/{faction}/basket/"

    def post(self, route, **body):
        return self.client.post(self.route + route, body, JSON)

    def add(self, *commands):
        answer = self.post("lines/", commands=list(commands))
        assert answer.status_code == 201, answer.json()
        return answer.json()["lines"][-1]

    @property
    def basket(self):
        return self.client.get(self.route).json()

    @property
    def lines(self):
        return [each["text"] for each in self.basket["lines"]]

    def confirm(self):
        return self.post("confirm/", version=self.basket["version"])

    def press(self, deed):
        page = self.client.get(PAGE).text
        start = page.index(f'name="basket" value="{deed}') + len('name="basket" value="')
        return self.client.post(PAGE, {"basket": page[start : page.index('"', start)]})

    @property
    def told(self):
        return [each.text for each in Notice.objects.filter(user=self.user, text__contains="basket")]


@pytest.fixture
def ann(war):
    """The Lions have 22Ü, and can expect 3Ü of income and 6Ü of capacity."""
    war.do("ruling", reason="Rich", faction="lions", glory=9, sacrifice=9, alert=3)
    return Shopper(war, "ann")


def open_development(war):
    war.to_development()
    work.sweep()


def army(war, faction="lions"):
    return [each["name"] for each in war.state["units"] if each["faction"] == faction]


def test_the_same_taps_fill_a_basket_which_is_bought_as_development_opens(
    war, ann, django_capture_on_commit_callbacks
):
    before = war.dump(), war.campaign.revision
    send(ann.client, PAGE, "recruit", {"name": HOSTILE, "count": "2"}, form="recruit")
    send(ann.client, PAGE, "spotlight-battlefield", {"name": "Ford"})
    ford = ann.basket["lines"][-1]["created"][0]
    send(ann.client, PAGE, "fortify", battlefield=ford)
    send(ann.client, f"{PAGE}spear-1/", "upgrade-unit", {"count": "2", "value": "2"})
    send(ann.client, PAGE, "raise-alert")
    assert ann.lines == [
        f"Recruit 2 × {HOSTILE}",
        "Spotlight Ford",
        "Fortify Ford",
        "Upgrade 2 × Spear to 2Ü",
        "Raise the Alert",
    ]
    assert (war.dump(), war.campaign.revision) == before
    page, expected = ann.client.get(PAGE).text, ann.basket
    assert "3Ü of income that is still to come" in page and HOSTILE not in page
    assert (expected["left"]["budget"], expected["left"]["capacity"], expected["total"]["budget"]) == (
        21,
        2,
        4,
    )

    war.do("add-battlefield", name="Ford", owner="dragons")  # so the Lions' gets another key
    with django_capture_on_commit_callbacks(execute=True):
        war.to_development()
    lions, entry = war.state["factions"][0], war.campaign.entries.latest("revision")
    assert expected["left"] == {"capacity": lions["capacity_left"]} | {
        name: lions[name] for name in ("budget", "glory", "sacrifice", "alert")
    }
    assert (war.battlefield("ford").fortification, war.battlefield("ford-2").fortification) == (0, 2)
    assert (entry.user, entry.given_for, war.faction("lions").finished) == (ann.user, "lions", False)
    assert ann.lines == [] and len(ann.told) == 1 and "was bought, for 4Ü" in ann.told[0]
    work.sweep()
    assert war.campaign.revision == entry.revision


def test_what_cannot_be_expected_is_refused_and_stays_as_typed(war, ann):
    ann.add({**SPEARS, "count": 5})
    answer = send(ann.client, PAGE, "recruit", {"name": "Tank", "count": "2"}, form="recruit")
    assert answer.status_code == 409 and "1Ü left" in answer.text
    assert form_in(answer, "recruit", form="recruit")["name"] == "Tank"
    typed = form_in(answer, "recruit", form="recruit") | {"count": "1", "work_out": "Recruit"}
    assert "19Ü left" in ann.client.post(PAGE, typed, headers={"HX-Request": "true"}).text
    for bad in (
        {"type": "finish-development"},
        {**SPEARS, "faction": "dragons"},
        {**SPEARS, "self": 1},
        None,
    ):
        assert ann.post("lines/", commands=[bad]).json()["code"] == "invalid"
    assert ann.lines == ["Recruit 5 × Spear"]


def test_one_line_that_fails_buys_nothing_and_the_basket_is_mended(war, ann):
    ann.add(SPEARS)
    ann.add(FORTIFY)
    ann.post("", finish=True)
    war.do("ruling", reason="Lost", faction="lions", sacrifice=0)
    open_development(war)
    assert army(war).count("Spear") == 6 and not war.faction("lions").finished
    assert "Fortify Lion Keep" in ann.told[0] and "Sacrifice" in ann.told[0]
    assert "Buy it now" not in ann.client.get(PAGE).text
    assert ann.confirm().json()["code"] == "not-enough-sacrifice"
    ann.press(f"remove:{ann.basket['lines'][1]['id']}")
    work.sweep()
    assert army(war).count("Spear") == 6 and "Fortify" not in ann.basket["held"]
    assert ann.press("confirm").status_code == 302
    assert army(war).count("Spear") == 8 and ann.lines == [] and not war.faction("lions").finished


def test_it_is_never_bought_for_more_than_it_showed(war, ann):
    shown = ann.add(FORTIFY)["price"]["sacrifice"]
    stale = ann.basket["version"]
    war.do("change-settings", settings={"fortification_prices": [8] * 9})
    assert "Agree to the new price" in ann.client.get(PAGE).text
    open_development(war)
    assert war.faction("lions").sacrifice == 9
    assert f"now 8 Sacrifice, and the basket said {shown} Sacrifice" in ann.told[0]
    assert ann.post("confirm/", version=stale).json()["code"] == "stale"
    assert ann.confirm().status_code == 200 and war.faction("lions").sacrifice == 1


def test_two_phones_share_one_basket_and_nobody_else_sees_it(war, ann):
    bob = Shopper(war, "bob")
    his = form_in(bob.client.get(PAGE), "fortify")
    hers = form_in(ann.client.get(PAGE), "fortify")
    assert [ann.client.post(PAGE, hers).status_code for _ in range(2)] == [302, 302]
    dearer = bob.client.post(PAGE, his)
    assert dearer.status_code == 409 and "The price has changed" in dearer.text
    assert bob.lines == Shopper(war, "umpire", role="gm").lines == ["Fortify Lion Keep"]

    rival, fan = Shopper(war, "rival", "dragons"), Shopper(war, "fan", role="spectator")
    line = bob.basket["lines"][0]["id"]
    assert rival.client.delete(f"{rival.route}lines/{line}/").status_code == 404
    for client in (rival.client, fan.client):
        asked = [client.get(ann.route), client.delete(ann.route), client.delete(f"{ann.route}lines/{line}/")]
        asked += [client.post(ann.route + route, {}, JSON) for route in ("", "lines/", "confirm/")]
        asked.append(client.post(PAGE, {"basket": "empty"}))
        assert {each.status_code for each in asked} == {403}
        assert "Fortify Lion Keep" not in client.get(PAGE).text + asked[-1].text

    # A form that was lost on its way back is not bought twice; one that comes late is simply bought.
    late = form_in(ann.client.get(PAGE), "recruit", form="recruit") | {"name": "Bow"}
    open_development(war)
    walls = war.battlefield("lion-keep").fortification
    assert [ann.client.post(PAGE, form).status_code for form in (hers, late)] == [302, 302]
    assert war.battlefield("lion-keep").fortification == walls and "Bow" in army(war)
    assert len(bob.told) == 1


def test_it_finishes_only_if_asked_and_after_an_absent_factions_is_bought(war, ann):
    dan, nia = Shopper(war, "dan", "dragons"), Shopper(war, "nia", "ninjas")
    for each in (ann, dan, nia):
        assert each.post("", finish=True).json()["code"] == "nothing-to-do"
        each.add(SPEARS)
        each.post("", finish=True)
    ann.press("stay")
    assert not ann.basket["finish"]
    ann.press("finish")
    war.do("set-attendance", absent=["ninjas"])
    open_development(war)
    assert war.campaign.round == 2 and army(war, "ninjas").count("Spear") == 2
    assert not ann.basket["finish"]


def test_undo_and_take_back_put_it_back_and_only_a_new_opening_buys_it_again(war, ann):
    ann.add(SPEARS)
    open_development(war)
    bought = war.campaign.revision
    for reverse in (lambda: war.do("undo"), lambda: war.do("take-back", ann.user, faction="lions")):
        reverse()
        work.sweep()
        assert army(war).count("Spear") == 6 and ann.lines == ["Recruit 2 × Spear"] and ann.basket["held"]
        war.do("undo", to=bought)
        assert army(war).count("Spear") == 8 and ann.lines == []
    war.do("undo", to=bought - 2)  # development opens again at once
    work.sweep()
    assert war.campaign.phase == "development" and army(war).count("Spear") == 6
    war.do("undo")
    assert war.campaign.phase == "offensive" and not ann.basket["held"]
    open_development(war)
    assert army(war).count("Spear") == 8


def test_one_more_game_counts_no_second_income(war, ann):
    ann.add(SPEARS)
    open_development(war)
    war.do("move-offensive", to="dragons")
    assert (ann.basket["left"]["budget"], ann.basket["left"]["capacity"]) == (23, 4)
    ann.add(SPEARS)
    open_development(war)
    assert war.faction("lions").budget == 21 and army(war).count("Spear") == 10
    assert ann.post("lines/", commands=[SPEARS]).json()["code"] == "wrong-phase"


def test_a_basket_is_kept_if_its_round_or_its_buyer_has_gone(war, ann):
    bob = Shopper(war, "bob")
    bob.add(SPEARS)
    unseat(war.campaign, bob.user)
    open_development(war)
    assert "no longer plays" in ann.told[0] and bob.told == []
    war.do("close-development")
    assert ann.press("confirm").status_code == 302 and not ann.basket["held"]
    war.next_round()  # with no moment in which to buy
    open_development(war)
    assert "Round 2 ended first" in ann.basket["held"] and army(war).count("Spear") == 6
    assert ann.client.delete(ann.route).json() == ann.basket and not ann.basket["held"]


def test_a_like_unit_takes_an_upgrade_but_not_a_dismissal(war, ann):
    ann.add({"type": "upgrade-unit", "unit": "spear-1", "value": 2})
    dismissal = ann.add({"type": "dismiss-unit", "unit": "spear-6"})
    bow = ann.add({"type": "recruit", "name": "Bow"})
    ann.add({"type": "upgrade-unit", "unit": bow["created"][0], "value": 2})
    assert ann.client.get(f"{PAGE}{bow['created'][0]}/").status_code == 200
    for key in ("spear-1", "spear-6"):
        war.do("ruling", reason="Fell", unit=key, destroyed=True)
    left = ann.client.delete(f"{ann.route}lines/{bow['id']}/").json()["lines"]
    assert [each["objection"] and each["objection"]["code"] for each in left] == [None, "invalid", "stale"]
    assert left[0]["commands"][0]["unit"] == "spear-2" and left[1]["id"] == dismissal["id"]


def test_a_basket_has_a_limit_and_its_page_costs_no_more_as_it_fills(war, ann, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            assert ann.client.get(PAGE).status_code == 200
        return len(asked)

    monkeypatch.setattr(filling, "MOST_LINES", 5)
    for name in "ABCD":
        ann.add({"type": "recruit", "name": name})
    ann.add({"type": "spotlight-battlefield", "name": "Ford"})
    assert "holds 5 purchases" in ann.post("lines/", commands=[SPEARS]).json()["message"]
    assert queries() <= 12
    war.do("ruling", reason="Lost", faction="lions", glory=0)
    open_development(war)
    assert ann.basket["held"] and queries() <= 12


def test_a_basket_is_filled_and_bought_in_a_browser(open_page, war):
    user = war.member("ann", factions=["lions"])
    phone = open_page(user, "/c/border-war/")
    phone.get_by_role("link", name="Fill a basket").click()
    phone.get_by_text("Recruit a new kind of unit").click()
    form = phone.locator("#recruit")
    form.get_by_label("Name").fill("Bow")
    form.get_by_role("button", name="Recruit").click()
    phone.get_by_text("In your basket: Recruit Bow, for 1Ü.").wait_for(timeout=5000)
    phone.get_by_role("link", name="Basket: 1").click()
    phone.get_by_role("button", name="Finish for me too").click()
    phone.get_by_role("button", name="Do not finish for me").wait_for(timeout=5000)
    war.to_development()
    assert "Bow" in army(war) and war.faction("lions").finished
