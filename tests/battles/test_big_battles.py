"""A battle's pages grow no faster than its units, however many Factions bring them."""

import pytest
from bs4 import BeautifulSoup

from ledger import work
from tests.support.tabletop import address, fates
from tests.support.walking import as_sent
from tests.support.war import War

pytestmark = pytest.mark.django_db
# 25 units. A Faction's keys and names are all of one length, so that each adds the same bytes.
ARMY = {"Spear": (8, 1), "Bow": (6, 1), "Axe": (6, 1), "Horse": (4, 2), "Ram": (1, 2)}


def crowd(count):
    """The first Faction is about to assault the second."""
    war, steps = War(f"Crowd {count:02}"), []
    for number in range(10, 10 + count):
        figures = {"budget": 99, "glory": 9, "sacrifice": 9, "alert": 2}
        steps.append(
            {"type": "found-faction", "name": f"Clan {number}", "headquarters": f"Fort {number}", **figures}
        )
        rows = [
            {"name": f"{name}{number}", "count": many, "size": size} for name, (many, size) in ARMY.items()
        ]
        steps.append({"type": "recruit-list", "faction": f"clan-{number}", "units": rows})
    war.do("batch", commands=[*steps, {"type": "start-campaign"}])
    return war


def to_combat(war):
    state = war.state
    steps = [{"type": "declare-offensive", "faction": "clan-10", "kind": "assault", "battlefield": "fort-11"}]
    for place, faction in enumerate(each["key"] for each in state["factions"]):
        units = [unit["key"] for unit in state["units"] if unit["faction"] == faction]
        steps += [{"type": "choose-side", "faction": faction, "side": "meddler"}] * (place > 1)
        steps.append({"type": "muster", "faction": faction, "garrison" if place == 1 else "units": units})
    war.do("batch", commands=[*steps, {"type": "close-muster"}, {"type": "begin-combat"}])
    return war


def pages(count):
    """How to ask for each page, in turn."""
    war = crowd(count)
    gm, typed = war.client(), {"faction": "clan-10", "kind": "assault", "battlefield": "fort-11", "story": ""}
    for number in range(10, 10 + count):
        typed[f"side.clan-{number}"] = "meddler"
        for name, (many, _) in ARMY.items():
            typed[f"sent.{name.lower()}{number}" + "-1" * (many > 1)] = many
    yield "blank record", lambda: gm.get(f"/c/{war.slug}/record/")
    yield "record", lambda: gm.post(f"/c/{war.slug}/record/", typed)
    to_combat(war)
    yield "tracker", lambda: gm.get(address(war, "combat"))
    yield "result", lambda: gm.get(address(war, "result"))
    yield "sheet", lambda: gm.get(f"/c/{war.slug}/print/battle/battle-1/")


@pytest.mark.slow
def test_no_page_grows_faster_than_the_units():
    sizes = {}
    for count in (4, 6, 11, 16):
        for name, ask in pages(count):
            answer = ask()
            assert answer.status_code == 200 and f"Ram{9 + count}" in answer.text
            assert "record" not in name or f"units.ram{9 + count}.fate" in answer.text
            sizes.setdefault(name, []).append(len(answer.content))
    assert sizes["blank record"][-1] < 500_000
    for name, (four, six, eleven, sixteen) in sizes.items():
        assert sixteen <= 4 * four, (name, sizes[name])
        # The frame's own bytes cannot hide a square here: five more Factions cost what the five before did.
        assert sixteen - eleven <= 1.02 * (eleven - six), (name, sizes[name])


@pytest.mark.slow
def test_in_a_big_battle_the_result_names_factions_by_typing():
    war = to_combat(crowd(5))
    war.do("record-casualties", casualties=[{"unit": "bow11-1", "fate": "captured", "by": "clan-12"}])
    gm, url = war.client(), address(war, "result")
    form = as_sent(BeautifulSoup(gm.get(url).text, "html.parser").select_one("form[data-draft]"))
    assert "Clan 12" in form["units.bow11-1.by"]
    form["units.spear11-1.count"][0], form["units.spear11-1.by"][0] = "8,0", " clan  14"
    form |= {"units.ram11.fate": "withdrawn", "units.ram11.by": "Clan 13", "glory_to.clan-11.0": "Clan 13"}
    for field in ("units.ram10.by", "glory_to.clan-11.1"):
        refused = gm.post(url, form | {"units.ram10.fate": "destroyed", field: "Clam 12"})
        assert refused.text.count("is called “Clam 12”") == 2 and 'value="Clam 12"' in refused.text
    slip = {"units.axe11-1.count": "0.0", "units.axe11-1.by": "Clan 12"}
    assert "“Destroyed by Clan 12” counts 0" in gm.post(url, form | slip).text
    assert gm.post(url, form | {"send": gm.post(url, form).context["seal"]}).status_code == 302
    assert war.battle().report["glory_to"] == {"clan-11": ["clan-13", None, None]}
    work.catch_up(war.campaign.pk)
    met = {fate[:2] for fate in fates(war, "clan-11").values()}
    assert met == {("destroyed", "clan-14"), ("captured", "clan-12"), ("withdrawn", None)}
