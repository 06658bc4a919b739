"""Moving in, by the page and by the API."""

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from battles.models import Story
from campaign.starting.grid.template import XLSX
from factions.models import Unit
from ledger.models import Campaign
from tests.campaign.imports.test_import import export, imported
from tests.support.moving_in import ARMIES, NAME, SLUG, STORY, cells, small_club
from tests.support.walking import HOSTILE, JSON, as_sent
from tests.support.war import War

PAGE, HERE, API = "/new/move-in/", "/c/border-war/setup/move-in/", "/api/v1/move-in/"


@pytest.fixture
def gm(db):
    client = Client()
    client.force_login(
        User.objects.get_or_create(username="gm")[0], "django.contrib.auth.backends.ModelBackend"
    )
    return client


def form_of(answer):
    return as_sent(BeautifulSoup(answer.text, "html.parser").select_one("main form"))


def upload(content):
    return SimpleUploadedFile("club", content.encode() if isinstance(content, str) else content)


def test_a_club_is_checked_mended_and_stored_as_one_entry_that_one_undo_removes(gm):
    slipped = cells().replace("12.5", "12.6").replace("Non-player", "Non-player\tKudos\tRenown")
    slipped = slipped.replace("\t3\t1\t2\tNorth\t", "\t\t1\t2\tNorth\t\t3\t7")
    shown = gm.post(PAGE, form_of(gm.get(PAGE)) | {"name": NAME, "cells": slipped})
    assert "C6 (Lions, Budget)</a>: This goes in steps of 0.25" in shown.text
    typed = {
        "armies.list": list(ARMIES.values()),
        "story": [STORY],
        "factions.meaning": ["glory", "counter"],
        "settings.alert_prices": ["5, 5, 2"],
    }
    refused = gm.post(PAGE, form_of(shown) | typed | {"move": "1"})
    form = form_of(refused)
    assert refused.status_code == 400 and not Campaign.objects.exists()
    assert (form["armies.list"], form["story"], form["name"]) == (typed["armies.list"], [STORY], [NAME])
    assert (form["factions.budget"][0], form["factions.glory"][0]) == ("12.6", "3")

    form["factions.budget"][0] = "12,5"
    unseen = gm.post(PAGE, form | {"armies.list": [*form["armies.list"][:-1], "Skeleton: 10"], "move": "1"})
    assert "Not moved in yet" in unseen.text and "10 was read as a count" in unseen.text
    for _ in range(2):
        assert gm.post(PAGE, form | {"move": "1"}).url == f"/c/{SLUG}/"

    war = War.latest()
    state, lions = war.state, war.faction("lions")
    assert (Campaign.objects.count(), state["revision"], state["round"]) == (1, 1, 5)
    assert (state["offensives"], war.books.settings.alert_prices) == (["dragons", "ninjas"], (5, 5, 2))
    assert (lions.budget, lions.glory, lions.team, lions.counters) == (12.5, 3, "North", {"renown": 7})
    assert (lions.headquarters.fortification, war.faction("monsters").npc) == (3, True)
    assert (len(state["battlefields"]), len(state["units"]), war.unit("leona").hero) == (9, 57, True)
    assert (war.loot("sun-blade").at.key, war.loot("ruby").owner.key) == ("lion-keep", "dragons")
    assert (Story.objects.get().kind, Story.objects.get().text) == ("post", STORY)
    for path in ("", "map/", "history/", "standings/", "story/", "factions/lions/"):
        assert gm.get(f"/c/{SLUG}/{path}").status_code == 200
    war.do("undo")
    assert war.campaign.phase == "setup" and war.books.settings.offensives_per_round == 1
    assert not any(rows for kind, rows in war.dump().items() if kind != "campaign")

    here = reverse("move-in-here", args=[SLUG])
    again = gm.post(here, form_of(gm.get(here)) | {"cells": cells()})
    assert gm.post(here, form_of(again) | {"story": STORY, "move": ""}).status_code == 302
    assert war.campaign.round == 5 and Story.objects.get().text == STORY


def test_the_template_moves_in_as_it_stands(gm):
    template = gm.get(f"{PAGE}template/").content
    shown = gm.post(PAGE, {"file": upload(template)})
    assert not shown.context["faults"] and not shown.context["doubts"]
    assert gm.post(PAGE, form_of(shown) | {"move": "1"}).url == "/c/the-war-of-the-toy-chest/"
    war = War.latest()
    assert (war.campaign.round, war.state["offensives"]) == (5, ["soapdish-pirates"])
    assert (war.unit("rider-1").stat_card.move, war.unit("rider-1").value) == ('10"', 2.5)
    assert war.unit("deckhand-12").held_at.key == "castle-marigold"

    made = gm.post(
        API,
        {
            "file": upload(gm.get(f"{API}template/", headers={"Accept": XLSX}).content),
            "name": "Again",
            "story": STORY,
        },
    )
    assert (made.status_code, made.json()["warnings"], Story.objects.get().text) == (201, [], STORY)
    assert all(made.json()[part] == war.state[part] for part in ("factions", "battlefields", "units", "loot"))


