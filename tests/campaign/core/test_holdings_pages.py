"""The Faction and Battlefield pages, and editing."""

from collections import Counter

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from factions.models import Faction
from factions.selectors import holdings_shown

HOSTILE = '<img src=x onerror="go()">'
PAGES = ["factions/", "factions/lions/", "battlefields/", "battlefields/lion-keep/"]


def read(war, path, user=None):
    response = war.client(user).get(f"/c/{war.slug}/{path}")
    assert response.status_code == 200
    return response.text


def words(html):
    return " ".join(strip_tags(html).split())


def test_a_faction_shows_its_figures_its_army_and_its_prisoners(war):
    war.member("ada", factions=["lions"])
    war.do("ruling", reason="Caught", unit="spear-1", held_at="dojo")
    war.do("ruling", reason="Caught", unit="kai", held_at="lion-keep", defeated=True)
    lions = words(read(war, "factions/lions/"))
    for seen in ("Played by ada", "22Ü", "7 units, worth 8Ü", "5× Spear"):
        assert seen in lions
    assert "Captured by the enemy 1× Spear" in lions
    assert "Kai Defeated Prisoner Hero · Size 1 · 2Ü · of Ninjas" in lions
    assert "1 prisoner" in read(war, "battlefields/")
    assert "Kai" in read(war, "battlefields/lion-keep/")


def test_an_open_battle_shows_with_what_is_at_stake(war):
    war.assault("lions", "ash-hold", ["spear-1"])
    assert "11Ü is at stake" in read(war, "factions/dragons/")
    for path in ("factions/lions/", "battlefields/", "battlefields/ash-hold/"):
        assert "Assault on Ash Hold" in read(war, path)
    assert "Assault on Ash Hold" not in read(war, "factions/ninjas/")


def test_away_exile_and_retirement_are_explained(war):
    war.do("set-away", faction="ninjas")
    assert "This Faction is away" in read(war, "factions/ninjas/")
    war.do("ruling", reason="Lost", battlefield="ash-hold", owner=None)
    assert "in exile" in read(war, "factions/dragons/")
    assert "Unclaimed" in read(war, "battlefields/ash-hold/")
    war.do("retire-faction", faction="ninjas")
    assert "retired for good" in read(war, "factions/ninjas/")


@pytest.mark.parametrize(
    ("role", "plays", "edits", "rules"),
    [("gm", [], 1, 1), ("player", ["lions"], 1, 0), ("player", ["ninjas"], 0, 0), ("spectator", [], 0, 0)],
)
def test_who_may_edit_and_rule(war, role, plays, edits, rules):
    user = war.member("someone", role, plays)
    for path in ("factions/lions/", "battlefields/lion-keep/"):
        html = read(war, path, user)
        assert (">Edit<" in html.replace("</svg>", ">"), "Ruling on" in html) == (edits, rules)
    sent = {"command": "edit", "faction": "lions", "name": "Cubs"}
    response = war.client(user).post(f"/c/{war.slug}/edit/faction/lions/", sent)
    assert (response.status_code, war.faction("lions").name) == ((302, "Cubs") if edits else (403, "Lions"))


def test_a_row_of_loot_or_prisoners_is_one_link_to_where_it_is_edited(war):
    war.do("declare-offensive", faction="lions", kind="quest", place="Cave", prize="Gem", level=1)
    war.do("muster", faction="lions", units=["leona"])
    war.do("close-muster", force=True)
    war.do("report-result", loot={"prize": "lions"})
    war.do("ruling", unit="axe-1", held_at="lion-keep", reason="Caught")
    site, ann = f"/c/{war.slug}/", war.member("ann", factions=["lions"])

    def links(user, path, within):
        page = BeautifulSoup(war.client(user).get(site + path).text, "html.parser")
        return [each["href"].removeprefix(site) for each in page.select(f"{within} a")]

    rows, ransom = ".with-side .holdings", "deals/ransom/axe-1/?faction=lions"
    assert links(war.gm, "factions/lions/", rows) == ["edit/loot/gem/", "edit/unit/axe-1/", ransom]
    assert links(ann, "factions/lions/", rows) == ["edit/loot/gem/", ransom]
    assert links(war.member("sue", "spectator"), "factions/lions/", rows) == []
    assert links(ann, "edit/loot/gem/", ".tools") == ["pictures/loot/gem/"]
    assert len(links(war.gm, "edit/loot/gem/", ".tools")) == 2


def test_an_outsider_finds_nothing(war, django_user_model):
    client = war.client(django_user_model.objects.create(username="stranger"))
    for path in [*PAGES, "factions/lions/develop/", "edit/faction/lions/"]:
        assert client.get(f"/c/{war.slug}/{path}").status_code == 404


