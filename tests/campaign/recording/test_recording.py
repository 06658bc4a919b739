import re

import pytest

from battles.models import Story
from tests.support.copies import copied
from tests.support.drawn_forms import form_in
from tests.support.war import War

pytestmark = pytest.mark.django_db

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
        assert not problem.number or f'id="problem-{problem.number}"' in answer.text
    return [problem.name for problem in answer.context["unsolved"]], answer


def allowing(answer):
    return dict.fromkeys(re.findall(r'name="(allow\.[^"]+)"', answer.text), "on")


def test_a_four_faction_assault_with_a_betrayal_is_one_submission_and_one_undo(war):
    before, revision = war.dump(), war.campaign.revision
    assert send(war, BETRAYAL).url == f"/c/{war.slug}/battles/battle-1/"
    [entry] = war.campaign.entries.filter(revision__gt=revision)
    assert entry.type == "batch"
    assert "Inevitable Betrayal! Ninjas turned on Lions." in entry.summary
    assert "Dragons spent 3 Bennies, leaving 1." in entry.summary
    battle, place = war.battle(), war.battlefield("ash-hold")
    assert (battle.victor.key, battle.claim, place.owner, place.fortification) == ("ninjas", "burn", None, 0)
    assert (war.unit("axe-1").gone, war.unit("axe-3").held_at.key) == ("destroyed", "dojo")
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
            *("sent.wagon", "sent.wagon", "sent.wyrm", "sent.shade-1", "sent.bot-1", "bennies.dragons"),
            *("units.axe-1", "treasure.lions", "resources.lions", "played_on"),
        ]
    )
    drawn = form_in(answer, "record")
    assert all(drawn[name] == value for name, value in typed.items() if isinstance(value, str))


def test_broken_rules_stand_by_rulings_in_the_same_entry_and_lent_figures_go_back(war):
    war.do("ruling", unit="leona", defeated=True, reason="Fell.")
    typed = DUEL | {"sent.wagon": "1", "sent.leona": "1", "garrison.wyrm": "1", "wrecked": "2"}
    names, answer = faults(war, typed)
    assert names == ["sent.leona", "sent.wagon", "sent.wagon", "sent.wyrm", "wrecked"]
    offers, revision = allowing(answer), war.campaign.revision
    assert faults(war, typed | dict(list(offers.items())[1:]))[0] == ["sent.leona"]
    assert send(war, typed | offers | {"reason": "Club night."}).status_code == 302
    [entry] = war.campaign.entries.filter(revision__gt=revision)
    assert entry.summary.count("Why: Club night.") == 7
    lions, place = war.faction("lions"), war.battlefield("ash-hold")
    assert (lions.alert, lions.glory, war.unit("leona").defeated) == (1, 0, False)
    assert (war.battle().fortification, place.fortification, place.disrupted) == (4, 2, 2)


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
    assert names == ["kind", "battlefield", "sent.cinder"]
    assert send(war, typed | allowing(answer)).status_code == 302
    assert (war.battle().round, war.battle().phase, war.unit("cinder").defeated) == (2, "done", False)
    assert "revived Cinder for 1Ü" in war.campaign.entries.latest("revision").summary


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ({"faction": "ninjas"}, "faction"),
        ({"battlefield": "lion-keep"}, "battlefield"),
        ({"battlefield": "\0"}, "battlefield"),
        ({"kind": "picnic"}, "kind"),
        ({"side.ninjas": "sideways"}, "side.ninjas"),
        ({"side.ninjas": "meddler", "sent.shade-1": "5"}, "force.ninjas"),
        ({"kind": "raid"}, "force.lions"),
        ({"sent.spear-1": "9" * 20}, "sent.spear-1"),
        ({"fate": "keep"}, "fate"),
        ({"fate": "eat", "conceded.dragons": "on"}, "fate"),
        ({"story": "\0"}, "story"),
        ({"units.bot-1.count": "1", "units.bot-1.fate": "destroyed"}, "casualties"),
    ],
)
def test_what_no_ruling_allows_is_named_and_loses_nothing(war, typed, name):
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
def test_the_form_is_filled_in_on_a_phone_and_sent_when_the_connection_is_back(war, open_page):
    page = open_page(war.gm, f"/c/{war.slug}/battles/")
    page.get_by_role("link", name="Record a battle").click()
    page.get_by_label("Battlefield", exact=True).select_option("ash-hold")
    page.get_by_role("button", name="Next: the forces").click()
    page.select_option('[name="side.ninjas"]', "attacker")
    for name in ("sent.wagon", "garrison.axe-1", "sent.shade-1"):
        page.fill(f'[name="{name}"]', "1")
    page.get_by_role("button", name="Next: the result").click()
    page.get_by_label("Rule that Lions had Alert 3").check()
    page.get_by_label("Rule that Lions had 3 Glory").check()
    page.get_by_label("Side at the end").select_option("meddler")
    page.check('[name="conceded.dragons"]')
    page.get_by_label("If it was taken").select_option("keep")
    page.get_by_role("button", name="Check it").click()
    page.get_by_role("heading", name="What this will do").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.context.set_offline(True)
    page.get_by_role("button", name="Record the battle").click()
    page.get_by_text("Waiting to be sent.").wait_for()
    page.context.set_offline(False)
    page.wait_for_url("**/battles/battle-1/**")
    assert war.battlefield("ash-hold").owner.key == "lions"
