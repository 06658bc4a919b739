"""The ranking, the winner and the charts."""

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.core.ranking import ranked, verdict
from campaign.exports import chronicle
from campaign.history import trends
from campaign.seasons.founding import new_season
from ledger.models import Campaign, Ranking
from tests.campaign.imports.test_import import export, imported
from tests.support.chromium import submit
from tests.support.war import War

SITE = "/c/border-war/"
PAGE = f"{SITE}standings/"


def row(name, status="present", **figures):
    return {"name": name, "status": status, **dict.fromkeys(Ranking.values, 1), **figures}


def read(war, path, status=200):
    answer = war.client().get(path)
    assert answer.status_code == status
    return BeautifulSoup(answer.content, "html.parser")


def texts(page, selector):
    return [each.get_text(" ", strip=True) for each in page.select(selector)]


def table(page, figure):
    return [texts(each, "th, td") for each in page.select(f"#chart-{figure} tr")]


@pytest.mark.parametrize("by", Ranking.values)
def test_any_figure_can_rank(by):
    assert [each.figures["name"] for each in ranked([row("A"), row("B", **{by: 2})], by)] == ["B", "A"]
    assert verdict([row("A"), row("B", **{by: 2})], Campaign(ranking=by)).startswith("B won, with ")


def test_ties_are_broken_or_shared_and_the_retired_cannot_win():
    rows = [row("Gone", "retired", glory=9), row("A"), row("B", "away"), row("C", army=0.75)]
    assert [each.label for each in ranked(rows, "glory")] == ["=1", "=1", "3", ""]
    assert verdict(rows, Campaign(ranking="glory")) == "A and B shared the victory, each with 1 Glory."
    assert verdict(rows[2:], Campaign(ranking="glory")) == "B won, with 1 Glory, ahead of C on Army value."
    assert verdict(rows[:1], Campaign(ranking="glory")) == "No Faction is left to win."


def test_the_ranking_orders_every_page_and_names_the_winner(war):
    war.do("ruling", faction="ninjas", glory=5, reason="A gift")
    war.next_round()
    assert texts(read(war, SITE), ".rung-name b")[0] == "Lions"
    assert war.client().post(PAGE, {"command": "set-ranking", "ranking": "glory"}).status_code == 302
    assert texts(read(war, SITE), ".rung-name b")[0] == "Ninjas"
    for path in (PAGE, f"{SITE}history/standings/1/"):
        assert texts(read(war, path), ".chart-standings tbody a") == ["Ninjas", "Lions", "Dragons"]
    war.do("end-campaign")
    won = "Ninjas won, with 5 Glory."
    assert texts(read(war, SITE), ".move .lead") == texts(read(war, PAGE), ".notice-success b") == [won]
    *_, final, last = chronicle.of_campaign(war.books)
    assert won in last.text
    assert (final.rows[0].cells[0], final.rows[1].cells[0]) == ("5", "0")
    assert war.refused("set-ranking", ranking="army").code == "wrong-phase"


def test_only_a_gm_ranks_and_the_choice_lasts_until_undone(war):
    player = war.member("leo", factions=["lions"])
    assert war.refused("set-ranking", by=player, ranking="army").code == "forbidden"
    assert war.refused("set-ranking", ranking="luck").code == "invalid"
    assert b"set-ranking" not in war.client(player).get(PAGE).content
    war.do("set-ranking", ranking="army")
    assert imported(export(war)).state["ranking"] == "army"
    season = new_season(war.books_for(war.gm), "Again", "present")
    season.refresh_from_db()
    assert season.ranking == "army"
    war.do("undo")
    assert war.state["ranking"] == "ground"


