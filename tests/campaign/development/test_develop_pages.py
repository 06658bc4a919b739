"""Development and founding, through their pages."""

from html.parser import HTMLParser

import pytest
from django.utils.html import strip_tags


class Forms(HTMLParser):
    """What each form with an id would send as it is drawn, and whether it offers its button."""

    def __init__(self, html):
        super().__init__()
        self.sends, self.offered, self.id = {}, set(), None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.id = attrs.get("id")
        elif tag == "input" and (attrs["type"] != "checkbox" or "checked" in attrs):
            self.sends.setdefault(self.id, {})[attrs["name"]] = attrs.get(
                "value", "on" * ("checked" in attrs)
            )
        elif tag == "button" and not {"name", "type"} & attrs.keys():
            self.offered.add(self.id)


def address(war, faction="lions", unit=""):
    return f"/c/{war.slug}/factions/{faction}/develop/{unit and unit + '/'}"


def send(war, form, unit="", headers=None, times=1, **typed):
    client, path = war.client(), address(war, unit=unit)
    sends = {**Forms(client.get(path).text).sends[form], **typed}
    return [client.post(path, sends, headers=headers) for _ in range(times)][-1]


def words(response):
    return " ".join(strip_tags(response.text).split())


@pytest.fixture
def rich(war):
    """Development, with 25Ü, 6Ü of capacity, Alert 3 and nine of each brick."""
    war.to_development()
    war.do("ruling", reason="Rich", faction="lions", glory=9, sacrifice=9, alert=3)
    return war


def test_a_price_and_what_is_left_come_before_the_purchase(rich):
    before = rich.dump()
    asked = {"count": 3, "value": "1,5", "work_out": "Recruit"}
    for headers in ({"HX-Request": "true"}, None):
        answer = words(send(rich, "recruit", headers=headers, **asked))
        assert "Budget, 20.5Ü left" in answer
        assert "Capacity, 1.5Ü left" in answer
    assert rich.dump() == before
    too_many = send(rich, "recruit", headers={"HX-Request": "true"}, **{**asked, "count": 5})
    assert "7.5Ü of capacity" in too_many.text
    assert "<button" not in too_many.text


def test_a_refused_recruit_keeps_what_was_typed(rich):
    response = send(rich, "recruit", name="Tank", count=2, value=9, notes="Heavy", scout="on")
    kept = Forms(response.text).sends["recruit"]
    assert response.status_code == 409
    assert [kept[name] for name in ("name", "count", "value", "scout")] == ["Tank", "2", "9", "on"]
    assert "Heavy" in response.text
    assert "#V2" in response.text


def test_more_of_a_kind_join_its_row(rich):
    send(rich, "recruit", name="Sarge", command_die=8, scout="on", notes="Loud\r\nand proud")
    send(rich, "recruit", "sarge", count=2)
    assert "3× Sarge Command d8 Scout" in words(rich.client().get(address(rich)))


def test_some_of_a_row_are_upgraded_repaired_given_and_dismissed(rich):
    send(rich, "upgrade-unit", "spear-1", count=2, value=3, size=3)
    assert [rich.unit(f"spear-{n}").value for n in (1, 2, 3)] == [3, 3, 1]
    rich.do("ruling", reason="Hit", unit="spear-1", damage=2)
    send(rich, "repair-unit", "spear-1", inches=1)
    assert rich.unit("spear-1").damage == 1
    assert "Only 1 can be done" in words(send(rich, "upgrade-unit", "spear-3", count=2, work_out=1))
    send(rich, "give-units", "spear-3", to="ninjas")
    assert rich.unit("spear-3").faction.key == "ninjas"
    assert send(rich, "dismiss-unit", "spear-4", count=2, times=2).status_code == 302
    assert [rich.unit(f"spear-{n}").gone for n in (4, 5, 6)] == ["dismissed", "dismissed", ""]


def test_bricks_buy_ground_safety_and_alert(rich):
    rich.do("ruling", reason="Raided", battlefield="lion-keep", disrupted=1)
    for work in ("remobilize", "add-production", "fortify"):
        send(rich, f"{work}-lion-keep")
    send(rich, "spotlight-battlefield", name="Mill")
    send(rich, "raise-alert", glory=1)
    keep, lions = rich.battlefield("lion-keep"), rich.faction("lions")
    assert (keep.working, keep.fortification, rich.battlefield("mill").owner) == (2, 3, lions)
    assert (lions.alert, lions.glory, lions.sacrifice) == (4, 4, 3)


def test_what_cannot_be_afforded_says_why_and_has_no_button(war):
    war.to_development()
    response = war.client().get(address(war))
    assert Forms(response.text).offered - {None} == {"recruit"}
    assert "This costs 3 Sacrifice, but Lions can only pay 0." in response.text
    assert "Not enough bricks yet" in response.text


