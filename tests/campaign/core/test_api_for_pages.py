"""The routes that give what the pages show, each against the play that follows or came before."""

from campaign.models import Notice
from tests.support.moments import an_assault
from tests.support.walking import JSON

API = "/api/v1/campaigns/border-war/"
ASSAULT = {"faction": "lions", "kind": "assault", "battlefield": "ash-hold"}


def get(client, route):
    answer = client.get(API + route)
    assert answer.status_code == 200, answer.json()
    return answer.json()


def post(client, route, **body):
    return client.post(API + route, body, JSON)


def test_a_battle_is_foreseen_followed_and_looked_back_on(club):
    club.do("start-campaign")
    own, other, fan = (club.roles[role] for role in ("own", "other", "spectator"))
    now = get(own, "now/")
    assert [each["kind"] for each in now["mine"]] == ["declare"] and get(other, "now/")["theirs"] == now[
        "mine"
    ]
    choices = get(fan, "factions/lions/targets/")
    assert {each["battlefield"] for each in choices["targets"]} == {"ash-hold", "dojo"}
    assert choices["targets"][0]["no_assault"] is None and "wagon" in choices["forces"][-1]["units"]
    force = ["leona", "wagon", "spear-1"]
    supposed = post(fan, "factions/lions/what-if/attack/", battlefield="ash-hold", units=force).json()[
        "attacks"
    ]
    assert supposed[0]["outcome"]["ground"] and supposed[0]["objection"] is None
    no_hero = post(fan, "factions/lions/what-if/attack/", battlefield="dojo", units=["spear-1"]).json()
    assert (
        no_hero["attacks"][1]["outcome"] is None and "Hero" in no_hero["attacks"][1]["objection"]["message"]
    )
    assert post(fan, "factions/lions/what-if/attack/", battlefield="lion-keep").status_code == 400
    needs = post(fan, "factions/lions/what-if/unit/", size=3, value=30).json()
    assert needs["alert"] >= 3 and needs["budget"]["short"] == 30 - club.faction("lions").budget

    def table():
        return get(fan, "battles/battle-1/table/")

    def unit(key):
        return next(each for force in table()["forces"] for each in force["units"] if each["key"] == key)

    for moment in an_assault(club):
        before = club.dump()
        if moment == "muster":
            muster = [{"type": "muster", "faction": "lions", "units": force}]
            [foreseen] = post(own, "preview/", commands=muster).json()["tables"]
            assert foreseen["forces"][0]["cost"] == supposed[0]["outcome"]["cost"]
            assert "force" in table()["owing"]["lions"]
            assert [post(each, "preview/", commands=muster).status_code for each in (other, fan)] == [
                403,
                403,
            ]
            secret = post(club.roles["gm"], "preview/", commands=[{"type": "close-muster", "force": True}])
            assert secret.status_code == 400
        elif moment == "combat":
            assert table()["forces"][0]["cost"] == foreseen["forces"][0]["cost"]
            report = {"faction": "lions", "conceded": ["dragons"]}
            assert post(own, "battles/battle-1/preview/", **report).json()["victor"] == "lions"
            assert post(fan, "battles/battle-1/preview/", **report).status_code == 403
        elif moment == "reported":
            reported = table()
            assert reported["report"]["conceded"] == ["dragons"] and "story" not in reported["report"]
            assert not reported["confirmed"]
        elif moment == "claim":
            assert table()["result"] == reported["result"] and unit("axe-1")["fate"] == "captured"
        elif moment == "development":
            bought = post(own, "preview/", commands=[{"type": "recruit", "faction": "lions", "name": "Bow"}])
            assert bought.json()["factions"][0]["budget"] == club.faction("lions").budget - 1
            changes = get(club.roles["gm"], "preview/undo/")["changes"]
            assert "ash-hold" in str(changes) and other.get(f"{API}preview/undo/?to=3").status_code == 403
        assert club.dump() == before

    statement = get(fan, "factions/lions/statements/budget/")["results"]
    assert (
        sum(each["change"] for each in statement) == statement[0]["balance"] == club.faction("lions").budget
    )
    assert statement[0]["rules"] == ["V1"]
    assert any(
        deed["battle"] == "battle-1"
        for each in get(fan, "heroes/leona/saga/")["results"]
        for deed in each["deeds"]
    )
    assert get(fan, "battlefields/ash-hold/owners/")["results"][-1]["owner"] == "dragons"
    assert get(fan, "battlefields/ash-hold/owners/")["results"][0]["owner"] == "lions"
    assert {"one": "lions", "other": "dragons", "battles": 1, "won": 1, "lost": 0} in get(fan, "rivalries/")[
        "results"
    ]
    assert get(fan, "rivalries/?last=0")["results"] == []
    assert [len(get(fan, f"battles/?battlefield={key}")["results"]) for key in ("ash-hold", "dojo")] == [1, 0]
    now = get(fan, "now/")
    assert (now["ladder"][0]["key"], now["ladder"][0]["place"]) == ("lions", 1) and "won" in now["verdict"]
    for missing in ("heroes/wagon/saga/", "factions/lions/statements/name/", "gazette/2/", "map/?round=9"):
        assert fan.get(API + missing).status_code == 404
    gazette = get(fan, "gazette/")
    assert gazette == get(fan, "gazette/1/") and gazette["battles"] == ["battle-1"]
    assert gazette["headline"].startswith("The war is over") and gazette["bbcode"] and gazette["chat"]

    club.do("undo", to=club.campaign.entries.get(type="start-campaign").revision)
    assert [each["owner"] for each in get(fan, "battlefields/ash-hold/owners/")["results"]] == ["dragons"]


def test_a_plan_is_declared_at_once_by_its_author(war):
    ann, bob = (war.client(war.member(name, factions=["lions"])) for name in ("ann", "bob"))
    plans = [{"kind": "assault", "battlefield": key, "units": ["spear-1"]} for key in ("ash-hold", "dojo")]
    ann.put(f"{API}factions/lions/plans/", {"plans": plans}, JSON)
    assert post(bob, "factions/lions/plans/declare/").json()["code"] == "nothing-to-do"
    assert post(ann, "factions/dragons/plans/declare/").status_code == 403
    assert post(ann, "factions/lions/plans/declare/", position=1).json()["created"] == ["battle-1"]
    assert war.battle().place == "Dojo"


def test_a_campaigns_inbox_holds_only_the_callers_notices_from_it(war):
    users = [war.member(name, factions=["dragons"]) for name in ("ann", "bob")]
    war.do("declare-offensive", **ASSAULT)
    ann, bob = map(war.client, users)
    notices = get(ann, "notices/")["results"]
    assert {each["id"] for each in notices} == set(
        Notice.objects.filter(user=users[0]).values_list("pk", flat=True)
    )
    assert get(ann, "inbox/")["unread"] > 0
    assert post(ann, "inbox/", read_to=10**7).json() == {"unread": 0}
    assert get(bob, "inbox/")["unread"] > 0
