"""A result is begun on one phone while the battle is fought to its end on another."""

import pytest
from playwright.sync_api import expect

from ledger import work
from tablegames.models import Skirmish
from tests.support import driving_tracker
from tests.support.tabletop import address, fates, keys, party
from tests.support.war import War

STORY = "The gate held."
SPEARS = "input[name='units.spear-1.count']"


@pytest.fixture
def war(transactional_db):
    """Eight Spears and an ally attack two Axes."""
    war = War()
    war.found("Lions", "Lion Keep", "Spear", 8)
    war.found("Dragons", "Ash Hold", "Axe", 2)
    war.found("Ninjas", "Dojo", "Shade", 2)
    war.do("start-campaign")
    return war


@pytest.fixture
def phones(war, open_page):
    def phones(ally=False):
        """Ann has typed a line of story, and Dan has the battle's page."""
        war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
        war.do("muster", faction="lions", units=keys("spear", 8))
        if ally:
            war.do("choose-side", faction="ninjas", side="attacker")
            war.do("approve-ally", faction="lions", ally="ninjas")
            war.do("muster", faction="ninjas", units=["shade-1"])
        war.do("close-muster", force=True)
        ann = open_page(war.member("ann", factions=["lions"]), address(war, "result"))
        dan = open_page(war.member("dan", factions=["dragons"]), address(war, "battle"))
        for page in (ann, dan):
            page.set_default_timeout(15_000)
        ann.get_by_label("What happened?").fill(STORY)
        return ann, dan

    return phones


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def track(war, dan):
    war.do("begin-combat")
    dan.goto(address(war, "combat"))
    dan.locator("#tools > summary").click()
    dan.get_by_label("The whole row at once").check()
    dan.keyboard.press("Escape")
    dan.locator("#figure-spear-1").click()
    dan.wait_for_function("() => !Outbox.taps().length")
    war.do("betray", faction="ninjas")


def reopen(war, ann):
    ann.goto(address(war, "result"))
    expect(ann.locator("#draft")).to_contain_text("Your draft is back")
    expect(ann.get_by_label("What happened?")).to_have_value(STORY)


def report(ann):
    press(ann, "Preview")
    press(ann, "Send the result")


def settled(war, ann):
    ann.wait_for_url("**/spoils/")
    assert not ann.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('draft:'))")
    war.do("confirm-result")
    work.catch_up(war.campaign.pk)
    assert war.battle().stories.get().text == STORY
    return war.battle()


@pytest.mark.parametrize("form", ["reopened", "left open", "sent later"])
def test_a_draft_follows_the_tracker(war, phones, form):
    ann, dan = phones(ally=True)
    if form == "reopened":
        ann.goto("/rules/")
    elif form == "sent later":
        ann.context.set_offline(True)
        press(ann, "Preview")
        press(ann, "Send it when the connection is back")
    track(war, dan)
    if form == "reopened":
        reopen(war, ann)
        assert "8" in [box.input_value() for box in ann.locator(SPEARS).all()]
        expect(ann.get_by_label("Side at the end")).to_have_value("meddler")
    if form == "sent later":
        ann.context.set_offline(False)
    else:
        report(ann)
    settled(war, ann)
    assert [war.unit(key).gone for key in keys("spear", 8)] == ["destroyed"] * 8
    assert party(war, "ninjas").side == "meddler"


def test_a_draft_that_disagrees_with_the_tracker_asks(war, phones):
    ann, dan = phones(ally=True)
    ann.locator(SPEARS).first.fill("2")
    ann.goto("/rules/")
    track(war, dan)
    ann.goto(address(war, "result"))
    press(ann, "Compare the two")
    expect(ann.locator("main")).to_contain_text("2 Destroyed")
    ann.get_by_label("8 Destroyed by Dragons").check()
    press(ann, "Carry on with these")
    press(ann, "Send the result")
    settled(war, ann)
    assert len(fates(war, "lions")) == 8


def test_a_draft_follows_a_skirmish_that_is_conceded(war, phones):
    ann, dan = phones()
    ann.goto("/rules/")
    dan.get_by_role("link", name="Modern").click()
    press(dan, "Start the skirmish")
    dan.wait_for_url("**/skirmishes/*/")
    [side] = [key for key, team in Skirmish.objects.get().lineup["teams"].items() if "dragons" in team]
    driving_tracker.move(dan, side, "concede")
    reopen(war, ann)
    expect(ann.locator("[name='conceded.dragons']")).to_be_checked()
    report(ann)
    assert settled(war, ann).victor.key == "lions"


def test_a_draft_follows_a_duel_that_is_conceded(war, phones):
    ann, dan = phones()
    dan.get_by_role("link", name="Propose a duel").click()
    dan.get_by_label("Dragon Knights").check()
    press(dan, "Propose the duel")
    expect(dan.locator("main")).to_contain_text("Waiting for Lions")
    ann.goto(address(war, "battle-duel"))
    ann.get_by_label("Lion Knights").check()
    press(ann, "Agree, and deal")
    ann.locator("#concede summary").click()
    press(ann, "Yes, concede")
    expect(ann.locator("main")).to_contain_text("Conceded")
    reopen(war, ann)
    expect(ann.locator("[name='conceded.lions']")).to_be_checked()
    report(ann)
    assert settled(war, ann).victor.key == "dragons"
