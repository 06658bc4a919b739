"""No purchase costs more than its page showed, whatever has happened since."""

import pytest

from tests.support.drawn_forms import form_in
from tests.support.war import border_war

pytestmark = pytest.mark.django_db


@pytest.fixture
def war():
    war = border_war()
    war.do("ruling", reason="Rich", faction="lions", budget=100, glory=50, sacrifice=50, alert=5)
    return war


def develop(war, rest=""):
    return f"/c/{war.slug}/factions/lions/develop/{rest}"


def refused(war, url, form):
    before = war.dump()
    answer = war.client().post(url, form)
    assert (answer.status_code, war.dump()) == (409, before)
    assert "The price has changed" in answer.text
    return answer


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("fortify", {"battlefield": "lion-keep"}),
        ("add-production", {"battlefield": "lion-keep"}),
        ("spotlight-battlefield", {"name": "Moor"}),
    ],
)
def test_a_price_that_has_risen_buys_nothing_until_it_has_been_seen(war, command, fields):
    war.to_development()
    form = form_in(war.client().get(develop(war)), command) | fields
    war.do(command, faction="lions", **fields)
    answer = refused(war, develop(war), form)
    assert war.client().post(develop(war), form_in(answer, command) | fields).status_code == 302


def test_the_refusal_names_both_prices_and_other_changes_are_no_obstacle(war):
    war.to_development()
    war.do("ruling", reason="Walls", battlefield="lion-keep", fortification=2)
    first, second = (form_in(war.client().get(develop(war)), "fortify") for _ in range(2))
    war.do("recruit", faction="lions", name="Page")
    assert war.client().post(develop(war), first).status_code == 302
    assert (
        "would pay 4 Sacrifice, and the page said pay 3 Sacrifice" in refused(war, develop(war), second).text
    )
    assert (war.battlefield("lion-keep").fortification, war.faction("lions").sacrifice) == (3, 47)


def test_a_price_that_has_fallen_is_paid(war):
    war.to_development()
    war.do("ruling", reason="Walls", battlefield="lion-keep", fortification=2)
    form = form_in(war.client().get(develop(war)), "fortify")
    war.do("ruling", reason="A quake", battlefield="lion-keep", fortification=0)
    war.client().post(develop(war), form)
    assert war.faction("lions").sacrifice == 49


def test_an_upgrade_from_a_value_that_was_undone(war):
    war.to_development()
    war.do("upgrade-unit", faction="lions", unit="spear-1", value=2)
    url = develop(war, "spear-1/")
    form = form_in(war.client().get(url), "upgrade-unit")
    war.do("undo")
    refused(war, url, form)


def test_an_army_list(war):
    war.to_development()
    url = f"/c/{war.slug}/factions/lions/list/"
    form = form_in(war.client().post(url, {"text": "2 x Page"}), "army")
    war.do("recruit", faction="dragons", name="Page")
    refused(war, url, form | {"count-0": "3", "buy": "1"})


@pytest.mark.parametrize("picker", [False, True])
@pytest.mark.parametrize("command", ["introduce-hero", "revive-hero"])
def test_heroes_in_a_muster(war, picker, command):
    war.do("ruling", reason="Fell", unit="leona", defeated=True)
    war.do("declare-offensive", faction="lions", kind="quest", place="Cave", prize="Gem", level=1)
    url = f"/c/{war.slug}/battles/battle-1/" + ("muster/lions/" if picker else "")
    page = war.client().get(url)
    form = form_in(page, "muster") if picker else form_in(page, command, faction="lions")
    form |= {"name": "Leo", "do": "hero"} if command == "introduce-hero" else {"revive": "leona"}
    war.do("undo")
    war.do("change-settings", settings={"hero_cost": 9, "revive_cost": 8})
    war.do("declare-offensive", faction="lions", kind="quest", place="Cave", prize="Gem", level=1)
    refused(war, url, form)


def test_closing_a_muster_whose_bill_has_grown(war):
    war.do("ruling", reason="Big", unit="spear-6", size=3, value=3)
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("muster", faction="lions", units=["spear-1"])
    war.do("muster", faction="dragons", garrison=["axe-1"])
    war.do("choose-side", faction="ninjas", side="out")
    url = f"/c/{war.slug}/battles/battle-1/"
    form = form_in(war.client().get(url), "close-muster")
    war.do("muster", faction="lions", units=["spear-6"])
    war.client().post(url, form_in(refused(war, url, form), "close-muster"))
    assert war.faction("lions").glory == 47


def test_mustering_again_costs_no_more_than_the_sums_showed(war):
    war.to_development()
    war.do("recruit", faction="dragons", name="Captain", command_die=6)
    war.do("close-development")
    war.do("ruling", reason="Poor", faction="dragons", glory=0)
    war.assault("dragons", "lion-keep", ["captain"])
    war.do("roll-tactics", rolls={"dragons": 5})
    url = f"/c/{war.slug}/battles/battle-1/muster/dragons/again/"
    form = form_in(war.client().get(url), "muster") | {"units.axe-1": "2"}
    war.do("ruling", reason="No longer free", faction="dragons", glory=3)
    assert war.client().post(url, form_in(refused(war, url, form), "muster")).status_code == 302
    assert war.faction("dragons").glory == 2


@pytest.mark.parametrize("text", ["x", "[]", "[1, 2]", '[1, {"lions": {"glory": "NaN"}}]', '[1, {"a": []}]'])
def test_a_damaged_price_is_refused(war, text):
    war.to_development()
    form = form_in(war.client().get(develop(war)), "fortify") | {"quoted": text}
    assert "price cannot be read" in war.client().post(develop(war), form).text
