"""Nobody who has a move to make, or a result to learn, goes untold."""

from datetime import timedelta
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from openpyxl import load_workbook

from campaign.exports.formats import export
from campaign.members import handovers, invites
from campaign.members.guests import seat_guest
from campaign.models import Notice
from campaign.seasons.founding import new_season
from campaign.timetable.expiry import keep_deadlines
from factions.seating import unseat
from ledger import gateway
from ledger.access import codes
from tests.campaign.members.test_codes import enter
from tests.campaign.timetable.test_deadlines import start

FOUND = "Your move: found your Faction."


def told(user, words=""):
    return [each.text for each in Notice.objects.filter(user=user).order_by("pk") if words in each.text]


def invited(war, username, **terms):
    user = User.objects.create(username=username)
    invites.accept(invites.make_invite(war.books_for(war.gm), {"role": "player", **terms}).token, user)
    return user


def take_over(war, way):
    if way == "invite":
        return invited(war, "eve", factions=["lions"])
    eve = war.member("eve", factions=["lions"] if way == "members page" else [])
    if way in handovers.DEEDS:
        handovers.DEEDS[way](war.books_for(war.gm), "lions", "eve")
    return eve


@pytest.fixture
def reminded(war, monkeypatch):
    """Ann has had her reminder to declare, and has twelve hours left."""
    war.ann, timed = war.member("ann", factions=["lions"]), start(war, monkeypatch)
    timed.wait(36)
    assert len(told(war.ann, "Reminder")) == 1
    return timed


@pytest.mark.parametrize("way", ["hand-over", "stand-in", "invite", "members page"])
def test_a_player_who_takes_over_after_the_reminder_gets_it(reminded, way):
    war = reminded.war
    eve = take_over(war, way)
    assert told(eve, "Reminder") == told(war.ann, "Reminder")
    assert told(eve, "Your move") == ["Your move, Lions: declare an Assault, a raid or a quest."]
    assert reminded.left == 12


def test_taking_over_at_the_last_minute_buys_an_hour_once(reminded):
    war = reminded.war
    reminded.now += timedelta(hours=11, minutes=55)
    take_over(war, "hand-over")
    assert reminded.left == 1
    reminded.now += timedelta(minutes=55)
    keep_deadlines()
    assert reminded.moves == []
    handovers.hand_over(war.books_for(war.gm), "lions", "ann")
    reminded.now += timedelta(minutes=5)
    keep_deadlines()
    assert reminded.moves == ["pass-offensive"]


def test_a_gm_who_is_left_with_a_faction_gets_its_reminder(reminded):
    war = reminded.war
    assert not told(war.gm, "Reminder")
    unseat(war.campaign, war.ann)
    assert len(told(war.gm, "Reminder")) == 1


def test_a_player_who_takes_over_hears_of_a_report_to_confirm(war):
    war.assault("lions", "ash-hold", ["leona"])
    war.do("report-result", faction="lions")
    assert len(told(war.member("eve", factions=["dragons"]), "confirm the result")) == 1


def test_an_invited_latecomer_is_told_once_each_time_that_founding_opens(war):
    eve, ann = invited(war, "eve", may_found=True), war.member("ann", factions=["lions"])
    handovers.name_stand_in(war.books_for(war.gm), "lions", "eve")
    assert not told(eve, FOUND)
    war.to_development()
    war.do("finish-development", faction="lions")
    war.do("undo")
    assert (len(told(eve, FOUND)), told(ann, FOUND)) == (1, [])
    assert war.client(eve).get(Notice.objects.get(text=FOUND).link).status_code == 200
    war.do("close-development")
    war.to_development()
    assert len(told(eve, FOUND)) == 2
    war.do("found-faction", by=eve, name="Owls", headquarters="Roost")
    war.do("close-development")
    war.to_development()
    assert len(told(eve, FOUND)) == 2


def test_everyone_is_told_of_a_new_season_and_keeps_the_right_to_found(war):
    eve, fan = invited(war, "eve", may_found=True), war.member("fan", "spectator")
    season = new_season(war.books_for(war.gm), "Second War", "present", archive=True)
    links = Notice.objects.filter(text__contains="Second War").values_list("user", "link")
    assert sorted(links) == [(user.pk, "/c/second-war/") for user in (eve, fan)]
    assert gateway.run(season.slug, eve, "found-faction", {"name": "Owls", "headquarters": "Roost"}).created


def test_a_guests_card_opens_both_seasons_until_it_is_revoked_in_either(war):
    guest, code = seat_guest(war.campaign, "Tom", ["lions"])
    signed_in = enter(code)
    season = new_season(war.books_for(war.gm), "Second War", "present")
    other = gateway.open_campaign(war.gm, "Other")
    assert "/c/second-war/" in signed_in.get(f"/c/{war.slug}/inbox/").text
    for tom in (signed_in, enter(code)):
        assert tom.get("/").url == "/c/second-war/"
        assert [tom.get(each.get_absolute_url()).status_code for each in (war.campaign, season, other)] == [
            200,
            200,
            404,
        ]
    recruit = {"faction": "lions", "name": "Page"}
    assert (
        tom.post("/api/v1/campaigns/second-war/commands/recruit/", recruit, "application/json").status_code
        == 200
    )
    codes.revoke(season.members.get(user=guest.user))
    assert tom.get(war.campaign.get_absolute_url()).url == "/code/"


def test_a_ruling_after_the_end_gives_every_page_the_same_winner(war):
    fan, client = war.member("fan", "spectator"), war.client()
    war.do("set-ranking", ranking="glory")
    war.do("ruling", faction="ninjas", glory=2, reason="Stealth")
    war.do("end-campaign")
    assert told(fan)[-1] == "The campaign has ended. Ninjas won, with 2 Glory."

    def winners():
        pages = (client.get(f"/c/{war.slug}/{path}").text for path in ("standings/", "history/standings/1/"))
        found = [
            BeautifulSoup(page, "html.parser").select_one("tbody th a").get_text().strip() for page in pages
        ]
        last = client.get(f"/api/v1/campaigns/{war.slug}/standings/").json()["results"][0]
        book = load_workbook(BytesIO(b"".join(export(war.books_for(war.gm), "xlsx").pieces)))
        row = next(row for row in book["Standings"].values if row[0] == 1)
        return {*found, max(last["factions"], key=lambda each: each["glory"])["name"], row[1]}

    assert "Dragons won" in war.do("ruling", faction="dragons", glory=5, reason="Recount").summary
    assert winners() == {"Dragons"} and told(fan)[-1].count("Dragons won") == 1
    war.do("undo")
    assert winners() == {"Ninjas"} and told(fan)[-1].endswith("Ninjas won, with 2 Glory.")
