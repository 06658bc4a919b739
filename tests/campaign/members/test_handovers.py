import pytest

from campaign.seasons.founding import new_season
from factions.models import Seat

PAGE = "/c/border-war/members/handovers/"


@pytest.fixture
def club(war):
    war.users = {
        "gm": war.gm,
        "ann": war.member("ann", factions=["lions"]),
        "amy": war.member("amy", factions=["lions"]),
        "bob": war.member("bob", factions=["dragons"]),
        "fan": war.member("fan", "spectator"),
    }
    return war


def ask(club, by, deed, username):
    route, fields = f"/api/v1/campaigns/border-war/seats/{deed}/", {"faction": "lions", "username": username}
    return club.client(club.users[by]).post(route, fields, "application/json").status_code


def lions():
    return dict(Seat.objects.filter(faction__key="lions").values_list("member__user__username", "stand_in"))


def test_a_player_hands_over_their_own_seat_and_a_gm_all_of_them(club):
    assert ask(club, "ann", "hand-over", "bob") == 200
    assert lions() == {"amy": False, "bob": False}
    assert ask(club, "gm", "hand-over", "fan") == 200
    assert lions() == {"fan": False}
    club.do("pass-offensive", club.users["fan"], faction="lions")


@pytest.mark.parametrize("ender", ["ann", "bob", "gm"])
def test_a_stand_in_plays_until_it_is_ended(club, ender):
    bob = club.users["bob"]
    assert ask(club, "ann", "stand-in", "bob") == 200
    club.member("bob", factions=["ninjas"])
    assert lions() == {"ann": False, "amy": False, "bob": True}
    club.do("edit", bob, faction="lions", notes="Minding the keep")
    assert ask(club, "bob", "hand-over", "bob") == ask(club, "bob", "stand-in", "gm") == 403
    assert ask(club, ender, "end-stand-in", "bob") == 200
    assert club.refused("pass-offensive", bob, faction="lions").code == "forbidden"


def test_refusals_move_nobody(club):
    for by, deed, username, status in [
        ("bob", "hand-over", "bob", 403),
        ("fan", "stand-in", "fan", 403),
        ("ann", "stand-in", "fan", 400),
        ("ann", "stand-in", "amy", 400),
        ("ann", "hand-over", "ann", 400),
        ("ann", "hand-over", "nobody", 400),
        ("ann", "end-stand-in", "amy", 400),
    ]:
        assert ask(club, by, deed, username) == status, (by, deed, username)
    assert lions() == {"ann": False, "amy": False}


def test_the_page_names_a_stand_in_whom_a_new_season_leaves_behind(club):
    ann = club.client(club.users["ann"])
    assert ann.post(PAGE, {"action": "stand-in", "faction": "lions", "username": "bob"}).url == PAGE
    assert ">Stand-in<" in ann.get("/c/border-war/members/").text
    season = new_season(club.books_for(club.gm), name="Again", start="founding", archive=False, once="")
    assert Seat.objects.filter(member__campaign=season, faction__key="lions").count() == 2
