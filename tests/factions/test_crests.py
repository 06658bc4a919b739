import json
from importlib import import_module

import pytest
from bs4 import BeautifulSoup
from defusedxml import ElementTree
from django.apps import apps

from campaign.maps.drawing import draw_map
from campaign.seasons.founding import new_season
from factions.crests import next_crest
from factions.models import Faction
from ledger import gateway
from ledger.ui.art.crests import EMBLEMS, SHAPES, Crest, crest_parts
from playbook.refusal import Refusal
from tests.campaign.imports.test_import import VERSION_1, export, imported
from tests.support.open_forms import OpenForm


def crests(campaign):
    return list(Faction.objects.filter(campaign=campaign).order_by("pk").values_list("crest_shape", "emblem"))


@pytest.mark.parametrize("name", ["Smiths", "Lions"])
def test_a_full_campaign_has_no_crest_twice_and_uses_every_emblem_first(name):
    taken = []
    for _ in range(32):
        taken.append(next_crest(name, taken))
    assert len(set(taken)) == 32
    assert {emblem for _, emblem in taken[: len(EMBLEMS)]} == EMBLEMS.keys()


def test_every_crest_is_a_drawing_of_its_own():
    drawn = {crest_parts(Crest("#c9302c", shape, emblem)) for shape in SHAPES for emblem in EMBLEMS}
    assert len(drawn) == len(SHAPES) * len(EMBLEMS)
    for parts in drawn:
        ElementTree.fromstring(f"<svg>{parts}</svg>")


def test_a_new_faction_gets_a_crest_that_suits_it(war):
    assert crests(war.campaign) == [("shield", "lion"), ("banner", "dragon"), ("round", "star")]


def test_a_crest_is_picked_in_whole_or_in_part_but_never_a_rivals(new_war):
    new_war.found("Owls", "Oak", crest_shape="round", emblem="moon")
    new_war.found("Bats", "Cave", emblem="moon")
    assert crests(new_war.campaign) == [("round", "moon"), ("shield", "moon")]
    copycat = {"name": "Moths", "headquarters": "Lamp", "crest_shape": "round", "emblem": "moon"}
    assert "crest of Owls" in new_war.refused("found-faction", **copycat).message
    assert "crest of Owls" in new_war.refused("edit", faction="bats", crest_shape="round").message
    assert new_war.refused("edit", faction="bats", emblem="teapot").field == "emblem"
    assert "Only a Faction" in new_war.refused("edit", battlefield="oak", emblem="sun").message
    assert (
        new_war.do("edit", faction="bats", crest_shape="round", emblem="sun").summary
        == "Bats took a new crest."
    )
    new_war.do("undo")
    assert [each["emblem"] for each in new_war.state["factions"]] == ["moon", "moon"]


def test_a_player_picks_a_crest_and_it_shows_everywhere(war):
    client = war.client(war.member("ana", factions=["lions"]))
    form = OpenForm.having(client, "/c/border-war/edit/faction/lions/", "emblem")
    assert form.send({"crest_shape": "hexagon", "emblem": "anchor"}).status_code == 302
    drawn = crest_parts(Crest(war.faction("lions").colour, "hexagon", "anchor"))
    for page in ("", "factions/lions/", "map/"):
        assert drawn in client.get(f"/c/border-war/{page}").content.decode(), page
    assert drawn in client.get("/api/v1/campaigns/border-war/export/?as=html").getvalue().decode()
    board = BeautifulSoup(draw_map(war.books, standalone=True), "html.parser")
    assert [len(board.select(each["href"])) for each in board.select("use")] == [1, 1, 1]


def test_stored_factions_get_crests_of_their_own(war):
    give = import_module("factions.migrations.0007_crests").give
    with gateway.locked(war.campaign.pk):
        Faction.objects.update(crest_shape="", emblem="", name="Sea Lions")
        give(apps, "default")
    assert crests(war.campaign) == [("shield", "lion"), ("banner", "skull"), ("round", "star")]


def test_an_old_export_and_its_next_season_get_crests_of_their_own(db):
    war = imported(VERSION_1.read_bytes())
    given = crests(war.campaign)
    assert len(set(given)) == len(given) > 1
    assert all(shape in SHAPES and emblem in EMBLEMS for shape, emblem in given)
    season = crests(new_season(war.books_for(war.gm), "Again", "founding"))
    assert season == given[: len(season)] != []


def test_an_import_refuses_an_unknown_emblem(war):
    document = json.loads(export(war))
    document["factions"][1]["emblem"] = "teapot"
    with pytest.raises(Refusal, match=r"factions\.1\.emblem"):
        imported(json.dumps(document).encode())