def test_some_of_a_row_are_renamed_and_a_refusal_keeps_the_notes(war):
    path = f"/c/{war.slug}/edit/unit/spear-1/"
    keys = war.client().get(path).context["pick"].keys
    sent = {"command": "edit_units", "form": "edit", "units": keys, "name": "Pike", "notes": "Long ones"}
    refused = war.client().post(path, {**sent, "count": 7})
    assert refused.status_code == 400
    assert "from 1 to 6" in refused.text
    assert "Long ones" in refused.text
    war.client().post(path, {**sent, "count": 2})
    assert [war.unit(f"spear-{n}").name for n in (1, 2, 3)] == ["Pike", "Pike", "Spear"]


def test_hostile_words_stay_text(war):
    for kind, key in (("faction", "lions"), ("battlefield", "lion-keep"), ("unit", "spear-1")):
        war.do("edit", **{kind: key}, name=HOSTILE, notes=HOSTILE)
    war.to_development()
    war.do("finish-development", faction="ninjas")
    more = ["factions/lions/develop/", "factions/ninjas/develop/", "factions/lions/develop/spear-1/"]
    for path in [*PAGES, *more, "edit/faction/lions/"]:
        html = read(war, path)
        assert "&lt;img src=x" in html
        assert "<img src=x" not in html


def test_queries_do_not_grow(war):
    def counts():
        client, found = war.client(), []
        for path in [*PAGES, "factions/lions/develop/", "factions/lions/develop/spear-2/"]:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(f"/c/{war.slug}/{path}").status_code == 200
            found.append(len(queries))
        return found

    war.to_development()
    war.do("ruling", reason="Rich", faction="lions", budget=99, glory=9)
    before = counts()
    for n in range(3):
        war.do("recruit", faction="lions", name=f"Kind {n}", count=4, value=0.25)
        war.do("ruling", reason="Caught", unit=f"axe-{n + 1}", held_at="lion-keep")
        war.do("add-battlefield", name=f"Field {n}", owner="lions")
    assert counts() == before
    assert max(before[:4]) <= 12


def test_a_faction_page_counts_like_troops_without_reading_each(war):
    war.do("ruling", reason="Caught", unit="spear-2", held_at="dojo")
    war.do("ruling", reason="Caught", unit="spear-3", held_at="dojo")
    war.do("ruling", reason="Caught", unit="kai", held_at="lion-keep", defeated=True)
    books = war.books
    own, held = holdings_shown(books, books.keyed(Faction, ["lions"])["lions"])
    assert Counter(unit.key for unit in own) == {"leona": 1, "spear-1": 4, "spear-2": 1, "spear-3": 1}
    assert [unit.key for unit in held] == ["kai"]


def test_the_cached_parts_of_a_faction_page_follow_the_game_and_the_reader(war):
    ada, bo = war.member("ada", factions=["lions"]), war.member("bo", factions=["dragons"])
    for user, plans, rules in [(ada, True, False), (bo, False, False), (None, True, True)]:
        text = read(war, "factions/lions/", user)
        assert ("Plan ahead" in text, "Ruling on Lions" in text) == (plans, rules)
    war.do("ruling", reason="Luck", faction="lions", budget=77)
    assert "77Ü Budget" in words(read(war, "factions/lions/", ada))


def test_a_faction_lists_the_battles_that_it_fought_or_asked_to_join(war):
    def recent(faction):
        page = BeautifulSoup(read(war, f"factions/{faction}/"), "html.parser")
        return [" ".join(each.text.split()) for each in page.select("aside .log li")]

    began, raid = war.campaign.revision, {"kind": "raid", "battlefield": "ash-hold"}
    war.do("declare-offensive", faction="lions", **raid)
    war.do("undo", to=began)
    war.do("declare-offensive", faction="lions", **raid)
    war.do("call-off", faction="lions")
    assert recent("lions") == []

    war.assault("lions", "ash-hold", ["leona"])
    war.do("report-result", faction="lions", conceded=["dragons"])
    war.do("confirm-result")
    war.do("claim-battlefield", faction="lions", choice="keep")
    war.do("close-development")
    won = "Assault on Ash Hold Round 1 · led by Lions · won by Lions"
    under_way = "Raid on Ash Hold Round 2 · led by Dragons · under way"
    war.do("declare-offensive", faction="dragons", **raid)
    assert (recent("lions"), recent("ninjas")) == ([under_way, won], [])
    war.do("choose-side", by=war.member("nia", factions=["ninjas"]), faction="ninjas", side="attacker")
    assert recent("ninjas") == [under_way]
