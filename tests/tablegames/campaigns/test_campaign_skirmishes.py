"""T5: a campaign's battle, fought as a skirmish."""

import json

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.resolvers import suggested_result
from campaign.members.guests import seat_guest
from campaign.seasons.founding import new_season
from factions.models import Unit
from ledger.books import Books
from playbook.refusal import Refusal
from playbook.skirmish.play import Order
from tablegames.campaigns.profiles import Profiles, rules_of
from tablegames.campaigns.starting import start
from tablegames.games import games
from tablegames.models import Skirmish
from tablegames.skirmishes import gateway
from tablegames.skirmishes.seats import place_at
from tests.campaign.imports.test_import import export, imported
from tests.campaign.members.test_codes import enter
from tests.support.copies import copied
from tests.support.war import War

pytestmark = pytest.mark.usefixtures("fourth_game")
BATTLE = "/c/border-war/battles/battle-1/"
API = "/api/v1/campaigns/border-war/"
SPEAR = "/c/border-war/table-games/snowballs/units/spear-1/"


@pytest.fixture
@copied
def club(db):
    war = War()
    war.found("Lions", "Lion Keep", "Spear", hero="Leona", glory=9, sacrifice=9, alert=3)
    war.found("Dragons", "Ash Hold", "Axe", glory=9, sacrifice=9)
    war.found("Ninjas", "Dojo", "Shade", glory=9, sacrifice=9)
    war.do("recruit", faction="lions", name="Wagon", size=3, value=3)
    war.do("start-campaign")
    war.ann, war.dan = war.member("ann", factions=["lions"]), war.member("dan", factions=["dragons"])
    war.nia, war.fan = war.member("nia", factions=["ninjas"]), war.member("fan", "spectator")
    return war


def assault(war, ninjas=None):
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("muster", faction="lions", units=["spear-1", "spear-2", "wagon"])
    war.do("muster", faction="dragons", garrison=["axe-1", "axe-2"])
    if ninjas:
        war.do("choose-side", faction="ninjas", side=ninjas)
        if ninjas == "attacker":
            war.do("approve-ally", faction="lions", ally="ninjas")
        war.do("muster", faction="ninjas", units=["shade-1"])
    war.do("close-muster", force=True)


def begin(war, user=None, game="snowballs", **options):
    return start(war.books_for(user or war.gm), "battle-1", games()[game], **options)


def piece(skirmish, name):
    skirmish.refresh_from_db()
    return next(each for each in skirmish.table().pieces if each.name == name)


def correct(war, skirmish, name, hp=0):
    target = piece(skirmish, name)
    gateway.act(skirmish.pk, war.gm, Order("correct", target.side, None, {"target": target.key, "hp": hp}))


def throw(user, skirmish, name, at, overrule=False):
    thrower, answers = piece(skirmish, name), {"target": piece(skirmish, at).key, "distance": 1}
    return gateway.act(
        skirmish.pk, user, Order("throw", thrower.side, thrower.key, answers, {"die": 6}, overrule)
    )


def suggested(war):
    books = war.books
    found = suggested_result(books, books.adopt([war.battle()])[0])
    return found and found.fields


def refusal(deed, *args, **options):
    with pytest.raises(Refusal) as caught:
        deed(*args, **options)
    return caught.value


def test_t5_the_mustered_units_are_the_pieces_and_their_casualties_reach_the_armies(club):
    club.do("ruling", unit="wagon", damage=1, reason="A pothole")
    club.do(
        "set-profile",
        faction="lions",
        game="snowballs",
        units=["spear-1"],
        kind="child",
        profile={"coats": 2},
    )
    club.do("set-table-rules", game="snowballs", rules={"near": 4})
    assault(club)
    skirmish = begin(club, club.ann)
    table, battle = skirmish.table(), club.battle()
    assert {each.name: each.hp_left for each in table.pieces} == {
        "Spear 1": 2,
        "Spear 2": 2,
        "Wagon": 2,
        "Axe 1": 1,
        "Axe 2": 1,
    }
    assert [side.name.lower() for side in table.sides] == battle.turn_order
    assert (table.rules, battle.phase) == ({"near": 4}, "combat")
    for name, hp in (("Spear 1", 0), ("Spear 2", 1), ("Wagon", 1), ("Axe 1", 0)):
        correct(club, skirmish, name, hp)
    assert suggested(club) is None
    correct(club, skirmish, "Axe 2")
    club.do("report-result", **club.client().get(API + "battles/battle-1/skirmish/").json()["result"])
    assert [club.unit(key).gone for key in ("spear-1", "spear-2", "axe-2")] == ["destroyed", "", "destroyed"]
    assert (club.unit("wagon").damage, club.battle().victor.key) == (2, "lions")


