import pytest
from bs4 import BeautifulSoup

from campaign.models import Notice, Plan
from campaign.plans.turns import declare_due_plans
from ledger import work
from ledger.archiving import set_archived
from tests.support.racing import at_once
from tests.support.war import border_war

ASSAULT = {"kind": "assault", "battlefield": "lion-keep", "units": ["axe-1", "axe-2"]}
RAID = {"kind": "raid", "battlefield": "dojo", "units": ["cinder"]}
QUEST = {"kind": "quest", "place": "Moon Cave", "level": 1, "prize": "Opal", "units": ["cinder"]}
PAGE = "/c/border-war/plans/dragons/"


def address(faction="dragons"):
    return f"/api/v1/campaigns/border-war/factions/{faction}/plans/"


def plan(war, user, *plans, faction="dragons", status=200):
    answer = war.client(user).put(address(faction), {"plans": plans}, "application/json")
    assert answer.status_code == status, answer.content
    return answer.json()


def told(user):
    return [each.text for each in Notice.objects.filter(user=user) if "plan" in each.text]


def tried(war, user):
    return [(each["outcome"], each["why"]) for each in war.client(user).get(address()).json()["tried"]]


@pytest.fixture
def dragon(war):
    return war.member("dragon", factions=["dragons"])


def test_the_first_legal_plan_is_declared_and_mustered_as_its_author(war, dragon):
    before = war.dump(), war.campaign.revision
    answer = plan(war, dragon, RAID, ASSAULT, QUEST)
    assert [each["objection"] for each in answer["waiting"]] == [None] * 3
    work.sweep()
    assert (war.dump(), war.campaign.revision) == before
    war.do("set-away", faction="ninjas", away=True)
    war.next_round()
    work.sweep()
    entry = war.campaign.entries.latest("revision")
    assert (entry.actor, entry.created, war.battle().place) == ("dragon", ["battle-1"], "Lion Keep")
    assert "mustered 2 × Axe" in entry.summary and "dojo" not in str(entry.inputs)
    assert tried(war, dragon) == [
        ("refused", "While away, Ninjas can neither fight nor be targeted."),
        ("declared", ""),
        ("unused", ""),
    ]
    assert len(told(dragon)) == 1


def test_with_no_legal_plan_the_player_keeps_the_turn_and_is_told_once(war, dragon):
    answer = plan(war, dragon, {**QUEST, "units": ["axe-1"]})
    assert answer["waiting"][0]["objection"]["code"] == "hero-needed"
    war.next_round()
    before = war.dump(), war.campaign.revision
    work.sweep()
    work.sweep()
    assert (war.dump(), war.campaign.revision) == before  # a refused force leaves no battle behind
    [text] = told(dragon)
    assert "None of your plans" in text and "Moon" not in text
    assert "needs a Hero" in war.client(dragon).get(PAGE).text


def test_calling_a_declaration_off_fires_no_fallback_and_no_later_plan(war, dragon):
    plan(war, dragon, ASSAULT, RAID)
    war.next_round()
    work.sweep()
    plan(war, dragon, QUEST)
    war.do("call-off", by=dragon, faction="dragons")
    work.sweep()
    assert war.state["offensives"] == ["dragons"]
    for _ in range(3):
        war.next_round()
    work.sweep()
    assert "Moon Cave" in war.campaign.entries.latest("revision").summary
    assert tried(war, dragon) == [("declared", "")]


def test_a_like_unit_replaces_a_lost_one_while_there_is_one(war, dragon):
    whole_army = {**ASSAULT, "units": [f"axe-{number}" for number in range(1, 7)]}
    plan(war, dragon, whole_army, ASSAULT)
    war.do("ruling", unit="axe-1", held_at="lion-keep", reason="Caught")
    war.next_round()
    work.sweep()
    assert [outcome for outcome, _ in tried(war, dragon)] == ["refused", "declared"]
    assert war.campaign.entries.latest("revision").inputs["commands"][1]["units"] == ["axe-3", "axe-2"]


def test_plans_go_with_the_seat_and_a_players_come_before_a_gms(war, dragon):
    plan(war, war.gm, RAID)
    plan(war, dragon, QUEST)
    war.member("dragon", factions=["ninjas"])
    heir = war.member("heir", factions=["dragons"])
    assert war.client(heir).get(address()).json() == {"waiting": [], "tried": []}
    plan(war, heir, ASSAULT)
    war.next_round()
    work.sweep()
    assert war.battle().place == "Lion Keep" and tried(war, war.gm) == [("unused", "")]
    assert told(dragon) == ["You no longer play Dragons, so your plans were dropped."]
    assert not Plan.objects.filter(author=dragon).exists()


