import random
from decimal import Decimal
from itertools import combinations
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup
from django.db import connection

from campaign.core.standings import faction_figures
from factions.models import Battlefield, Faction
from ledger.filters import matching
from ledger.views import pagination
from tests.support.random_play import RandomPlayer

SITE, API = "/c/border-war/", "/api/v1/campaigns/border-war/"


def pages(client, url):
    while url:
        answer = client.get(url)
        assert answer.status_code == 200, url
        yield answer
        url = answer.context["older"] and urljoin(url, answer.context["older"])


def soup(answer):
    return BeautifulSoup(answer.text, "html.parser")


def told(client, path):
    items = [item for answer in pages(client, SITE + path) for item in soup(answer).select(".log li")]
    return [" ".join(item.p.text.split()) for item in items][::-1]


def owners(client, key):
    found = pages(client, f"{SITE}battlefields/{key}/owners/")
    reigns = [reign for answer in found for reign in answer.context["reigns"]]
    return [(each["owner"] and each["owner"].key, each["entry"].round) for each in reigns][::-1]


def stated(client, key, figure):
    """The sum of the changes as printed, having checked each running balance."""
    found = pages(client, f"{SITE}factions/{key}/statement/{figure}/")
    cells = [row.select(".num") for answer in found for row in soup(answer).select("tbody tr")]
    total = 0
    for pair in [each for each in cells if len(each) == 2][::-1]:
        change, balance = (
            Decimal(cell.text.replace("\N{MINUS SIGN}", "-").replace("no change", "0").strip("Ü"))
            for cell in pair
        )
        total += change
        assert balance == total
    return total


