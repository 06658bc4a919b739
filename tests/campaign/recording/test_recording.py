import re

import pytest
from playwright.sync_api import expect

from battles.models import Story
from tests.campaign.imports.test_import import check_round_trip
from tests.support.chromium import submit
from tests.support.copies import copied
from tests.support.drawn_forms import form_in
from tests.support.open_forms import OpenForm
from tests.support.war import War

pytestmark = pytest.mark.django_db

NAMES = ("Lions", "Dragons", "Ninjas")
ASSAULT = {"faction": "lions", "kind": "assault", "battlefield": "ash-hold"}
DUEL = {**ASSAULT, "sent.spear-1": "4", "garrison.axe-1": "3", "story": ""}
BETRAYAL = {
    **ASSAULT,
    "side.ninjas": "attacker",
    "side.robots": "defender",
    "sent.spear-1": "6",
    "garrison.axe-1": "3",
    "sent.axe-1": "1",
    "sent.shade-1": "4",
    "sent.bot-1": "2",
    "bennies.dragons": "3",
    "sides.ninjas": "meddler",
    "units.axe-1.count": ["2", "1"],
    "units.axe-1.fate": ["destroyed:lions", "captured:ninjas"],
    "units.axe-1.damage": ["0", "0"],
    "conceded.lions": "on",
    "conceded.dragons": "on",
    "conceded.robots": "on",
    "treasure.lions": "2",
    "story": "The Ninjas turned at the gate.",
    "fate": "burn",
}


@pytest.fixture
@copied
def war():
    war = War()
    war.found("Lions", "Lion Keep", "Spear", hero="Leona")
    war.found("Dragons", "Ash Hold", "Axe", hero="Cinder")
    war.found("Ninjas", "Dojo", "Shade")
    war.found("Robots", "Plant", "Bot")
    war.do("recruit", faction="lions", name="Wagon", size=3, value=4)
    war.do("recruit", faction="dragons", name="Wyrm", size=4, value=5)
    war.do("start-campaign")
    return war


def address(war):
    return f"/c/{war.slug}/record/"


def send(war, typed):
    return war.client().post(address(war), {"send": "yes", **typed})


def faults(war, typed):
    """The fields at fault, and the page, of a form that must change nothing."""
    before = war.dump()
    answer = send(war, typed)
    assert (answer.status_code, war.dump()) == (400, before)
    for problem in answer.context["unsolved"]:
        assert not problem.name or f'id="record-{problem.name}"' in answer.text
    return [problem.name for problem in answer.context["unsolved"]], answer


def allowing(answer):
    """The first way out of each problem, ticked."""
    return dict(re.findall(r'name="(allow\.(\w+))" value="\2"', answer.text))


def test_a_four_faction_assault_with_a_betrayal_is_one_submission_and_one_undo(war):
    before, revision = war.dump(), war.campaign.revision
    assert send(war, BETRAYAL).url == f"/c/{war.slug}/battles/battle-1/"
    [entry] = war.campaign.entries.filter(revision__gt=revision)
    assert entry.type == "batch"
    assert "Inevitable Betrayal! Ninjas turned on Lions." in entry.summary
    assert "Dragons spent 3 Bennies, leaving 1." in entry.summary
    battle, place = war.battle(), war.battlefield("ash-hold")
    assert (battle.victor.key, battle.claim, place.owner, place.fortification) == ("ninjas", "burn", None, 0)
    assert (war.unit("axe-2").gone, war.unit("axe-4").held_at.key) == ("destroyed", "dojo")
    assert Story.objects.get().text == "The Ninjas turned at the gate."
    assert war.campaign.phase == "development"
    war.do("undo")
    assert war.dump() == before


def test_a_team_mate_joins_its_own_side_and_no_other(war):
    war.do("set-teams", teams=[{"name": "North", "factions": ["lions", "ninjas"]}])
    assert "side.ninjas" in faults(war, BETRAYAL | {"side.ninjas": "defender"})[0]
    assert send(war, BETRAYAL).status_code == 302
    assert war.battle().victor.key == "ninjas"


def test_a_form_sent_twice_records_one_battle(war):
    typed = {**DUEL, "nonce": "once"}
    send(war, typed)
    after = war.dump()
    assert (send(war, typed).status_code, war.dump()) == (302, after)