def test_allies_are_a_team_and_each_moves_its_own(club):
    assault(club, ninjas="attacker")
    skirmish = begin(club)
    team = piece(skirmish, "Shade").side
    assert skirmish.table().side(team).name == "Lions and Ninjas"
    if skirmish.table().turn != team:
        gateway.act(skirmish.pk, club.dan, Order("end-turn", skirmish.table().turn))
    assert refusal(throw, club.ann, skirmish, "Shade", "Axe 1").code == "not-yours"
    assert refusal(throw, club.dan, skirmish, "Shade", "Axe 1").code == "forbidden"
    assert not throw(club.nia, skirmish, "Shade", "Axe 1").overruled
    gateway.act(skirmish.pk, club.ann, Order("concede", team))
    assert suggested(club)["conceded"] == ["lions", "ninjas"]


def test_a_meddler_is_its_own_side_and_gets_its_credit(club):
    assault(club, ninjas="meddler")
    skirmish = begin(club)
    throw(club.nia, skirmish, "Shade", "Axe 1", overrule=True)
    side = piece(skirmish, "Shade").side
    gateway.act(skirmish.pk, club.nia, Order("call-it", side, None, {"winner": side}))
    assert suggested(club) == {
        "casualties": [{"unit": "axe-1", "fate": "destroyed", "by": "ninjas"}],
        "conceded": ["lions", "dragons"],
    }
    assert "Filled in from" in club.client(club.ann).get(BATTLE + "result/").text


def test_locals_are_pieces_that_anyone_at_the_table_moves(club):
    club.do("declare-offensive", faction="lions", kind="quest", place="Cave", level=1, prize="Gem")
    club.do("set-locals", name="Troll", value=2.5)
    club.do("muster", faction="lions", units=["leona"])
    club.do("close-muster", force=True)
    skirmish = begin(club, club.ann)
    assert (len(place_at(skirmish, club.ann).sides), len(place_at(skirmish, club.dan).sides)) == (2, 0)
    for name in ("Troll 1", "Troll 3", "Leona"):
        correct(club, skirmish, name)
    assert suggested(club)["locals_lost"] == 1.5


def test_places_follow_the_seats(club):
    assault(club)
    assert {refusal(begin, club, user).code for user in (club.nia, club.fan)} == {"forbidden"}
    skirmish = begin(club, club.ann)
    assert [len(place_at(skirmish, user).sides) for user in (club.gm, club.ann, club.nia, club.fan)] == [
        2,
        1,
        0,
        0,
    ]
    assert refusal(place_at, skirmish, User.objects.create(username="outsider")).code == "not-found"
    club.member("ann", "spectator")
    assert refusal(gateway.undo, skirmish.pk, club.ann).code == "forbidden"


def test_it_closes_and_opens_with_its_battle(club):
    assault(club)
    skirmish = begin(club)
    for command, why in (("reopen-muster", "open again"), ("report-result", "reported")):
        club.do(command)
        assert why in refusal(correct, club, skirmish, "Axe 1").message
        club.do("undo")
        correct(club, skirmish, "Axe 1")
    club.do("reopen-muster")
    club.do("muster", faction="lions", units=["spear-3"])
    club.do("close-muster", force=True)
    assert "other forces" in refusal(correct, club, skirmish, "Axe 1").message
    while club.state["battles"]:
        club.do("undo")
    assert "undone" in place_at(skirmish, club.gm).closed


def test_two_phones_start_one_skirmish_and_starting_afresh_names_the_old(club):
    assault(club)
    address = BATTLE + "skirmish/?game=snowballs"
    assert len({club.client(user).post(address).url for user in (club.ann, club.dan)}) == 1
    first = Skirmish.objects.get()

    def post(**fields):
        return club.client().post(API + "battles/battle-1/skirmish/", fields, "application/json").status_code

    assert [post(game="snowballs"), post(game="chess"), post(game="snowballs", replaces=first.pk)] == [
        409,
        400,
        201,
    ]
    assert "set aside" in place_at(first, club.gm).closed


def test_what_the_combat_tracker_holds_stands(club):
    assault(club)
    club.do("begin-combat")
    club.do("record-casualties", casualties=[{"unit": "spear-1", "fate": "withdrawn"}])
    skirmish = begin(club)
    club.do("record-casualties", casualties=[{"unit": "axe-1", "fate": "captured", "by": "lions"}])
    assert len(skirmish.table().pieces) == 4
    correct(club, skirmish, "Axe 1")
    correct(club, skirmish, "Axe 2")
    assert [each["unit"] for each in suggested(club)["casualties"]] == ["axe-2"]


