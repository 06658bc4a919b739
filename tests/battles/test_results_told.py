"""A result credits the right Faction, and its pages tell all that it did."""

from datetime import UTC, datetime

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from battles.previews import preview_result
from campaign.exports.chronicle import of_battle
from tests.campaign.imports.test_every_moment import FIXTURES
from tests.campaign.imports.test_import import check_round_trip, imported
from tests.support.tabletop import address, fates, forms_in, keys, melee
from tests.support.tapping import tap
from tests.support.war import War


def text_of(answer):
    return " ".join(BeautifulSoup(answer.text, "html.parser").get_text().split())


def glory(war):
    return {each["key"]: each["glory"] for each in war.battle().outcome["payouts"] if each["glory"]}


def result_form(war):
    [form] = forms_in(war.client().get(address(war, "result")), "report-result")
    return form


@pytest.fixture
def allied(db):
    """In combat: eight Spears and their allies the Ninjas, against the Dragons."""
    war = War()
    war.found("Lions", "Lion Keep", "Spear", count=8)
    war.found("Dragons", "Ash Hold", "Axe")
    war.found("Ninjas", "Dojo", "Shade")
    war.do("start-campaign")
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("muster", faction="lions", units=keys("spear", 8))
    war.do("choose-side", faction="ninjas", side="attacker")
    war.do("approve-ally", faction="lions", ally="ninjas")
    war.do("muster", faction="ninjas", units=keys("shade", 2))
    war.do("close-muster", force=True)
    war.do("begin-combat")
    return war


def track(war, unit, **tools):
    assert tap(war.client(), address(war, "combat"), unit, **tools).status_code == 302


def test_kills_made_before_a_betrayal_are_still_the_only_enemys(allied):
    track(allied, "spear-1", row="on")
    track(allied, "spear-8")
    assert set(fates(allied, "lions").values()) == {("destroyed", "dragons", 0)}
    allied.do("betray", faction="ninjas")
    track(allied, "spear-8", by="ninjas")
    allied.do("report-result")
    assert glory(allied) == {"dragons": 3}


def test_beside_the_locals_a_lone_enemy_faction_gets_only_the_kills_that_are_named(war):
    war.do("declare-offensive", faction="lions", kind="quest", place="Crypt", level=1, prize="Crown")
    war.do("muster", faction="lions", units=["leona", *keys("spear", 3)])
    war.do("choose-side", faction="ninjas", side="meddler")
    war.do("muster", faction="ninjas", units=["kai"])
    war.do("close-muster", force=True)
    war.do("begin-combat")
    track(war, "spear-1")
    track(war, "spear-2", by="ninjas")
    assert [by for _, by, _ in fates(war, "lions").values()] == [None, "ninjas"]


def test_answer_opens_the_page_that_has_the_request(allied):
    allied.do("betray", faction="ninjas")
    allied.do("choose-side", faction="ninjas", side="defender")
    client = allied.client(allied.member("bob", factions=["dragons"]))
    room = BeautifulSoup(client.get(allied.campaign.get_absolute_url()).text, "html.parser")
    [link] = [each["href"] for each in room.select("a") if each.get_text().strip() == "Answer"]
    assert forms_in(client.get(link), "approve-ally", ally="ninjas")


@pytest.mark.parametrize(
    ("choice", "told", "budget"),
    [
        ("pillage", "Lions pillaged Ash Hold, took 4Ü, and left it unclaimed.", 15),
        ("burn", "Lions burned Ash Hold to the ground.", 11),
        ("abandon", "Lions abandoned Ash Hold.", 11),
        ("keep", "Lions kept Ash Hold.", 11),
    ],
)
def test_a_battlefields_fate_and_its_pay_are_on_the_battles_pages(war, choice, told, budget):
    war.do("ruling", battlefield="ash-hold", production=2, reason="Rich")
    war.assault("lions", "ash-hold", ["leona"])
    war.do("report-result", conceded=["dragons"])
    before = war.dump()
    war.do("claim-battlefield", faction="lions", choice=choice)
    for route in ("battle", "spoils"):
        page = text_of(war.client().get(address(war, route)))
        assert told in page and f"Budget +{budget}Ü" in page
    assert str(list(of_battle(war.books_for(war.gm), war.battle()))).count(told) == 1
    war.do("undo")
    assert war.dump() == before


