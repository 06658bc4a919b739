"""The guided set-up."""

from playbook.settings import Settings
from tests.support.drawn_forms import send

SETUP = "/c/border-war/setup/"


def test_a_gm_goes_from_nothing_to_round_one(new_war):
    gm = new_war.client()
    assert gm.get(SETUP).context["step"] == "rules"
    saved = gm.post(SETUP, {"command": "change-settings", "settings.start_budget": "20,5"}, follow=True)
    assert saved.context["step"] == "factions"
    start = gm.get(f"{SETUP}?step=start").text
    assert "at least two Factions" in start
    assert "Start the campaign" not in start
    for name in ("Lions", "Dragons"):
        gm.post(
            SETUP, {"command": "found-faction", "name": name, "headquarters": "Keep", "colour": "#12908e"}
        )
    assert (new_war.faction("lions").colour, new_war.faction("lions").budget) == ("#12908e", 20.5)
    assert gm.get(SETUP).context["step"] == "armies"
    new_war.do("recruit", faction="lions", name="Spear", count=3)
    assert "3 units, worth 3Ü" in gm.get(SETUP).text
    gm.post(SETUP, {"command": "add-battlefield", "name": "Moor", "owner": "", "production": "2"})
    assert (new_war.battlefield("moor").owner, new_war.battlefield("moor").production) == (None, 2)
    assert "no Army yet for Dragons." in gm.get(f"{SETUP}?step=start").text
    assert gm.post(SETUP, {"command": "start-campaign"}).url == "/c/border-war/"
    assert new_war.campaign.round == 1
    assert gm.get(SETUP).url == "/c/border-war/"


def test_a_refusal_keeps_what_was_typed(new_war):
    typed = {"command": "found-faction", "name": "Lions", "headquarters": " ", "colour": "#12908e"}
    refused = new_war.client().post(SETUP, typed)
    assert refused.status_code == 400
    assert 'value="Lions"' in refused.text
    assert 'value="#12908e" checked' in refused.text


def test_a_player_is_led_to_recruit_and_can_do_no_more(new_war):
    new_war.found("Lions", "Lion Keep")
    new_war.found("Dragons", "Ash Hold")
    ann = new_war.client(new_war.member("ann", factions=["lions"]))
    sue = new_war.client(new_war.member("sue", "spectator"))
    for path in (SETUP, "/c/border-war/"):
        assert ann.get(path).text.count("Recruit<") == 1
        assert "Recruit<" not in sue.get(path).text
    for client in (ann, sue):
        assert client.post(SETUP, {"command": "start-campaign"}).status_code == 403
    assert new_war.campaign.phase == "setup"


def test_the_set_up_offers_the_prices_from_the_clubs_own_book(new_war):
    gm = new_war.client()
    assert "house defaults, not the book’s" in gm.get(SETUP).text
    send(gm, SETUP, "change-settings", {"settings.fortification_prices": "5, 5, 2"})
    assert new_war.books.settings == Settings(fortification_prices=(5, 5, 2))
