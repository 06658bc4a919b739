import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.tabletop import address, fates, forms_in, keys, melee, party
from tests.support.tapping import tap, tap_on

pytestmark = pytest.mark.django_db


@pytest.fixture
def war():
    return melee()


def drawn(client, war, button):
    return tap_on(client.get(address(war, "combat")), button)


def words(client, war, selector):
    page = BeautifulSoup(client.get(address(war, "combat")).text, "html.parser")
    return [" ".join(each.text.split()) for each in page.select(selector)]


def send(client, war, form, **typed):
    return client.post(address(war, "combat"), form | typed)


def press(client, war, command, having=None, **typed):
    [form] = forms_in(client.get(address(war, "combat")), command, **(having or {}))
    assert send(client, war, form, **typed).status_code == 302


def test_fates_and_damage_are_recorded_and_corrected(war):
    phone, url = war.client(war.member("ana", factions=["lions"])), address(war, "combat")
    assert tap(phone, url, "spear-1", by="dragons").url == f"{url}?by=dragons#figure-spear-1"
    kept = tap(phone, url, "spear-2", tool="captured", by="ninjas", row="on").url.partition("#")[0]
    tap(phone, kept, "spear-2")
    tap(phone, url, "spear-4")
    tap(phone, url, "leona", by="lions")
    for unit, tools in {"ram-1": "damage damage mend withdrawn", "ram-2": "damage damage damage"}.items():
        for tool in tools.split():
            assert tap(phone, url, unit, tool=tool).status_code == 302
    assert fates(war, "lions") == {
        "spear-1": ("destroyed", "dragons", 0),
        "spear-3": ("captured", "ninjas", 0),
        "ram-1": ("withdrawn", None, 1),
        "ram-2": ("destroyed", None, 2),
        "leona": ("destroyed", None, 0),
    }
    assert words(phone, war, "#force-lions :is(.force-count, .force-credits li)") == [
        "2 of 7 standing",
        "1 × Spear destroyed by Dragons",
        "1 × Spear captured by Ninjas",
    ]
    form, before = drawn(phone, war, "#figure-axe-1"), war.dump()
    for typed, cause in [
        ({"tool": "captured"}, "Say which enemy"),
        ({"tool": "mend"}, "no damage from this battle"),
        ({"tool": "eat"}, "Tap a figure"),
        ({"tap": ""}, "Tap a figure"),
        ({"turn": "x"}, "not a number"),
    ]:
        answer = send(phone, war, form, **typed)
        assert answer.status_code in (400, 409) and cause in answer.text
    assert war.dump() == before


def test_two_phones_never_overwrite_each_other(war):
    ana, ben = war.client(war.member("ana", factions=["dragons"])), war.client()
    other, had = drawn(ben, war, "#figure-spear-2"), war.battle().bennies["dragons"]
    for button, cause in [
        ("#figure-spear-1", "Somebody else had just changed"),
        ("#force-dragons [name=benny]", "Somebody else had just spent"),
        (".turn-end", "turn 1 cannot end now"),
    ]:
        first, second = drawn(ana, war, button), drawn(ben, war, button)
        assert [send(ana, war, first).status_code for _ in range(2)] == [302, 302]  # and done once
        assert cause in send(ben, war, second).text
    assert send(ben, war, other).status_code == 302
    assert list(fates(war, "lions")) == ["spear-1", "spear-2"]
    assert war.battle().bennies["dragons"] == had - 1
    turn = war.state["battles"][0]["turn"]
    assert words(ana, war, "#turn") == [f"Turn 2 {turn['faction'].title()}"]
    assert words(ana, war, ".force h2")[0] == "Dragons"
    war.do("report-result", faction="lions")
    late = send(ben, war, other | {"nonce": "new"})
    assert late.status_code == 409 and "The fighting is over" in late.text


