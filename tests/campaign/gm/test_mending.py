import pytest

from campaign.core.standings import holdings
from ledger import undo_preview
from tests.support.drawn_forms import form_in, send
from tests.support.random_play import RandomPlayer
from tests.support.war import War, border_war

HOME = "/c/border-war/"
API = "/api/v1/campaigns/border-war/"


def post(client, route, body, **headers):
    return client.post(API + route, body, content_type="application/json", headers=headers)


def foreseen(war, to=None):
    return {topic.title: topic.lines for topic in undo_preview.preview_undo(war.books_for(war.gm), to)}


def take_ash_hold(war):
    battle = war.assault("lions", "ash-hold", ["spear-1", "spear-2"])
    fallen = [{"unit": f"axe-{number}", "fate": "destroyed"} for number in (1, 2, 3)]
    war.do("report-result", battle=battle, casualties=fallen, conceded=["dragons"])
    war.do("claim-battlefield", battle=battle, faction="lions", choice="keep")


def season_at(slug):
    season = War.__new__(War)
    season.slug, season.gm = slug, None
    return season


def held(war):
    told = holdings(war.books)
    for faction in told["factions"]:
        del faction["capacity_left"], faction["victories"]  # a season has neither yet
    return told


def test_a_rewind_is_foretold_figure_by_figure_and_one_link_reverses_it(war):
    take_ash_hold(war)
    client, before, latest = war.client(), war.dump(), war.campaign.revision
    told = foreseen(war, 10)
    assert told["The campaign"] == [
        ("Round and phase", "from round 1’s development phase to round 1’s offensive phase")
    ]
    assert told["Battlefields"] == [("Ash Hold", "handed from Lions to Dragons")]
    assert told["Armies"] == [("Dragons", "3 units (3 × Axe): coming back")]
    assert told["Battles"] == [("Assault on Ash Hold, round 1", "never happens")]
    assert "Alert from 2 to 1; HQ at Ash Hold" in dict(told["Factions"])["Dragons"]
    assert f"Budget from {war.faction('lions').budget:.0f}Ü to 22Ü" in dict(told["Factions"])["Lions"]
    for revision in range(1, latest):
        assert "What will change" in client.get(f"{HOME}history/rewind/{revision}/").text
    assert war.dump() == before
    send(client, f"{HOME}history/rewind/10/", "rewind")
    back = f"{HOME}history/rewind/{latest}/"
    for page in ("history/", "history/undo/", "desk/"):
        assert "Bring back what was undone" in (html := client.get(HOME + page).text)
        assert back in html
    assert foreseen(war, latest)["Armies"] == [("Dragons", "3 units (3 × Axe): vanishing")]
    send(client, back, "rewind")
    assert war.dump() == before


def test_an_undo_is_foretold_and_a_long_list_is_cut(war, monkeypatch):
    war.do("ruling", faction="lions", glory=4, reason="Paint")
    assert "<b>Lions:</b> Glory from 4 to 0" in war.client().get(f"{HOME}history/undo/").text
    monkeypatch.setattr(undo_preview, "MOST_LINES", 1)
    assert "And 2 more." in war.client().get(f"{HOME}history/rewind/1/").text


def test_a_ruling_reads_as_a_sentence(war):
    def said(**figures):
        return war.do("ruling", reason="So.", **figures).summary.removesuffix(" Why: So.")

    assert (
        said(unit="cinder", held_at="lion-keep", defeated=True)
        == "Ruling on Cinder: defeated; held prisoner at Lion Keep."
    )
    assert said(unit="cinder", held_at=None) == "Ruling on Cinder: set free from Lion Keep."
    assert said(faction="lions", budget=5) == "Ruling on Lions: Budget from 22Ü to 5Ü."


def test_the_desk_reopens_a_muster_and_renames_the_campaign(war):
    client = war.client()
    assert not form_in(client.get(f"{HOME}desk/"), "reopen-muster")
    war.assault("lions", "ash-hold", ["spear-1"])
    send(client, f"{HOME}desk/", "reopen-muster")
    assert war.battle().phase == "muster"
    assert send(client, f"{HOME}desk/names/", "rename", {"name": " "}).status_code == 400
    send(client, f"{HOME}desk/names/", "rename", {"name": "<b>Ü War"})
    assert war.campaign.name == "<b>Ü War"
    assert post(client, "name/", {"name": "Peace"}).json()["name"] == "Peace"