def test_more_cells_are_added_and_a_paste_that_cannot_be_read_is_kept(gm):
    assert gm.post(PAGE, {"name": NAME}).status_code == 400
    assert not gm.post(PAGE, {"name": NAME, "blank": "1"}).context["faults"]
    form = form_of(
        gm.post(PAGE, {"cells": f"Faction\tHQ\tBudget\t{HOSTILE}\n{HOSTILE}\tKeep\t1\tx\nElves\tWood\t2"})
    )
    refused = gm.post(PAGE, form | {"cells": "what is this", "move": "1"})
    assert HOSTILE not in refused.text and "No Factions, Battlefields" in refused.text
    assert form_of(refused)["cells"] == ["what is this"]
    more = form_of(
        gm.post(PAGE, form_of(refused) | {"cells": "Faction;Glory\nelves;4\nOrcs;1\n\nOrcs army\n3x Axe"})
    )
    assert more["cells"] == [""] and more["armies.list"] == ["", "", "3x Axe"]
    assert (more["factions.budget"], more["factions.glory"]) == (["1", "2", "", ""], ["", "4", "1", ""])
    assert gm.post(PAGE, more | {"move": "1"}).status_code == 400  # it has no name
    assert gm.post(PAGE, more | {"name": NAME, "move": "1"}).url == f"/c/{SLUG}/setup/"


def test_what_the_rules_refuse_is_named_and_leaves_no_campaign(gm):
    form = form_of(gm.post(PAGE, {"name": NAME, "cells": cells()})) | {"armies.list": list(ARMIES.values())}
    del form["owned"]
    form = form_of(gm.post(PAGE, form))
    refused = gm.post(PAGE, form | {"move": "1"})
    assert [note.about for note in refused.context["faults"]] == ["Army of Lions"]
    assert refused.status_code == 400 and not Campaign.objects.exists()


def test_only_a_gm_moves_into_a_campaign_and_only_while_it_is_empty(new_war):
    gm = new_war.client()
    assert HERE in gm.get("/c/border-war/setup/").text
    assert new_war.client(new_war.member("ann")).get(HERE).status_code == 403
    form = form_of(gm.post(HERE, form_of(gm.get(HERE)) | {"cells": cells()})) | {"move": "1", "story": STORY}
    assert [gm.post(HERE, form).url for _ in range(2)] == ["/c/border-war/"] * 2
    assert (new_war.campaign.revision, Story.objects.count(), gm.get(HERE).status_code) == (1, 1, 302)
    late = gm.post(HERE, form | {"nonce": "another"})
    assert late.status_code == 400 and form_of(late)["factions.name"] == form["factions.name"]


def test_the_api_previews_names_the_cell_and_stores_all_or_nothing(new_war):
    gm, slipped = new_war.client(), cells().replace("12.5", "lots").replace("Moor\t", "Moor\tElves")
    faults = gm.post(f"{API}preview/", {"file": upload(slipped)}).json()["faults"]
    assert [each["cell"] for each in faults] == ["C6", "B22"]
    refused = gm.post(API, {"file": upload(slipped), "name": NAME}).json()
    assert refused["message"] == f"{faults[0]['message']} The preview names 1 more."
    assert gm.post(API, {"file": upload(cells())}).json()["field"] == "name"
    assert gm.post(API, {}, JSON).status_code == 400
    preview = gm.post(f"{API}preview/", {"file": upload(cells())}).json()
    assert Campaign.objects.count() == 1
    assert new_war.do("move-in", **preview["club"]).summary == preview["summary"]


def test_more_units_than_a_campaign_holds_are_refused(new_war):
    horde = {"name": "Horde", "units": [{"name": "Imp", "count": 500}] * 40 + [{"name": "Straw"}]}
    assert "room for 20,000 living units" in new_war.refused("move-in", factions=[horde]).message


def test_prisoners_bearers_and_counters_arrive_and_outlast_an_export(new_war):
    new_war.do("move-in", **small_club())
    assert new_war.faction("ninjas").headquarters.disrupted == 1
    assert (new_war.loot("crown").bearer.faction.key, new_war.unit("spear-4").held_at.key) == (
        "lions",
        "hold",
    )
    assert imported(export(new_war)).state["units"] == new_war.state["units"]


@pytest.mark.slow
def test_a_club_at_the_limits_is_one_entry_too(gm):
    rows = [("Round", 900), ("Faction", "HQ", "Budget"), *((f"F{n}", f"Place {n}", n) for n in range(32))]
    rows += [("Battlefield", "Owner"), *((f"Place {n}", f"F{n % 32}") for n in range(500))]
    rows += [("Loot", "Value", "Owner"), *((f"Gem {n}", 1, f"F{n % 32}") for n in range(2000))]
    rows += [("Faction", "Unit", "Count"), *((f"F{n // 5}", "Spear", 125) for n in range(160))]
    assert gm.post(API, {"file": upload(cells(rows)), "name": NAME}).status_code == 201
    war = War.latest()
    assert war.campaign.entries.get().summary.startswith(
        "32 Factions arrived, with 500 Battlefields, 20000 units and 2000 loot items."
    )
    assert Unit.objects.count() == 20_000
    war.do("undo")
    assert not Unit.objects.exists() and not war.state["battlefields"]
