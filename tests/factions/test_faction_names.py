import pytest

from factions.models import Faction
from ledger import gateway


@pytest.mark.parametrize("name", ["Ulf’s Élan", "ULF'S ELAN", "Ulf’s  E\u0301lan", "Ulf’s Él\u200ban"])
def test_a_faction_cannot_take_a_rivals_name(new_war, name):
    new_war.found("Ulf’s Élan", "Keep")
    new_war.found("Lions", "Keep")
    for refusal in (
        new_war.refused("found-faction", name=name, headquarters="Hall"),
        new_war.refused("edit", faction="lions", name=name),
    ):
        assert (refusal.code, refusal.field) == ("invalid", "name")
        assert "already a Faction called Ulf’s Élan" in refusal.message


def test_a_retired_factions_name_is_free(war):
    war.do("retire-faction", faction="ninjas")
    war.do("edit", faction="lions", name="Ninjas")
    assert war.faction("lions").name == "Ninjas"


def test_stored_twins_can_still_be_edited(war):
    with gateway.locked(war.campaign.pk):
        Faction.objects.filter(key="dragons").update(name="Lions")
    war.do("edit", faction="dragons", name="LIONS", notes="The other ones")
    assert (war.faction("dragons").name, war.faction("dragons").notes) == ("LIONS", "The other ones")