def test_each_chart_has_its_table_and_a_latecomer_starts_late(war):
    war.to_development()
    war.do("recruit", faction="lions", name="Bow")
    war.do("close-development")
    war.to_development()
    war.found("Pirates", "Cove", "Cutlass", count=2)
    page = read(war, f"{PAGE}?faction=lions&faction=pirates")
    assert table(page, "army") == [
        ["Round", "Lions", "Pirates"],
        ["0", "8Ü", "\N{EN DASH}"],
        ["1", "9Ü", "\N{EN DASH}"],
        ["2", "9Ü", "2Ü"],
    ]
    assert all(page.select(f"#chart-{each} svg.chart") and table(page, each) for each in Ranking.values[:-1])
    assert not page.select("#chart-victories, #chart-teams")


def test_a_long_campaign_is_sampled_and_costs_no_more_queries(war, monkeypatch):
    assert (len(spaced := trends.spaced(0, 1000)), spaced[0], spaced[-1]) == (41, 0, 1000)
    monkeypatch.setattr(trends, "MOST_ROUNDS", 3)
    client, counts = war.client(), []
    for _ in range(4):
        with CaptureQueriesContext(connection) as queries:
            client.get(PAGE)
        counts.append(len(queries))
        war.next_round()
    assert counts[-1] <= counts[0] <= 12
    assert [each[0] for each in table(read(war, PAGE), "glory")[1:]] == ["0", "2", "5"]
    assert [each[0] for each in table(read(war, f"{PAGE}?first=3&last=4"), "glory")[1:]] == ["3", "4"]


def test_a_bad_choice_names_its_cause(war):
    for query, cause in {
        "first=1.5": "from 0 to 1",
        f"last={10**30}": "from 0 to 1",
        "first=1&last=0": "earlier one first",
        "faction=elves": "no such Faction",
    }.items():
        assert cause in read(war, f"{PAGE}?{query}", 400).get_text()


def test_an_empty_campaign_has_a_page(new_war):
    assert "No Faction has been founded" in read(new_war, PAGE).get_text()


@pytest.mark.parametrize(
    ("side", "foes"),
    [
        ("meddler", ["Lions Dragons", "Lions Ninjas", "Dragons Ninjas"]),
        ("defender", ["Lions Dragons", "Lions Ninjas"]),
    ],
)
def test_who_has_fought_whom(war, side, foes):
    war.do("ruling", faction="ninjas", glory=5, sacrifice=5, reason="A gift")
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("muster", faction="lions", units=["spear-1"])
    war.do("choose-side", faction="ninjas", side=side)
    if side == "defender":
        war.do("approve-ally", faction="dragons", ally="ninjas")
        war.do("muster", faction="dragons", garrison=["axe-1"])
    war.do("muster", faction="ninjas", units=["shade-1"])
    war.do("close-muster", force=True)
    assert trends.rivalries(war.books, 0, 1) == []
    war.do("report-result", conceded=["lions", "ninjas"])
    pairs = trends.rivalries(war.books, 0, 1)
    assert [f"{each.one} {each.other}" for each in pairs] == foes
    assert texts(read(war, PAGE), "#fought tbody tr")[:2] == [
        "Lions and Dragons 1 0 to 1",
        "Lions and Ninjas 1 0 to 0 (1 to neither)",
    ]
    assert trends.rivalries(war.books, 0, 0) == []
    war.do("undo")
    assert trends.rivalries(war.books, 0, 1) == []


def test_thirty_two_factions_fit_a_phone(transactional_db, open_page):
    war = War()
    keys = [war.found(f"The Most Honourable Company {each}", f"Fort {each}") for each in range(32)]
    war.do("start-campaign")
    page = open_page(war.gm, PAGE)
    assert page.locator("#chart-army .chart-key li").count() == 8
    page.get_by_text("Choose Factions and rounds").click()
    page.check(f"[value={keys[-1]}]")
    submit(page.get_by_role("button", name="Draw the charts"))
    assert "holds 8 Factions, and you ticked 9" in page.inner_text("#charts")
    page.uncheck(f"[value={keys[0]}]")
    submit(page.get_by_role("button", name="Draw the charts"))
    page.locator("#chart-army summary").click()
    assert "Company 31" in page.inner_text("#chart-army thead")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