def test_loot_and_prisoners_are_moved_cashed_and_released(war):
    war.do("declare-offensive", faction="lions", kind="quest", place="Cave", level=1, prize="Gem")
    war.do("muster", faction="lions", units=["leona"])
    war.do("close-muster", force=True)
    war.do("report-result", loot={"prize": "lions"})
    war.do("add-battlefield", name="Mill", owner="lions")
    for key in ("axe-1", "axe-2"):
        war.do("ruling", reason="Caught", unit=key, held_at="lion-keep")
    send(war, "store-gem", battlefield="mill")
    send(war, "store-prisoners-axe-1", battlefield="mill", count=2)
    send(war, "release-prisoner-axe-1")
    assert (war.loot("gem").at.key, war.unit("axe-1").held_at) == ("mill", None)
    assert war.unit("axe-2").held_at.key == "mill"
    send(war, "give-gem", to="ninjas")
    war.do("give", faction="ninjas", to="lions", loot="gem")
    budget = war.faction("lions").budget
    send(war, "cash-loot-gem")
    assert war.faction("lions").budget == budget + 1


def test_founding_has_heroes_warnings_and_refunds(new_war):
    new_war.found("Lions", "Lion Keep")
    assert "cannot be sent" in words(send(new_war, "recruit", size=3, value=9, work_out=1))
    send(new_war, "recruit", name="Tank", size=3, value=9, count=2)
    send(new_war, "introduce-hero", name="Leona")
    assert new_war.faction("lions").budget == 10
    assert "Budget, 28Ü in all" in words(send(new_war, "dismiss-unit", "tank-1", count=2, work_out=1))
    send(new_war, "dismiss-unit", "leona")
    assert new_war.faction("lions").budget == 12
    new_war.do("grant", faction="lions", reason="A gift", units=[{"name": "Imp"}])
    assert "nothing for any that were granted" in words(new_war.client().get(address(new_war, unit="imp")))
    send(new_war, "dismiss-unit", "imp")
    assert (new_war.unit("imp").gone, new_war.faction("lions").budget) == ("dismissed", 12)


def test_a_gm_hops_from_faction_to_faction_and_into_the_next_round(rich):
    rich.do("finish-development", faction="dragons")

    def finish(key):
        return rich.client().post(address(rich, key), {"command": "finish-development", "faction": key}).url

    assert finish("lions") == address(rich, "ninjas")
    assert finish("ninjas") == f"/c/{rich.slug}/"
    assert "Fill a basket for Lions" in rich.client().get(address(rich)).text


@pytest.mark.parametrize(
    ("role", "plays", "may"),
    [("player", ["lions"], True), ("player", ["ninjas"], False), ("spectator", [], False)],
)
def test_only_its_own_players_spend(rich, role, plays, may):
    client = rich.client(rich.member("someone", role, plays))
    sent = {"command": "recruit", "faction": "lions", "name": "Cub"}
    assert ("recruit" in Forms(client.get(address(rich)).text).offered) == may
    assert client.post(address(rich), {**sent, "work_out": 1}).status_code == (200 if may else 403)
    assert client.post(address(rich), sent).status_code == (302 if may else 403)
    assert rich.faction("lions").budget == 25 - may


def test_the_sum_follows_the_stepper_on_a_phone(open_page, rich):
    page = open_page(rich.gm, address(rich, unit="spear-1"))
    form = page.locator("#recruit")
    form.get_by_label("More: How many").click()
    form.get_by_text("23Ü left").wait_for()
    form.get_by_role("button", name="Recruit").click()
    page.get_by_text("Lions recruited 2 × Spear").first.wait_for()
    assert page.locator(".purse b").first.inner_text() == "23Ü"
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_sum_is_worked_out_without_javascript(open_page, new_war):
    new_war.found("Lions", "Lion Keep")
    page = open_page(new_war.gm, address(new_war), java_script_enabled=False)
    form = page.locator("#recruit")
    form.get_by_label("Name").fill("Knight")
    form.get_by_label("How many", exact=True).fill("12")
    form.get_by_role("button", name="Work it out").click()
    assert "18Ü left" in form.inner_text()
    form.get_by_role("button", name="Recruit").click()
    assert page.locator(".purse b").first.inner_text() == "18Ü"


def test_a_card_that_only_a_hero_is_on_is_not_for_sale(war):
    war.do("set-stat-card", faction="lions", name="Queen", units=["leona"])
    war.do("set-stat-card", faction="lions", name="Bow")
    shop = war.client().get(f"/c/{war.slug}/factions/lions/develop/").text
    assert 'id="card-bow"' in shop and 'id="card-queen"' not in shop