def test_a_faction_in_another_battle_waits_for_it_at_no_cost(new_war, django_assert_num_queries):
    war = new_war
    war.do("change-settings", settings={"offensives_per_round": 2})
    war.found("Lions", "Lion Keep", "Spear")
    war.found("Dragons", "Ash Hold", "Axe")
    plan(war, war.gm, {"kind": "assault", "battlefield": "ash-hold", "units": ["spear-1"]}, faction="lions")
    plan(war, war.gm, ASSAULT)
    war.do("start-campaign")
    work.sweep()
    assert war.state["offensives"] == ["dragons"]
    with django_assert_num_queries(1):
        declare_due_plans()
    war.do("call-off", faction="lions")
    work.sweep()
    assert war.battle("battle-2").place == "Lion Keep"


def test_an_archived_campaign_declares_nothing(war, dragon):
    plan(war, dragon, ASSAULT)
    war.next_round()
    set_archived(war.books_for(war.gm), True)
    work.sweep()
    assert war.campaign.battles_declared == 0
    assert plan(war, dragon, status=409)["code"] == "wrong-phase"


def test_sweepers_at_once_declare_once(transactional_db):
    war = border_war()
    dragon = war.member("dragon", factions=["dragons"])
    plan(war, dragon, ASSAULT, RAID)
    war.next_round()
    revision = war.campaign.revision
    assert at_once(4, lambda _: declare_due_plans()) == [None] * 4
    assert (war.campaign.revision, len(told(dragon))) == (revision + 1, 1)
    assert tried(war, dragon) == [("declared", ""), ("unused", "")]


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"units": []}, "units"),
        ({"units": ["spear-1"]}, "units"),
        ({"units": ["axe-1", "axe-1"]}, "units"),
        ({"battlefield": "nowhere"}, "battlefield"),
        ({"battlefield": None}, "battlefield"),
        ({"level": 1}, "level"),
        ({"kind": 3}, "kind"),
    ],
)
def test_a_malformed_plan_is_refused_and_loses_nothing(war, dragon, wrong, field):
    kept = plan(war, dragon, QUEST)
    assert plan(war, dragon, RAID, {**ASSAULT, **wrong}, status=400)["field"] == f"plans.1.{field}"
    assert war.client(dragon).get(address()).json() == kept


def test_nobody_else_reads_or_touches_a_plan(war, dragon):
    plan(war, dragon, QUEST)
    which, rival = Plan.objects.get().pk, war.member("lion", factions=["lions"])
    for user in (rival, war.member("fan", "spectator")):
        assert [war.client(user).get(each).status_code for each in (address(), PAGE)] == [403, 403]
    for user in (war.gm, war.member("mate", factions=["dragons"])):
        client = war.client(user)
        assert "Moon" not in client.get(f"{PAGE}draft/?change={which}", follow=True).text
        assert client.post(PAGE, {"do": "drop", "plan": which}).status_code == 409
        plan(war, user)
    assert Plan.objects.get().pk == which


def test_the_pages_add_change_order_drop_and_declare(war, dragon):
    client, draft = war.client(dragon), f"{PAGE}draft/"

    def titles():
        return [
            each.text.strip()
            for each in BeautifulSoup(client.get(PAGE).text, "html.parser").select(".plans h3")
        ]

    quest = {
        "aim": "quest",
        "place": "<b>Cave",
        "prize": "Opal",
        "level": "1",
        "defender": "",
        "count.cinder": "1",
    }
    for wrong in (
        {"count.axe-1": "7"},
        {"count.axe-1": "x"},
        {"count.axe-9": "1"},
        {"prize": "\0"},
        {"level": "0"},
    ):
        refused = client.post(draft, quest | wrong)
        assert refused.status_code == 400 and 'value="&lt;b&gt;Cave"' in refused.text
    for sent in (quest, quest, {"aim": "assault", "battlefield": "dojo", "count.axe-1": "3"}):
        assert client.post(draft, sent).status_code == 302
    first, second = Plan.objects.order_by("pk").values_list("pk", flat=True)
    client.post(PAGE, {"do": "up", "plan": second})
    assert titles() == ["Assault on Dojo", "Quest to <b>Cave (level 1) for Opal"]
    assert 'name="count.axe-1" value="3"' in client.get(f"{draft}?change={second}").text
    client.post(
        f"{draft}?change={second}", {"aim": "assault", "battlefield": "lion-keep", "count.axe-1": "1"}
    )
    client.post(PAGE, {"do": "drop", "plan": first})
    assert titles() == ["Assault on Lion Keep"]
    assert client.post(PAGE, {"do": "declare", "plan": second}).status_code == 409
    war.next_round()
    assert client.post(PAGE, {"do": "declare", "plan": second}).url.endswith("/battle-1/")
    assert titles() == []


def test_the_page_asks_no_more_for_more_plans(war, dragon, django_assert_max_num_queries):
    plan(war, dragon, *[ASSAULT, RAID, QUEST, ASSAULT] * 2)
    client = war.client(dragon)
    with django_assert_max_num_queries(20):
        assert client.get(PAGE).text.count("Legal now") == 8
    refused = client.post(f"{PAGE}draft/", {"aim": "raid", "battlefield": "dojo", "count.axe-1": "1"})
    assert "You can keep 8 plans" in refused.text
