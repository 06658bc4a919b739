"""A result form that was opened before the battle ended."""

import pytest

from ledger import work
from tests.support.open_forms import OpenForm, choices
from tests.support.tabletop import address, fates, keys, melee, party

AXES = [{"unit": key, "fate": "destroyed"} for key in keys("axe", 6)]


@pytest.fixture
def war(db):
    return melee()


def opened(war, user=None):
    return OpenForm.having(war.client(user), address(war, "result"), "story")


def finish(war, form, previewed):
    assert form.then(previewed).send().status_code == 302
    work.catch_up(war.campaign.pk)


def with_count(form, count):
    return {"units.axe-1.count": [count, *form.values["units.axe-1.count"][1:]]}


@pytest.mark.parametrize("sent", ["previewed first", "previewed before", "later, unseen"])
def test_it_settles_with_what_was_tracked_and_what_was_typed(war, sent):
    form, typed = opened(war), {"story": "The gate fell.", "treasure.lions": "1"}
    if sent == "previewed before":
        form = form.then(form.send(typed))
    war.do("record-casualties", casualties=AXES)
    war.do("concede", faction="ninjas")
    if sent == "later, unseen":
        assert form.send(typed, send=form.form["data-draft-send"].removeprefix("send=")).status_code == 302
        work.catch_up(war.campaign.pk)
    else:
        finish(war, form, form.send(typed))
    battle = war.battle()
    assert (len(fates(war, "dragons")), battle.victor.key) == (6, "lions")
    assert (battle.report["treasure"], battle.stories.get().text) == ({"lions": 1}, "The gate fell.")


@pytest.mark.parametrize(("side", "fallen"), [("yours", 2), ("theirs", 6)])
def test_two_counts_of_one_row_are_asked_about(war, side, fallen):
    form = opened(war)
    war.do("record-casualties", casualties=AXES)
    asked = form.send(with_count(form, "2"))
    assert choices(asked) == [("Dragons: Axe", "2 Destroyed", "6 Destroyed")]
    finish(war, form, form.choose(asked, side))
    assert len(fates(war, "dragons")) == fallen


def test_a_tracked_concession_can_be_unticked(war):
    ana = war.member("ana", factions=["lions"])
    war.do("concede", faction="lions")
    form = opened(war, ana)
    finish(war, form, form.send({"conceded.lions": [], "conceded.dragons": "on", "conceded.ninjas": "on"}))
    assert (war.battle().report["fought_on"], opened(war, ana)["conceded.lions"]) == (["lions"], "")
    war.do("confirm-result")
    assert (war.battle().victor.key, party(war, "lions").conceded) == ("lions", False)


def test_a_report_that_says_nothing_of_a_concession_leaves_it(war):
    war.do("concede", faction="lions")
    assert war.refused("report-result", conceded=["lions"], fought_on=["lions"]).field == "fought_on"
    assert war.refused("report-result", fought_on=["owls"]).code == "not-in-battle"
    war.do("report-result")
    assert party(war, "lions").conceded


def test_a_choice_that_is_no_longer_offered_is_refused_beside_its_field(war):
    form = opened(war)
    refused = form.send({"glory_to.lions.0": "owls"})
    assert "no longer one of the choices" in form.then(refused).form.select_one(".error").text