def test_a_pillage_of_the_first_release_is_told_too(db):
    war = imported((FIXTURES / "export-undefended-assault.json").read_bytes())
    page = text_of(war.client().get(address(war, "battle")))
    assert "Lions pillaged Ash Hold" in page and page.count("before pillaging") == 1


def test_the_preview_names_what_nobody_claimed(war):
    def previewed(**report):
        return [each["text"] for each in preview_result(war.books_for(war.gm), battle, report).events]

    war.do("ruling", unit="shade-1", held_at="lion-keep", reason="Caught")
    war.do("declare-offensive", faction="lions", kind="quest", place="Crypt", level=1, prize="Crown")
    war.do("muster", faction="lions", units=["leona"])
    war.do("close-muster", force=True)
    battle = war.battle()
    assert "Nobody carried off Crown." in previewed()
    assert "Nobody carried off Crown." not in previewed(loot={"prize": "lions"})
    war.do("report-result", loot={"prize": "lions"})
    war.next_round()
    battle = war.battle(war.assault("dragons", "lion-keep", ["cinder"]))
    left = {"Nobody carried off Crown.", "Still held prisoner: 1 × Shade."}
    assert left <= set(previewed())
    assert not left & set(previewed(loot={"crown": "dragons"}, prisoners={"shade-1": "dragons"}))


@pytest.mark.parametrize("brick", [0, 1, 2])
def test_naming_an_enemy_for_one_glory_brick_gives_it_one(db, brick):
    war, lions = melee(), "glory_to.dragons."
    war.do("record-casualties", casualties=[{"unit": key, "fate": "destroyed"} for key in keys("axe", 6)])
    form = result_form(war) | {f"{lions}{brick}": "ninjas", "faction": "lions"}
    seal = war.client().post(address(war, "result"), form).context["seal"]
    assert war.client().post(address(war, "result"), form | {"send": seal}).status_code == 302
    drawn = result_form(war)
    assert [drawn[f"{lions}{each}"] for each in range(3)] == [["ninjas" * (n == brick)] for n in range(3)]
    check_round_trip(war)
    war.do("confirm-result")
    assert glory(war) == {"lions": 2, "ninjas": 1}


def test_glory_that_a_program_dealt_round_is_drawn_brick_by_brick(db):
    war = melee()
    war.do("report-result", faction="lions", glory_to={"dragons": ["ninjas", "lions"]})
    drawn = result_form(war)
    assert [drawn[f"glory_to.dragons.{each}"][0] for each in range(3)] == ["ninjas", "lions", "ninjas"]


@pytest.mark.parametrize(
    ("row", "column", "typed", "named"),
    [("axe-1", "fate", "captured:lions", "Axe: “Captured by Lions”"), ("ram-1", "damage", "2", "Ram: ")],
)
def test_a_line_that_was_changed_but_counts_nobody_is_refused_and_kept(db, row, column, typed, named):
    war = melee()
    form = result_form(war)
    form[f"units.{row}.{column}"][0] = typed
    answer = war.client().post(address(war, "result"), form)
    assert answer.status_code == 400 and named in text_of(answer) and "counts 0" in answer.text
    [form] = forms_in(answer, "report-result")
    assert war.client().post(address(war, "result"), form).context["preview"]
    form[f"units.{row}.count"][form[f"units.{row}.{column}"].index(typed)] = "1"
    assert len(war.client().post(address(war, "result"), form).context["preview"].report["casualties"]) == 1


def test_empty_lines_that_a_draft_put_back_in_another_order_are_no_slip(db):
    war = melee()
    form = result_form(war)
    form["units.axe-1.fate"].reverse()
    assert war.client().post(address(war, "result"), form).context["preview"]


@pytest.mark.parametrize(
    ("day", "cause"), [("2062-03-14", "not come"), ("2026-03-16", "not come"), ("0026-03-14", "long ago")]
)
def test_played_on_is_a_day_that_has_come(war, monkeypatch, day, cause):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, 14, 20, tzinfo=UTC))
    war.assault("lions", "ash-hold", ["leona"])
    refusals = [war.refused("report-result", played_on=day)]
    war.do("report-result", played_on="2026-03-15")  # it is that day in New Zealand
    refusals.append(war.refused("date-battle", battle="battle-1", played_on=day))
    assert [(each.field, cause in each.message) for each in refusals] == [("played_on", True)] * 2