@pytest.mark.parametrize(("value", "code"), [(0, "no-opponent"), (900_000, "too-many")])
def test_a_battle_that_cannot_be_a_skirmish_says_why(club, value, code):
    club.do("declare-offensive", faction="lions", kind="quest", place="Cave", level=1, prize="Gem")
    club.do("set-locals", value=value)
    club.do("muster", faction="lions", units=["leona"])
    club.do("close-muster", force=True)
    assert (why := refusal(begin, club)).code == code
    assert why.message in club.client().get(BATTLE + "skirmish/").text


def coats(books, key="spear-2"):
    unit = books.keyed(Unit, [key])[key]
    return Profiles(books, games()["snowballs"]).of(unit).line.profile["coats"]


def test_a_profile_is_edited_for_like_units_and_survives_import_and_a_new_season(club):
    ann, form = club.client(club.ann), {"command": "profile", "kind": "child"}
    refused = ann.post(SPEAR, form | {"profile.coats": "17"})
    assert (refused.status_code, 'value="17"' in refused.text) == (400, True)
    assert club.client(club.dan).post(SPEAR, form | {"profile.coats": "3"}).status_code == 403
    assert ann.post(SPEAR, form | {"profile.coats": "3"}).status_code == 302
    rules = reverse("campaign-game-rules", args=[club.slug, "snowballs"])
    assert ann.post(rules, {"command": "rules", "rules.near": "7"}).status_code == 403
    assert club.client().post(rules, {"command": "rules", "rules.near": "7,5"}).status_code == 302
    season = Books(new_season(club.books_for(club.gm), "Again", "present"))
    for books in (club.books, imported(export(club)).books, season):
        assert (coats(books), coats(books, "axe-1")) == (3, 1)
        assert rules_of(books, games()["snowballs"]) == ({"near": 7.5}, "")
    ann.post(SPEAR, form | {"default": ""})
    assert coats(club.books) == 1
    assert "as they were then, for 6 × Spear" in club.client().get(reverse("undo", args=[club.slug])).text
    club.do("undo")
    told = ann.get(API + "table-games/snowballs/").json()["units"]
    assert {"unit": "spear-6", "kind": "child", "profile": {"coats": 3}, "saved": True} in told


def test_an_imported_profile_that_the_game_cannot_read_is_pointed_out(club):
    club.do("set-profile", faction="lions", game="snowballs", units=["spear-1"], kind="child")
    document = json.loads(export(club))
    document["profiles"][0]["kind"] = "yeti"
    war = imported(json.dumps(document).encode())
    assert "cannot be used" in war.client().get(f"/c/{war.slug}/table-games/?game=snowballs").text


def test_every_game_fields_the_defaults_and_draws_its_pages(club):
    assault(club, ninjas="meddler")
    client, last = club.client(), None
    for key, game in games().items():
        pages = [f"{BATTLE}skirmish/?game={key}", f"/c/{club.slug}/table-games/{key}/rules/"]
        pages += [f"{SPEAR.replace('snowballs', key)}?kind={kind}" for kind in game.kinds]
        assert {client.get(each).status_code for each in pages} == {200}
        last = begin(club, game=key, replaces=last).pk
        assert len(Skirmish.objects.get(pk=last).table().pieces) == 6


def test_the_battle_page_stays_within_12_queries(club):
    assault(club, ninjas="meddler")
    client, asked = club.client(club.ann), []
    for step, words in ((lambda: None, "Or fight it as"), (lambda: begin(club), "Open the skirmish")):
        step()
        with CaptureQueriesContext(connection) as queries:
            assert words in client.get(BATTLE).text
        asked.append(len(queries))
    assert max(asked) <= 12


def test_a_sign_in_code_opens_its_own_campaigns_skirmishes_and_no_others(club):
    guest, code = seat_guest(club.campaign, "Tom", ["lions"])
    assault(club)
    tom, other = enter(code), Skirmish.objects.create(game="snowballs", name="Elsewhere", host=guest.user)
    tracker = tom.post(BATTLE + "skirmish/?game=snowballs").url
    pages = (tracker, f"{tracker}pulse/", "/games/modern/odds/", f"/skirmishes/{other.pk}/", "/armies/")
    assert [tom.get(each).status_code for each in pages] == [200, 200, 200, 403, 403]
    assert tom.get(f"/skirmishes/{10**30}/").status_code == 403