def test_joining_betraying_and_conceding(war):
    ana = war.client(war.member("ana", factions=["lions"]))
    kim = war.client(war.member("kim", factions=["ninjas"]))
    press(kim, war, "choose-side", side="attacker")
    assert not forms_in(kim.get(address(war, "combat")), "approve-ally")
    press(ana, war, "approve-ally", approved="true")
    assert party(war, "ninjas").side == "attacker"
    assert not forms_in(ana.get(address(war, "combat")), "betray")
    press(kim, war, "betray")
    press(kim, war, "concede")
    assert (party(war, "ninjas").side, party(war, "ninjas").conceded) == ("meddler", True)
    assert "Defeated" in ana.get(address(war, "combat")).text


def test_a_losing_battle(war):
    gm = war.client()
    assert not forms_in(gm.get(address(war, "combat")), "declare-losing-battle")
    war.do("record-casualties", casualties=[{"unit": key, "fate": "destroyed"} for key in keys("axe", 3)])
    press(gm, war, "declare-losing-battle", suicide_run="true")
    assert party(war, "dragons").suicide_run


def test_the_locals(new_war):
    war = new_war
    war.found("Lions", "Lion Keep", "Spear", hero="Leona")
    war.do("ruling", reason="A head start", faction="lions", glory=5, alert=2)
    war.found("Dragons", "Ash Hold", "Axe")
    war.do("start-campaign")
    war.do("declare-offensive", faction="lions", kind="quest", place="Cave", level=2, prize="Crown")
    war.do("muster", faction="lions", units=["leona"])
    war.do("close-muster", force=True)
    gm = war.client()
    assert "has not begun" in gm.get(address(war, "combat")).text
    war.do("begin-combat")
    [stale] = forms_in(gm.get(address(war, "combat")), "locals")
    for fate, lost in (("active", 1), ("active", 2), ("destroyed", 1)):
        send(gm, war, drawn(gm, war, f"#force-locals [data-fate={fate}]"))
        assert war.battle().locals_lost == lost
    press(gm, war, "locals", locals_lost="1½")
    assert send(gm, war, stale, locals_lost="1").status_code == 409
    assert war.battle().locals_lost == 1.5
    [form] = forms_in(gm.get(address(war, "result")), "report-result")
    assert (form["locals_lost"], form["loot.prize"], "wrecked" in form) == (["1.5"], [""], False)


def test_only_those_at_the_table_act(war):
    form = drawn(war.client(), war, "#figure-spear-1")
    for user in (war.member("sam", "spectator"), war.member("olly", factions=["owls"])):
        client = war.client(user)
        page = client.get(address(war, "combat"))
        assert "Spear" in page.text
        assert 'name="command"' not in page.text and 'form="taps"' not in page.text
        assert send(client, war, form).status_code == 403
    assert fates(war, "lions") == {}


def test_a_host_with_no_faction_taps_spends_and_rolls_for_all(war):
    hal = war.client(war.member("hal"))
    assert 'form="taps"' not in hal.get(address(war, "combat")).text
    hosting = f"/api/v1/campaigns/{war.slug}/battles/battle-1/hosting/"
    assert war.client().post(hosting, {"host": "hal"}, "application/json").status_code == 200
    for button in ("#figure-spear-1", "#figure-shade-1", "#force-dragons [name=benny]"):
        assert send(hal, war, drawn(hal, war, button)).status_code == 302
    assert [*fates(war, "lions"), *fates(war, "ninjas")] == ["spear-1", "shade-1"]
    assert hal.post(address(war, "dice"), {"usual": "1d6"}).status_code == 302


def test_names_stay_text_and_queries_do_not_grow(war, django_user_model):
    big = melee("Big", spears=30, troops="<i>x</i>")
    outsider = war.client(django_user_model.objects.create(username="out"))
    for route in ("combat", "result", "spoils"):
        counts = []
        for each in (war, big):
            if route == "spoils":
                each.do("report-result", faction="lions", story="<i>x</i>")
            client = each.client()
            with CaptureQueriesContext(connection) as queries:
                text = client.get(address(each, route)).text
            counts.append(len(queries))
        assert counts[0] == counts[1]
        assert "<i>x" not in text
        assert "&lt;i&gt;x" in text
        assert outsider.get(address(war, route)).status_code == 404
