import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.drawn_forms import form_in
from tests.support.war import border_war


def page_of(row, model=""):
    return f"/admin/factions/{model or type(row).__name__.lower()}/{row.pk}/change/"


def mend(war, url, typed, user=None, meanwhile=None):
    client = war.client(user)
    form = form_in(client.get(url), "mend")
    if meanwhile:
        meanwhile()
    return client.post(url, {**form, "reason": "Miscounted", **typed})


def latest(war):
    return war.campaign.entries.latest("revision")


def test_only_what_was_changed_is_ruled_on(war):
    def meanwhile():
        war.do("ruling", faction="lions", glory=7, reason="Feat")

    assert mend(war, page_of(war.faction("lions")), {"budget": "2½"}, meanwhile=meanwhile).status_code == 302
    assert (war.faction("lions").budget, war.faction("lions").glory) == (2.5, 7)
    assert latest(war).type == "ruling"
    assert latest(war).inputs == {"faction": "lions", "budget": 2.5, "reason": "Miscounted"}


def test_a_faction_and_its_rows_are_one_entry_and_one_undo(war):
    before, spear, keep = war.dump(), war.unit("spear-1").pk, war.battlefield("lion-keep").pk
    typed = {
        "name": "Åsa's <b>",
        f"unit-{spear}-name": "Sven",
        f"unit-{spear}-destroyed": "on",
        f"battlefield-{keep}-fortification": "3",
    }
    assert mend(war, page_of(war.faction("lions")), typed).status_code == 302
    assert latest(war).type == "batch"
    assert (war.unit("spear-1").name, war.unit("spear-1").gone) == ("Sven", "destroyed")
    assert (war.faction("lions").name, war.battlefield("lion-keep").fortification) == ("Åsa's <b>", 3)
    war.do("undo")
    assert war.dump() == before


def test_a_rename_keeps_its_reason(war):
    mend(war, page_of(war.battlefield("dojo")), {"name": "Temple"})
    assert (latest(war).type, latest(war).summary) == ("edit", "Dojo became Temple. Why: Miscounted")


def test_a_hero_can_fall_and_come_back_under_another_name(war):
    unit_page = page_of(war.unit("kai"))
    assert mend(war, page_of(war.unit("kai"), "hero"), {"destroyed": "on"}).url == unit_page
    mend(war, unit_page, {"destroyed": "false", "name": "Kai II", "held_at": "ash-hold"})
    assert (war.unit("kai").name, war.unit("kai").gone) == ("Kai II", "")
    mend(war, page_of(war.unit("kai"), "prisoner"), {"held_at": ""})
    assert war.unit("kai").held_at is None


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("unit-{leona}-size", "3", "H1"),
        ("unit-{leona}-value", "lots", "is not a number"),
        ("unit-{leona}-name", "", "cannot be left blank"),
        ("budget", "-1", "Budget"),
        ("colour", "plaid", "#1f63c6"),
        ("reason", " ", "Say why"),
    ],
)
def test_a_refusal_is_beside_its_field_and_keeps_what_was_typed(war, name, text, said):
    name, before = name.format(leona=war.unit("leona").pk), war.dump()
    answer = mend(war, page_of(war.faction("lions")), {"glory": "9", name: text})
    assert answer.status_code == 400
    assert said in answer.text.split(f'id="mend-{name}_error"')[1].split("</ul>")[0]
    assert {"glory": "9", name: text}.items() <= form_in(answer, "mend").items()
    assert war.dump() == before


def test_a_site_administrator_mends_any_campaign_under_their_own_name(war):
    root = User.objects.create(username="root", is_staff=True)
    mend(war, page_of(war.faction("lions")), {"alert": "2", "notes": "Loud"}, root)
    assert (war.faction("lions").alert, latest(war).actor) == (2, "root")


def test_a_large_army_is_paged_and_costs_no_more_queries(war):
    client, url = war.client(), page_of(war.faction("lions"))

    def queries():
        with CaptureQueriesContext(connection) as seen:
            client.get(url)
        return len(seen)

    few = queries()
    war.do("ruling", faction="lions", budget=100, alert=50, reason="Rich")
    war.do("ruling", battlefield="lion-keep", production=50, reason="Busy")
    war.to_development()
    war.do("recruit", faction="lions", name="Pike", count=40)
    assert queries() <= few + 1
    assert len(client.get(url, {"unit-page": 2}).context["tables"][0].lines) == 17


def test_a_gm_mends_a_round_2_casualty_in_round_4(open_page, tmp_path):
    war = border_war()
    for round in (1, 2, 3):
        if round == 2:
            war.assault("dragons", "dojo", ["axe-1", "axe-2"])
            war.do("report-result", casualties=[{"unit": "axe-2", "fate": "destroyed"}], conceded=["dragons"])
            if not war.battle().confirmed:
                war.do("confirm-result")
        war.to_development()
        war.do("recruit", faction="lions", name=f"Levy {round}")
        war.do("close-development")
    assert (war.campaign.round, war.unit("axe-2").gone, war.gm.is_staff) == (4, "destroyed", False)
    expected, revision = war.dump(), war.campaign.revision
    next(row for row in expected["unit"] if row["key"] == "axe-2")["gone"] = ""

    page = open_page(war.gm, f"/c/{war.slug}/desk/", width=1280)
    page.get_by_text("Mend a mistake").click()
    page.get_by_role("link", name="Search everything").click()
    page.screenshot(path=tmp_path / "overview.png", full_page=True)
    page.get_by_role("link", name="Units", exact=True).click()
    page.get_by_role("link", name="Destroyed", exact=True).click()
    page.locator("#result_list tbody th a").click()
    page.get_by_label("Destroyed").uncheck()
    page.get_by_label("Why?").fill("It was only knocked over")
    page.get_by_role("button", name="Save").click()
    assert "Why: It was only knocked over" in page.inner_text(".messagelist")
    assert (war.dump(), war.campaign.revision) == (expected, revision + 1)

    page.goto(page_of(war.faction("dragons")))
    page.get_by_label("Cinder: Size").fill("4")
    page.get_by_label("Why?").fill("He grew")
    page.get_by_role("button", name="Save").click()
    assert "A Hero is always Size 1" in page.inner_text("#unit-table td.errors")
    page.screenshot(path=tmp_path / "faction.png", full_page=True)
    page.set_viewport_size({"width": 375, "height": 812})
    page.screenshot(path=tmp_path / "phone.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