def test_every_problem_is_found_at_once_and_what_was_typed_is_kept(war):
    typed = BETRAYAL | {
        "sent.wagon": "1",
        "garrison.wyrm": "1",
        "sent.shade-1": "many",
        "sent.bot-1": "9",
        "bennies.dragons": "90",
        "units.axe-1.count": ["3", "3"],
        "treasure.lions": "99",
        "resources.lions": "x",
        "played_on": "yesterday",
    }
    names, answer = faults(war, typed)
    assert sorted(names) == sorted(
        [
            *("force.lions", "force.lions", "sent.shade-1", "sent.bot-1", "bennies.dragons"),
            *("sent.axe-1", "treasure.lions", "resources.lions", "played_on"),
        ]
    )
    drawn = form_in(answer, "record")
    assert all(drawn[name] == value for name, value in typed.items() if isinstance(value, str))


def test_broken_rules_stand_in_the_same_entry_and_change_no_other_figure(war):
    war.do("ruling", unit="leona", defeated=True, reason="Fell.")
    before = war.dump()
    typed = DUEL | {"sent.wagon": "1", "sent.leona": "1", "garrison.wyrm": "1", "wrecked": "2"}
    typed |= {"bricks.dragons.glory": "7", "bricks.dragons.sacrifice": "0", "reason": "Club night."}
    names, answer = faults(war, typed)
    assert names == ["force.lions"] * 3 + ["wrecked"]
    offers, revision = allowing(answer), war.campaign.revision
    assert faults(war, typed | dict(list(offers.items())[1:]))[0] == ["force.lions"]
    assert send(war, typed | offers).status_code == 302
    [entry] = war.campaign.entries.filter(revision__gt=revision)
    assert entry.summary.count("Why: Club night.") == 4
    lions, place = war.faction("lions"), war.battlefield("ash-hold")
    assert (lions.alert, lions.glory, war.unit("leona").defeated) == (1, 0, False)
    assert (place.fortification, place.disrupted, war.faction("dragons").glory) == (2, 2, 7)
    assert check_round_trip(war).battle().waived == ["size"]
    war.do("undo")
    assert war.dump() == before


def test_it_starts_from_whoever_is_next(war):
    def attacker(query=""):
        return form_in(war.client().get(address(war) + query), "record")["faction"]

    assert (attacker(), attacker("?faction=robots")) == ("lions", "robots")
    war.to_development()
    assert attacker() == "dragons"


def test_prisoners_and_loot_are_claimed_from_the_blank_form(war):
    steps = [
        {"type": "ruling", "unit": f"bot-{n}", "held_at": "ash-hold", "reason": "Caught"} for n in (1, 2, 3)
    ]
    loot = [{"name": name, "value": 1} for name in ("Gem", "Cup")]
    war.do(
        "batch", commands=[*steps, {"type": "grant", "faction": "dragons", "reason": "Found", "loot": loot}]
    )
    typed = DUEL | {"side.ninjas": "attacker", "sent.shade-1": "1", "loot.gem": "ninjas", "lost.cup": "on"}
    typed |= {"prisoners.bot-1": "lions", "prisoners.bot-1.count": "2", "prisoners.bot-1.rest": "ninjas"}
    form = OpenForm.having(war.client(), address(war), "kind")
    assert all(form.form.find(attrs={"name": name}) for name in typed)
    assert form.send(typed).status_code == 302
    assert [war.unit(f"bot-{n}").held_at.key for n in (1, 2, 3)] == ["lion-keep", "lion-keep", "dojo"]
    assert (war.loot("gem").owner.key, war.loot("cup").gone) == ("ninjas", "lost")


def test_a_quest_beyond_its_means_with_a_new_hero_and_locals(war):
    war.do("ruling", faction="lions", budget=0, reason="Broke.")
    typed = {"faction": "lions", "kind": "quest", "place": "Crypt", "level": "2", "prize": "Orb"}
    typed |= {"hero.lions": "Rex", "locals_name": "Ghouls", "locals_value": "3½", "loot.prize": "lions"}
    names, answer = faults(war, typed)
    assert names == ["level", "level", "hero.lions"]
    assert send(war, typed | allowing(answer)).status_code == 302
    assert (war.loot("orb").owner.key, war.unit("rex").hero) == ("lions", True)
    assert (war.battle().locals_value, war.faction("lions").alert) == (3.5, 1)


