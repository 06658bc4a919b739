import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.forms import tracking
from tests.support.tabletop import address, fates, forms_in, keys, melee, party

pytestmark = pytest.mark.django_db


@pytest.fixture
def war():
    return melee()


def squad(client, war, first):
    [form] = forms_in(client.get(address(war, "combat")), "units", form=f"squad-{first}")
    return form


def send(client, war, form, **typed):
    return client.post(address(war, "combat"), form | typed)


def press(client, war, command, having=None, **typed):
    [form] = forms_in(client.get(address(war, "combat")), command, **(having or {}))
    assert send(client, war, form, **typed).status_code == 302


def test_fates_and_damage_are_recorded_and_corrected(war):
    phone = war.client(war.member("ana", factions=["lions"]))
    answer = send(phone, war, squad(phone, war, "spear-1"), tap="destroyed:dragons")
    assert answer.url.endswith("#rank-spear-1")
    send(phone, war, squad(phone, war, "spear-2"), count="2", fate="captured:ninjas")
    send(phone, war, squad(phone, war, "ram-1"), hit="1")
    send(phone, war, squad(phone, war, "spear-2"), tap="active")
    assert fates(war, "lions") == {
        "spear-1": ("destroyed", "dragons", 0),
        "spear-3": ("captured", "ninjas", 0),
        "ram-1": ("active", None, 1),
    }


def test_a_refusal_keeps_what_was_typed(war):
    gm = war.client()
    answer = send(gm, war, squad(gm, war, "ram-1"), count="2", fate="withdrawn", damage="7")
    [form] = forms_in(answer, "units", form="squad-ram-1")
    assert "damage at most" in answer.text
    assert (form["count"], form["fate"], form["damage"]) == (["2"], ["withdrawn"], ["7"])
    for typed in ({"count": "9"}, {"count": "x"}, {"fate": "eaten"}, {"damage": "-1"}, {"units": ""}):
        assert send(gm, war, squad(gm, war, "ram-1"), **typed).status_code == 400
    assert fates(war, "lions") == {}


def test_two_phones_never_overwrite_each_other(war):
    ana, ben = war.client(war.member("ana", factions=["lions"])), war.client()
    first, second, other = squad(ana, war, "spear-1"), squad(ben, war, "spear-1"), squad(ben, war, "axe-1")
    assert send(ana, war, first, tap="destroyed").status_code == 302
    assert send(ana, war, first, tap="destroyed").status_code == 302  # sent twice, and done once
    assert "Somebody else has just changed" in send(ben, war, second, tap="withdrawn").text
    assert send(ben, war, other, tap="destroyed").status_code == 302
    assert fates(war, "lions") == {"spear-1": ("destroyed", None, 0)}
    assert list(fates(war, "dragons")) == ["axe-1"]


@pytest.mark.parametrize(("rival", "status"), [("axe-1", 302), ("spear-1", 409)])
def test_a_tap_that_lands_between_reading_and_writing(war, monkeypatch, rival, status):
    gm, real, rivals = war.client(), tracking._command, [rival]

    def overtaken(*args, **told):
        if rivals:
            war.do("record-casualties", casualties=[{"unit": rivals.pop(), "fate": "withdrawn"}])
        return real(*args, **told)

    monkeypatch.setattr(tracking, "_command", overtaken)
    assert send(gm, war, squad(gm, war, "spear-1"), tap="destroyed").status_code == status
    assert fates(war, "lions")["spear-1"][0] == ("destroyed" if status == 302 else "withdrawn")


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


def test_bennies_and_a_losing_battle(war):
    gm, had = war.client(), war.battle().bennies["dragons"]
    press(gm, war, "spend-bennies", {"faction": "dragons"})
    assert war.battle().bennies.get("dragons", 0) == had - 1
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
    press(gm, war, "locals", locals_lost="1½")
    assert send(gm, war, stale, locals_lost="1").status_code == 409
    assert war.battle().locals_lost == 1.5
    [form] = forms_in(gm.get(address(war, "result")), "report-result")
    assert (form["locals_lost"], form["loot.prize"], "wrecked" in form) == (["1.5"], [""], False)


def test_only_those_at_the_table_act(war):
    form = squad(war.client(), war, "spear-1")
    for user in (war.member("sam", "spectator"), war.member("olly", factions=["owls"])):
        client = war.client(user)
        page = client.get(address(war, "combat"))
        assert "Spear" in page.text
        assert 'name="command"' not in page.text
        assert send(client, war, form, tap="destroyed", faction="lions").status_code == 403
    assert fates(war, "lions") == {}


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