def test_an_archived_campaign_is_read_but_not_played_and_comes_back(war):
    ann, client = war.member("ann", factions=["lions"]), war.client()
    before, revision, player = war.dump(), war.campaign.revision, war.client(ann)
    assert "Your move" in player.get("/").text
    send(client, f"{HOME}desk/archive/", "archive")
    assert war.refused("pass-offensive", by=ann, faction="lions").code == "wrong-phase"
    assert war.refused("undo").code == "wrong-phase"
    assert post(client, "name/", {"name": "Peace"}).status_code == 409
    assert player.get("/api/v1/campaigns/").json()["results"][0]["archived"] is True
    assert "Archived</h2>" in (home := player.get("/").text)
    assert "Your move" not in home
    for page in ("", "desk/", "factions/lions/", "history/", "history/undo/", "history/rewind/3/"):
        html = client.get(HOME + page).text
        assert "This campaign is archived" in html
        assert 'name="command"' not in html
    assert post(client, "archive/", {"archived": False}).json()["archived"] is False
    assert (war.dump(), war.campaign.revision) == (before, revision)


def test_archiving_first_does_the_work_that_is_owed(war):
    war.give("pass-offensive", faction="lions")
    state = post(war.client(), "archive/", {"archived": True}).json()
    assert (state["archived"], state["pending"], state["phase"]) == (True, False, "development")


@pytest.mark.parametrize("route", ["name/", "archive/", "seasons/"])
def test_these_are_a_gms_alone(war, route):
    assert post(war.client(war.member("ann")), route, {}).status_code == 403
    assert post(war.client(), route, {}).status_code == 400


def test_a_season_from_the_present_holds_everything_and_plays_on(war):
    take_ash_hold(war)
    war.found("Pirates", "Cove", "Hand")
    war.do("ruling", unit="cinder", held_at="lion-keep", defeated=True, reason="Caught")
    war.do("ruling", unit="spear-1", size=3, value=4.25, damage=2, reason="Grown")
    war.do("set-away", faction="ninjas", away=True)
    war.do("retire-faction", faction="pirates")
    ann, before = war.member("ann", factions=["lions"]), war.dump()
    body = {"name": "Again", "start": "present"}
    answers = [post(war.client(), "seasons/", body, **{"Idempotency-Key": "k"}) for _ in range(2)]
    assert [(each.status_code, each.json()["slug"]) for each in answers] == [(201, "again")] * 2
    season = season_at("again")
    assert (held(season), war.dump(), war.campaign.archived) == (held(war), before, False)
    assert season.faction("dragons").headquarters is None
    assert season.refused("undo", by=war.gm).code == "too-far-back"
    assert "got 4.25Ü back" in season.do("dismiss-unit", by=ann, faction="lions", unit="spear-1").summary
    season.do("start-campaign", by=war.gm)
    assert season.state["offensives"] == ["lions"]


def test_a_season_from_the_founding_leaves_out_all_that_came_later(new_war):
    unstarted = post(new_war.client(), "seasons/", {"name": "Again", "start": "founding"})
    assert unstarted.json()["code"] == "wrong-phase"
    war = border_war(name="Feud", base_income=2.5)
    founding, client, url = held(war), war.client(), "/c/feud/desk/season/"
    take_ash_hold(war)
    war.found("Pirates", "Cove")
    war.member("bob", factions=["pirates", "lions"])
    war.do("close-development")
    war.do("declare-offensive", faction="dragons", kind="assault", battlefield="dojo")
    assert (
        "Finish or call off" in send(client, url, "season", {"start": "present"}).context["refusal"].message
    )
    assert send(client, url, "season", {"archive": "on"}).url == "/c/feud-season-2/setup/"
    season = season_at("feud-season-2")
    assert (held(season), war.campaign.archived) == (founding, True)
    assert [seat.faction.key for seat in season.campaign.members.get(user__username="bob").seats.all()] == [
        "lions"
    ]


def test_loot_goes_into_a_season_where_it_lay(war):
    [battle] = war.do(
        "declare-offensive", faction="lions", kind="quest", place="Cave", prize="Cup", level=1
    ).created
    war.do("muster", battle=battle, faction="lions", units=["leona"])
    war.do("close-muster", battle=battle, force=True)
    war.do("report-result", battle=battle, loot={"prize": "lions"})
    post(war.client(), "seasons/", {"name": "Kept", "start": "present"})
    war.do("ruling", loot="cup", at=None, reason="Packed")
    post(war.client(), "seasons/", {"name": "Carried", "start": "present"})
    assert season_at("kept").loot("cup").at.key == "lion-keep"
    assert season_at("carried").loot("cup").carrier.key == "lions"


def test_a_founding_faction_gets_hero_cost_back_even_for_a_defeated_hero(new_war):
    new_war.found("Lions", "Lion Keep", hero="Leona")
    new_war.do("ruling", unit="leona", defeated=True, reason="Last season")
    assert "got 2Ü back" in new_war.do("dismiss-unit", faction="lions", unit="leona").summary


@pytest.mark.slow
def test_any_rewind_of_a_random_campaign_can_be_foretold(new_war):
    RandomPlayer(new_war, 11).play(70)
    before, latest = new_war.dump(), new_war.campaign.revision
    titles = {title for revision in range(0, latest, 3) for title in foreseen(new_war, revision)}
    assert titles >= {"The campaign", "Factions", "Armies"}
    assert new_war.dump() == before
