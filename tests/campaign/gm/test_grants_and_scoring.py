"""G1 to G3 and X2 on the GM's pages."""

from bs4 import BeautifulSoup

from campaign.models import Notice
from tests.support.drawn_forms import form_in, send

DESK = "/c/border-war/desk/"


def errors(answer):
    marked = BeautifulSoup(answer.content, "html.parser").select("[aria-invalid]")
    return answer.status_code, [box["name"] for box in marked]


def test_a_gm_sets_counters_grants_a_goal_and_teams(war):
    gm, leo = war.client(), war.client(war.member("leo", factions=["lions"]))
    for page in ("grants/", "grants/lions/", "counters/", "goal/", "teams/"):
        assert (gm.get(DESK + page).status_code, leo.get(DESK + page).status_code) == (200, 403)

    send(gm, f"{DESK}counters/", "set-counter", {"name": "Fame", "per_victory": "2"})
    send(gm, f"{DESK}counters/", "set-counter", {"name": "Renown", "per_round": "1"}, counter="fame")
    assert errors(gm.post(f"{DESK}counters/", {"command": "set-counter", "name": "renown"})) == (
        400,
        ["name"],
    )
    assert war.state["counters"] == [{"key": "fame", "name": "Renown", "per_round": 1, "per_victory": 2}]

    war.do("set-stat-card", faction="lions", name="Bow")
    typed = {"budget": "2½", "counters.fame": "3", "cards.bow": "2", "reason": "A painted army"}
    typed |= {"units.1.name": "Rex", "units.1.hero": "on", "loot.2.name": "Cup", "loot.2.value": "lots"}
    refused = send(gm, f"{DESK}grants/lions/", "grant", typed)
    assert errors(refused) == (400, ["loot.2.value"])
    assert form_in(refused, "grant").items() >= typed.items()
    typed["loot.2.value"] = "1"
    assert errors(send(gm, f"{DESK}grants/lions/", "grant", typed | {"units.2.size": "2"})) == (
        400,
        ["units.2.name"],
    )
    send(gm, f"{DESK}grants/lions/", "grant", typed)
    told = "By a grant, Lions gained 2.5Ü, 3 Renown, Rex, 2 × Bow and Cup (1Ü). Why: A painted army"
    assert Notice.objects.filter(user__username="leo").latest("pk").text == told
    take = {"way": "take", "reason": "Tax", "counters.fame": "4"}
    assert errors(send(gm, f"{DESK}grants/lions/", "grant", take)) == (409, ["counters.fame"])
    send(gm, f"{DESK}grants/lions/", "grant", take | {"counters.fame": "1", "budget": "0.5"})
    assert (war.faction("lions").budget, war.faction("lions").counters) == (24, {"fame": 2})

    assert errors(send(gm, f"{DESK}goal/", "goal", {"last_round": "0"})) == (400, ["last_round"])
    send(gm, f"{DESK}goal/", "goal", {"ranking": "counter:fame", "at_least": "2"})
    assert (war.state["ranking"], war.state["goal"]) == ("counter:fame", {"at_least": 2, "last_round": None})
    assert "with 2 Renown" in Notice.objects.filter(user__username="leo").latest("pk").text
    assert "the campaign ends with this round" in gm.get(f"{DESK}goal/").text
    assert "Goal" in gm.get("/c/border-war/history/undo/").text
    send(gm, f"{DESK}goal/", "goal", {"at_least": ""})
    assert war.state["goal"] is None

    send(gm, f"{DESK}teams/", "teams", {"team.lions": "North", "team.ninjas": " north "})
    assert [each["team"] for each in war.state["factions"]] == ["North", None, "North"]
    assert Notice.objects.filter(user__username="leo").latest("pk").text.endswith("North (Lions and Ninjas).")
