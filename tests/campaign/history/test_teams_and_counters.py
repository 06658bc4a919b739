"""Teams, counters, victories and the goal, wherever the standings are shown."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from campaign.exports import chronicle, workbook
from campaign.models import Notice
from campaign.plans.standing_orders import give_orders
from campaign.seasons.founding import new_season
from tests.campaign.history.test_standings import read, table, texts
from tests.campaign.imports.test_import import check_round_trip
from tests.support.war import War

SITE = "/c/border-war/"


def season_of(war, start):
    season = War.__new__(War)
    season.gm, season.slug = war.gm, new_season(war.books_for(war.gm), start, start).slug
    return season


@pytest.mark.slow
def test_a_team_wins_by_its_counters_and_every_page_says_so(war):
    war.member("dan", factions=["dragons"])
    assert len(texts(read(war, f"{SITE}standings/"), ".chart-standings thead th")) == 8
    assert not read(war, f"{SITE}factions/lions/").select(".stats")
    war.do("set-counter", name="=Glory", per_round=1, per_victory=3)
    war.do("set-teams", teams=[{"name": "North", "factions": ["lions", "ninjas"]}])
    war.do("set-ranking", ranking="counter:glory")
    war.do("set-goal", at_least=6, last_round=5)
    war.assault("lions", "ash-hold", ["leona"])
    war.do("report-result", conceded=["lions"])
    war.do("close-development")
    assert texts(read(war, SITE), ".rung-name") == ["Dragons", "Lions North: 2", "Ninjas North: 2"]
    goal = "The campaign ends when somebody finishes a round with 6 =Glory, or else after round 5."
    assert all(goal in read(war, SITE + page).text for page in ("", "standings/", "gazette/1/"))

    war.do("grant", faction="ninjas", reason="A bribe", counters={"glory": 2}, units=[{"name": "Imp"}])
    war.to_development()
    assert "End the last round" in read(war, f"{SITE}desk/").text
    won = "North (Ninjas and Lions) won, with 6 =Glory."
    assert war.do("close-development").summary.endswith(f"was reached. The campaign ended in round 2. {won}")
    assert Notice.objects.filter(user__username="dan").latest("pk").text == f"The campaign has ended. {won}"
    assert all(
        won in read(war, SITE + page).text for page in ("", "standings/", "gazette/2/", "print/yearbook/")
    )
    page = read(war, f"{SITE}standings/")
    assert texts(page, ".chart-standings tbody th") == ["1 North Team", "Ninjas", "Lions", "2 Dragons"]
    assert texts(page, ".ranked-by") == ["6", "4", "2", "5"]
    assert table(page, "teams") == [
        ["Round", "North", "Dragons"],
        ["0", "–", "0"],
        ["1", "2", "4"],
        ["2", "6", "5"],
    ]
    assert table(page, "counter-glory")[-1] == ["2", "4", "2", "5"]
    *_, final, _ = chronicle.of_campaign(war.books)
    assert [(row.name, row.cells[0]) for row in final.rows] == [
        *[("North (team)", "6"), ("Ninjas (North)", "4"), ("Lions (North)", "2"), ("Dragons", "5")]
    ]
    sheets = load_workbook(BytesIO(b"".join(workbook.stream(war.books))))
    assert [row[-2:] for row in sheets["Factions"].values] == [
        *[("Team", "Counter: =Glory"), ("North", 2), (None, 5), ("North", 4)]
    ]
    assert "North" in read(war, f"{SITE}map/").select_one("#map-realms").text
    assert "=Glory" in texts(read(war, f"{SITE}print/factions/"), "tbody th")

    link = read(war, f"{SITE}factions/dragons/").select_one(".stats a")["href"]
    assert texts(read(war, link), ".statement td b") == ["5", "4", "3"]
    check_round_trip(war)

    present, founding = season_of(war, "present"), season_of(war, "founding")
    assert [(each["team"], each["counters"], each["victories"]) for each in present.state["factions"]] == [
        *[("North", {"glory": 2}, 0), (None, {"glory": 5}, 0), ("North", {"glory": 4}, 0)]
    ]
    assert (present.state["goal"], present.unit("imp").granted) == ({"at_least": None, "last_round": 5}, True)
    assert (founding.state["goal"], founding.faction("ninjas").counters) == (war.state["goal"], {})
    present.do("start-campaign")
    check_round_trip(present)


def test_team_mates_are_not_offered_as_enemies_and_standing_orders_respect_them(war):
    war.do("set-teams", teams=[{"name": "North", "factions": ["lions", "ninjas"]}])
    page = read(war, f"{SITE}offensive/lions/")
    assert texts(page, "select[name=defender] option") == ["Locals", "Dragons"]
    [key] = war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold").created
    assert [each["value"] for each in read(war, f"{SITE}battles/{key}/").select("[name=side]")] == [
        "attacker",
        "out",
    ]
    war.do("muster", faction="lions", units=["leona"])
    for ordered, taken in (("meddler", "out"), ("attacker", "attacker")):
        give_orders(war.books_for(war.gm), war.faction("ninjas"), {"side": ordered, "units": ["shade-1"]})
        war.do("close-muster", force=True)
        assert war.state["battles"][0]["sides"]["ninjas"] == taken
        war.do("undo")