def conquer(war):
    war.assault("lions", "ash-hold", ["leona", "spear-1"])
    war.do("begin-combat")
    war.do("record-casualties", casualties=[{"unit": "leona", "fate": "withdrawn"}])
    war.do("record-casualties", casualties=[{"unit": "leona", "fate": "active"}])
    taken = [{"unit": "cinder", "fate": "captured", "by": "lions"}]
    war.do("report-result", casualties=taken, conceded=["dragons"])
    war.do("claim-battlefield", faction="lions", choice="keep")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_statements_add_up_through_undo_rewinds_and_batches(new_war, seed, monkeypatch):
    monkeypatch.setattr(pagination, "PAGE", 9)
    war, dice, client = new_war, random.Random(seed), new_war.client()
    random_player = RandomPlayer(war, seed)
    random_player.play(30)
    for _ in range(5):
        random_player.play(10)
        revision = war.campaign.revision
        war.do("undo", **dice.choice([{}, {"to": dice.randrange(revision // 2, revision)}]))
    for faction in war.books.find(Faction):
        for figure in Faction.STATEMENT_COLUMNS:
            assert stated(client, faction.key, figure) == getattr(faction, figure)
    for place in war.books.find(Battlefield):
        assert [(None, 0), *owners(client, place.key)][-1][0] == (place.owner and place.owner.key)
    stored = client.get(f"{API}standings/").json()["results"]
    played = range(war.campaign.first_round, war.campaign.round)
    assert [each["round"] for each in stored] == [*reversed(played), 0]


def test_a_statement_survives_a_key_that_is_used_again(new_war):
    war, client = new_war, new_war.client()
    war.found("Lions", "Keep", budget=30)
    war.do("batch", commands=[{"type": "recruit", "faction": "lions", "name": "Spear"}] * 2)
    war.do("undo", to=0)
    war.found("Lions", "Keep", budget=7)
    assert stated(client, "lions", "budget") == 7
    for revision, budget in ((2, 28), (4, 7)):
        war.do("undo", to=revision)
        assert stated(client, "lions", "budget") == budget
        assert owners(client, "keep") == [("lions", 0)]


def test_each_figure_links_to_its_statement_and_each_line_to_its_rule(war):
    conquer(war)
    client = war.client()
    for path in ("factions/", "factions/lions/", "factions/lions/develop/"):
        for figure in Faction.STATEMENT_COLUMNS:
            assert f"{SITE}factions/lions/statement/{figure}/" in client.get(SITE + path).text
    moves = client.get(f"{SITE}factions/lions/statement/budget/").context["moves"]
    assert [move.rules for move in moves][::-1] == [["S1"], ["V2"], ["H1"], ["P7", "P8"], ["V1"]]
    assert client.get(f"{SITE}factions/lions/statement/name/").status_code == 404


def test_a_saga_and_a_battlefields_past(war, monkeypatch):
    monkeypatch.setattr(pagination, "PAGE", 2)
    conquer(war)
    client = war.client()
    war.do("give", faction="lions", to="dragons", unit="leona")
    war.do("ruling", reason="Oops", battlefield="ash-hold", owner="ninjas")
    war.do("undo")
    war.do("undo")
    war.do("give", faction="lions", to="ninjas", unit="leona")
    war.do("release-prisoner", faction="lions", unit="cinder")
    assert told(client, "heroes/leona/") == [
        "Introduced as a Hero of Lions.",
        "Fought for Lions in the Assault on Ash Hold, and was still standing at the end.",
        "Given to Ninjas.",
    ]
    _, battle, *_, freed = told(client, "heroes/cinder/")
    assert "and was captured by Lions." in battle
    assert "Taken as a prisoner to" in battle
    assert freed == "No longer a prisoner."
    assert [each for each in owners(client, "ash-hold") if each[0]] == [("dragons", 0), ("lions", 1)]
    assert told(client, "battlefields/ash-hold/battles/") == ["Assault on Ash Hold"]
    for path in ("factions/ninjas/", "battles/battle-1/"):
        assert f"{SITE}heroes/leona/" in client.get(SITE + path).text
    assert client.get(f"{SITE}heroes/spear-1/").status_code == 404


ASKED = {"round": "1", "faction": "dragons", "battlefield": "ash-hold", "hero": "leona", "kind": "muster"}
MIXES = [dict(mix) for size in range(1, 6) for mix in combinations(ASKED.items(), size)]


@pytest.mark.slow
def test_filters_combine_alike_on_the_page_and_in_the_api(war, monkeypatch):
    monkeypatch.setattr(pagination, "PAGE", 3)
    conquer(war)
    client = war.client()

    def found(**asked):
        return [each["revision"] for each in client.get(f"{API}history/", asked).json()["results"]]

    alone = {name: set(found(**{name: value})) for name, value in ASKED.items()}
    assert (found(round=0, faction="dragons"), found(round=0, hero="leona")) == ([6, 5, 4], [3])
    assert found(round=0, battlefield="ash-hold") == [4]
    for mix in MIXES:
        assert found(**mix) == sorted(set.intersection(*(alone[name] for name in mix)), reverse=True)
    shown = pages(client, f"{SITE}history/?faction=dragons&round=1&hero=")
    revisions = [line.entry.revision for answer in shown for line in answer.context["lines"]]
    assert revisions == found(faction="dragons", round=1)
    assert len(revisions) > 3
    paths = client.get("/api/v1/schema/?format=json").json()["paths"]
    assert set(ASKED) <= {
        each["name"] for each in paths[API.replace("border-war", "{slug}") + "history/"]["get"]["parameters"]
    }


def test_no_mix_of_filters_scans_a_table_or_sorts(war):
    if connection.vendor != "sqlite":
        pytest.skip("These are SQLite's plans.")
    for mix in [{}, *MIXES]:
        plan = matching(war.campaign, mix).filter(position__lte=9).order_by("-position")[:51].explain()
        assert "SCAN" not in plan, mix
        assert "TEMP B-TREE" not in plan, mix


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("round", "two", "whole number"),
        ("round", "9", "no round 9"),
        ("faction", "<img src=x>", "no Faction"),
        ("battlefield", "a\0", "NUL"),
        ("hero", "spear-1", "no Hero"),
        ("kind", "dance", "no kind of entry"),
    ],
)
def test_a_bad_filter_is_refused_with_its_cause(war, name, value, cause):
    for url in (f"{SITE}history/", f"{API}history/"):
        answer = war.client().get(url, {name: value})
        assert (answer.status_code, cause in answer.text) == (400, True)
    assert "<img src=x>" not in war.client().get(f"{SITE}history/", {name: value}).text


def test_standings_follow_batches_and_undo(war):
    client, page = war.client(), f"{SITE}history/standings/1/"

    def stored():
        return {each["round"]: each["factions"] for each in client.get(f"{API}standings/").json()["results"]}

    assert stored() == {0: faction_figures(war.books)}
    war.to_development()
    buy = {"type": "recruit", "faction": "lions", "name": "Bow", "count": 2}
    war.do("batch", commands=[buy, {"type": "close-development"}])
    assert stored()[1] == faction_figures(war.books)
    assert stored()[1][0]["army"] == stored()[0][0]["army"] + 2
    assert page in client.get(f"{SITE}history/").text
    assert "After round 1" in client.get(page).text
    war.do("undo")
    assert (list(stored()), client.get(page).status_code) == ([0], 404)
    assert page not in client.get(f"{SITE}history/").text
    war.do("end-campaign")
    assert stored()[1][0]["army"] == stored()[0][0]["army"]
    assert client.get(page).status_code == 200