def test_a_raid_in_the_next_round_by_a_fallen_hero_on_a_faction_that_was_away(war):
    war.to_development()
    war.do("ruling", unit="cinder", defeated=True, reason="Fell.")
    war.do("set-away", faction="robots")
    typed = {"faction": "dragons", "kind": "raid", "battlefield": "plant", "sent.cinder": "1", "story": ""}
    names, answer = faults(war, typed)
    assert names == ["faction", "battlefield", "force.dragons"]
    assert send(war, typed | allowing(answer)).status_code == 302
    assert (war.battle().round, war.battle().phase, war.unit("cinder").defeated) == (2, "done", False)
    assert "revived Cinder for 1Ü" in war.campaign.entries.latest("revision").summary


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ({"faction": "owls"}, "faction"),
        ({"battlefield": "\0"}, "battlefield"),
        ({"kind": "picnic"}, "kind"),
        ({"side.ninjas": "sideways"}, "side.ninjas"),
        ({"sent.spear-1": "0"}, "force.lions"),
        ({"sent.leona": "2"}, "sent.leona"),
        ({"sent.spear-1": "9" * 20}, "sent.spear-1"),
        ({"new.2.name": "Golem"}, "new.2.name"),
        ({"bricks.lions.glory": "2"}, "bricks.lions.sacrifice"),
        ({"fate": "eat", "conceded.dragons": "on"}, "fate"),
        ({"story": "\0"}, "story"),
        ({"units.wyrm.count": "1", "units.wyrm.fate": "destroyed", "units.wyrm.damage": "0"}, "sent.wyrm"),
    ],
)
def test_a_slip_is_named_and_loses_nothing(war, typed, name):
    names, answer = faults(war, DUEL | {"played_on": "2026-03-14"} | typed)
    assert (names, allowing(answer)) == ([name], {})
    drawn = form_in(answer, "record")
    assert (drawn["garrison.axe-1"], drawn["played_on"]) == ("3", "2026-03-14")


def test_it_is_for_a_gm_while_the_campaign_runs(war):
    player = war.client(war.member("ana", factions=["lions"]))
    assert player.post(address(war), DUEL | {"send": "yes"}).status_code == 403
    war.do("end-campaign")
    assert form_in(war.client().get(address(war)), "record") is None
    assert faults(war, DUEL)[0] == ["faction"]


@pytest.mark.django_db(transaction=True)
def test_the_whole_form_is_filled_in_with_no_connection_and_a_refusal_loses_nothing(war, open_page):
    page, revision = open_page(war.gm, address(war)), war.campaign.revision
    page.set_default_timeout(10_000)
    page.context.set_offline(True)
    lions, dragons, ninjas = (page.get_by_role("group", name=f"The force of {each}") for each in NAMES)
    expect(dragons.get_by_label("Axe sent", exact=True)).to_be_hidden()
    page.get_by_label("Battlefield", exact=True).select_option("ash-hold")
    lions.get_by_role("button", name="More: Spear sent").click()
    dragons.get_by_label("Axe in the garrison", exact=True).fill("3")
    dragons.get_by_role("button", name="More: Axe", exact=True).first.click()
    dragons.get_by_label("Conceded").check()
    page.get_by_label("Side of Ninjas").select_option("attacker")
    ninjas.get_by_role("button", name="The whole Army fought").click()
    page.get_by_label("If the Battlefield was taken").select_option("keep")
    page.get_by_label("What happened?").fill("The gate fell.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.get_by_role("button", name="Record the battle").click()
    page.get_by_text("Waiting to be sent.").wait_for()

    page.context.set_offline(False)
    expect(page.locator("#draft")).to_contain_text("Ninjas may bring 1Ü at most", timeout=15_000)
    page.reload()
    expect(page.get_by_label("What happened?")).to_have_value("The gate fell.")
    submit(page.get_by_role("button", name="Check it"))
    page.get_by_label("Waive the cap on allies").check()
    page.context.set_offline(True)
    page.get_by_role("button", name="Record the battle").click()
    page.get_by_text("Waiting to be sent.").wait_for()
    page.context.set_offline(False)
    page.wait_for_url("**/battles/battle-1/**")
    [entry] = war.campaign.entries.filter(revision__gt=revision)
    assert "Dragons lost 1 × Axe." in entry.summary and "Ninjas mustered 6 × Shade" in entry.summary
    assert (war.battlefield("ash-hold").owner.key, Story.objects.get().text) == ("lions", "The gate fell.")


@pytest.mark.django_db(transaction=True)
def test_it_works_with_no_javascript(war, open_page):
    page = open_page(war.gm, address(war), java_script_enabled=False)
    page.get_by_label("Who attacked?").select_option("ninjas")
    page.get_by_label("Battlefield", exact=True).select_option("ash-hold")
    page.get_by_role("group", name="The force of Ninjas").get_by_text("Who fought, and who fell").click()
    page.get_by_label("Shade sent", exact=True).fill("2")
    submit(page.get_by_role("button", name="Check it"))
    submit(page.get_by_role("button", name="Take the first way out of each"))
    submit(page.get_by_role("button", name="Record the battle"))
    assert (war.battle().victor.key, war.state["offensives"]) == ("ninjas", ["lions"])
