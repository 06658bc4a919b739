import pytest

from battles.selectors import parties

PAGE = "/c/border-war/plans/dragons/"


def order(war, faction, status=200, **orders):
    address = f"/api/v1/campaigns/border-war/factions/{faction}/standing-orders/"
    answer = war.client(war.member(faction, factions=[faction])).put(address, orders, "application/json")
    assert answer.status_code == status, answer.content
    return answer.json()


def declare(war):
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("muster", faction="lions", units=["spear-1", "spear-2"])


def forced(war):
    war.do("close-muster", force=True)
    books = war.books
    found = parties(books, books.adopt([war.battle()])[0])
    return {each.faction.key: (each.side, [unit.key for unit in each.fighters]) for each in found}


def test_a_forced_muster_takes_the_standing_garrison_and_undo_keeps_the_orders(war):
    order(war, "dragons", garrisons={"ash-hold": ["axe-1", "axe-2"]})
    war.do("ruling", unit="axe-1", held_at="lion-keep", reason="Caught")
    declare(war)
    before = war.dump()
    assert forced(war)["dragons"] == ("defender", ["axe-3", "axe-2"])
    war.do("undo")
    assert war.dump() == before
    assert "By standing orders, Dragons garrisoned 2 × Axe." in war.do("close-muster", force=True).summary


def test_an_answer_beats_the_orders(war):
    order(war, "dragons", garrisons={"ash-hold": ["axe-1"]})
    order(war, "ninjas", side="meddler", units=["shade-1"])
    declare(war)
    war.do("choose-side", faction="ninjas", side="out")
    assert forced(war)["ninjas"] == ("out", [])
    war.do("undo")
    war.do("undo")
    war.do("muster", faction="dragons", garrison=["axe-6"])
    sides = forced(war)
    assert (sides["dragons"], sides["ninjas"]) == (("defender", ["axe-6"]), ("meddler", ["shade-1"]))


@pytest.mark.parametrize(
    ("garrisons", "fortification", "standing"),
    [
        ({"ash-hold": []}, 2, 0),
        ({"ash-hold": ["axe-1"]}, 0, 0),
        ({"ash-hold": ["cinder"]}, 2, 6),
        ({"dojo": []}, 2, 6),
    ],
)
def test_m8_stands_in_where_no_order_can_be_followed(war, garrisons, fortification, standing):
    war.do("ruling", unit="cinder", held_at="dojo", reason="Caught")
    war.do("ruling", battlefield="ash-hold", fortification=fortification, reason="Storm")
    order(war, "dragons", garrisons=garrisons)
    declare(war)
    assert len(forced(war)["dragons"][1]) == standing


def test_orders_lapse_with_the_seat(war):
    order(war, "dragons", garrisons={"ash-hold": ["axe-1"]})
    war.member("dragons", factions=[])
    declare(war)
    assert len(forced(war)["dragons"][1]) == 7


def test_a_default_side_sends_what_the_cap_allows_and_pays(war):
    war.do("ruling", faction="ninjas", glory=2, reason="Gift")
    order(war, "ninjas", side="meddler", units=["shade-1", "shade-2", "shade-3"])
    declare(war)
    assert forced(war)["ninjas"] == ("meddler", ["shade-1", "shade-2"])
    assert war.faction("ninjas").glory == 1


@pytest.mark.parametrize(("side", "lead"), [("attacker", "lions"), ("defender", "dragons")])
def test_an_ally_needs_its_leads_welcome(war, side, lead):
    order(war, "ninjas", side=side, units=["shade-1"])
    declare(war)
    assert forced(war)["ninjas"] == ("out", [])
    war.do("undo")
    order(war, lead, welcome=["ninjas"])
    assert forced(war)["ninjas"] == (side, ["shade-1"])
    war.do("undo")
    war.do("choose-side", faction="ninjas", side=side)
    war.do("approve-ally", faction=lead, ally="ninjas", approved=False)
    assert forced(war)["ninjas"] == ("out", [])


def test_an_approved_ally_with_no_force_sends_its_standing_one(war):
    order(war, "ninjas", units=["shade-1"])
    declare(war)
    war.do("choose-side", faction="ninjas", side="attacker")
    war.do("approve-ally", faction="lions", ally="ninjas")
    assert forced(war)["ninjas"] == ("attacker", ["shade-1"])


def test_without_a_hero_it_stays_out_of_an_escapade(war):
    order(war, "ninjas", side="meddler", units=["shade-1"])
    war.do("declare-offensive", faction="lions", kind="raid", battlefield="ash-hold")
    war.do("muster", faction="lions", units=["leona"])
    assert forced(war)["ninjas"] == ("out", [])


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"side": "meddler"}, "units"),
        ({"garrisons": {"nowhere": []}}, "garrisons"),
        ({"garrisons": {"ash-hold": ["kai"]}}, "garrisons.ash-hold"),
        ({"welcome": ["nobody"]}, "welcome"),
    ],
)
def test_malformed_orders_are_refused(war, wrong, field):
    assert order(war, "dragons", 400, **wrong)["field"] == field


def test_each_page_saves_its_own_part_for_its_author_alone(war):
    client = war.client(war.member("dragon", factions=["dragons"]))
    assert client.post(f"{PAGE}garrison/ash-hold/", {"count.axe-1": "2"}).status_code == 302
    assert client.post(f"{PAGE}side/", {"side": "meddler"}).status_code == 400
    client.post(f"{PAGE}side/", {"side": "meddler", "count.cinder": "1", "welcome": "lions"})
    for words in ("2 × Axe", "Meddle", "send: Cinder", "welcome: Lions"):
        assert words in client.get(PAGE).text and words not in war.client().get(PAGE).text
    client.post(f"{PAGE}garrison/ash-hold/", {"forget": "1"})
    assert "All who fit" in client.get(PAGE).text
