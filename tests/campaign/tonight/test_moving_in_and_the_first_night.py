"""A club moves in at round 5 and plays its night on phones, with no ruling."""

import re

from playwright.sync_api import expect

from tests.campaign.tonight.test_tonight import add_night
from tests.support.moving_in import SLUG, Thumb, move_the_club_in

SITE = f"/c/{SLUG}/"


def record(thumb, battlefield, attacker, defender, loser):
    """On the recording form: both whole Armies fought."""
    page = thumb.page
    page.get_by_label("Battlefield", exact=True).select_option(battlefield)
    forces = {name: page.get_by_role("group", name=f"The force of {name}") for name in (attacker, defender)}
    for force in forces.values():
        force.get_by_role("button", name="The whole Army fought").click()
    forces[loser].get_by_label("Conceded").check()


def test_a_club_moves_in_and_plays_its_night(open_page, django_user_model):
    page = open_page(django_user_model.objects.create(username="gm"), "/")
    page.set_default_timeout(15_000)
    war, taps = move_the_club_in(page)
    assert taps <= 25
    gm = Thumb(page)

    def tonight():
        page.goto(f"{SITE}desk/")
        return gm

    def phone(name, faction, path=""):
        theirs = open_page(war.member(name, factions=[faction]), SITE + path)
        theirs.set_default_timeout(15_000)
        return Thumb(theirs)

    # One is absent.
    add_night(war)
    phone("isa", "islanders").press("not on").page.close()
    tonight().press("Mark them absent")

    # Table 1 is played on the site, and table 2 is recorded meanwhile.
    gm.press(re.compile("Pick a target.*Dragons")).press("Assault Lion Keep")
    tonight().press(re.compile("Pick a force.*Dragons"))
    page.locator("[name='units.axe-1']").fill("8")
    gm.press(re.compile("^Muster$"))
    tonight()
    page.locator("summary", has_text="Start without them").click()
    gm.press("Yes, start without them")
    expect(page.locator(".table")).to_have_count(2)
    gm.press("Played already")
    record(gm, "fort-crumb", "Ninjas", "Pirates", loser="Ninjas")
    gm.press("Record the battle")
    tonight().press("Enter the result")
    page.locator("[name='units.leona.fate']").select_option("captured:dragons")
    page.locator("[name='conceded.dragons']").check()
    gm.press("Preview the payouts").press("Send the result")

    # The monsters attack.
    tonight().press("Give an extra Offensive to Monsters").press("Played already")
    record(gm, "dojo", "Monsters", "Ninjas", loser="Monsters")
    gm.press("Record the battle")

    # A ransom.
    jailer = phone("dan", "dragons", "factions/dragons/").press("Ransom Leona").press("Send the offer")
    assert jailer.taps <= 3
    jailer.page.close()
    phone("leo", "lions").press("Answer an offer from Dragons").press("Accept the deal").page.close()

    # One more game, which nobody told the site of beforehand.
    tonight().press("Record a battle")
    page.get_by_label("Who attacked?").select_option("pirates")
    record(gm, "dojo", "Pirates", "Ninjas", loser="Ninjas")
    page.get_by_label("If the Battlefield was taken").select_option("keep")
    gm.press("Check it").pick("Record it as one more game").press("Record the battle")
    expect(tonight().page.locator(".clash")).to_have_count(4)
    gm.press("Begin round 6")

    assert "ruling" not in {type for entry in war.campaign.entries.all() for type, _ in entry.steps}
    assert [war.battle(f"battle-{n}").victor.key for n in (1, 2, 3, 4)] == [
        "lions",
        "pirates",
        "ninjas",
        "pirates",
    ]
    assert (war.unit("leona").held_at, war.battlefield("dojo").owner.key) == (None, "pirates")
    assert war.faction("islanders").budget > 4 and war.faction("monsters").budget == 0
    assert (war.campaign.round, war.faction("islanders").absent) == (6, False)
