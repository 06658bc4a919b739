"""E1 to E3: a campaign's battle, settled by a duel."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.members.guests import seat_guest
from campaign.models.notices import Notice
from playbook.cards.catalogue import CARDS, DECKS
from tablegames.duels import gateway
from tablegames.models import Duel, DuelPact
from tests.campaign.members.test_codes import enter
from tests.support.copies import copied
from tests.support.war import War
from tests.tablegames.campaigns.test_campaign_skirmishes import begin, correct, suggested

BATTLE = "/c/border-war/battles/battle-1/"
TERMS, API = f"{BATTLE}duel/", "/api/v1/campaigns/border-war/battles/battle-1/duel/"


@pytest.fixture
@copied
def club(db):
    war = War()
    war.found("Lions", "Lion Keep", "Spear", hero="Leona", glory=9, sacrifice=9)
    war.found("Dragons", "Ash Hold", "Axe", glory=9, sacrifice=9)
    war.found("Ninjas", "Dojo", "Shade", glory=9, sacrifice=9)
    war.do("start-campaign")
    war.ann, war.dan = war.member("ann", factions=["lions"]), war.member("dan", factions=["dragons"])
    war.nia, war.fan = war.member("nia", factions=["ninjas"]), war.member("fan", "spectator")
    return war


def assault(war, spears=4, axes=2, ninjas=None):
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("muster", faction="lions", units=[f"spear-{n + 1}" for n in range(spears)])
    war.do("muster", faction="dragons", garrison=[f"axe-{n + 1}" for n in range(axes)])
    if ninjas:
        war.do("choose-side", faction="ninjas", side=ninjas)
        if ninjas == "attacker":
            war.do("approve-ally", faction="lions", ally="ninjas")
        war.do("muster", faction="ninjas", units=["shade-1", "shade-2"])
    war.do("close-muster", force=True)


def offer(war, user, deck="ninjas", **more):
    return war.client(user).post(API, {"deck": deck, **more}, "application/json")


def agreed(war, proposer=None, other=None):
    assert offer(war, proposer or war.ann).json()["duel"] is None
    return Duel.objects.get(pk=offer(war, other or war.dan, "islanders").json()["duel"])


def end(duel, lives, loser):
    """A concession, with this much Life left."""
    for player, life in zip(duel.state["players"], lives, strict=True):
        player["life"] = life
    duel.save()
    gateway.concede(duel.pk, loser)


def fallen(war):
    return [(each["unit"], each["by"]) for each in suggested(war)["casualties"]]


@pytest.mark.parametrize("underdog", [0, 1])
def test_e2_the_underdog_plays_first_with_life_for_its_bennies_whoever_proposes(club, underdog):
    assault(club)
    duel = agreed(club, *([club.dan, club.ann] if underdog == 0 else [club.ann, club.dan]))
    lives = [each.life for each in gateway.state_of(duel).players]
    assert (duel.to_move, lives[underdog], lives[1 - underdog]) == (underdog, 32, 30)
    assert [deck["cards"] for deck in duel.decks] == [DECKS["ninjas"], DECKS["islanders"]]
    assert club.battle().phase == "combat"
    assert suggested(club) is None


def test_e2_a_betrayal_leaves_the_underdog_and_spent_bennies_give_no_life(club):
    assault(club, spears=2, axes=3, ninjas="attacker")
    club.do("begin-combat")
    club.do("betray", faction="ninjas")
    club.do("spend-bennies", faction="dragons")
    duel = agreed(club)
    assert (duel.to_move, [each.life for each in gateway.state_of(duel).players]) == (1, [30, 30])


def test_e2_even_sides_draw_lots(club):
    assault(club, spears=2)
    assert "drawn by lot" in club.client(club.ann).get(TERMS).text


def test_e3_a_concession_costs_the_life_lost_so_far_and_the_form_is_accepted(club):
    assault(club, ninjas="attacker")
    end(agreed(club), (15, 8), club.ann)
    assert fallen(club) == [("spear-1", None), ("spear-2", None), ("axe-1", "lions"), ("shade-1", None)]
    told = club.client(club.fan).get(API).json()
    assert (told["winner"], told["result"]["conceded"]) == ("defender", ["lions", "ninjas"])
    club.do("report-result", **told["result"])
    assert (club.battle().victor.key, club.unit("shade-1").gone) == ("dragons", "destroyed")
    assert club.client(club.fan).get(API).json()["result"] is None
    assert "won by Dragons" in club.client(club.fan).get(BATTLE).text


def test_e3_an_empty_deck_loses_the_battle_but_no_units_and_meddlers_are_left_out(club):
    assault(club, ninjas="meddler")
    duel = agreed(club)
    duel.state["players"][0] |= {"deck": [], "life": 36}
    duel.save()
    gateway.move(duel.pk, club.dan, gateway.view_of(duel, 1)["moves"][-1])
    assert gateway.state_of(Duel.objects.get()).ending == "deck"
    assert suggested(club) == {"casualties": [], "conceded": ["lions"]}


def test_a_gm_duels_for_the_locals(club):
    club.do("declare-offensive", faction="lions", kind="quest", place="Cave", level=1, prize="Gem")
    club.do("muster", faction="lions", units=["leona", "spear-1"])
    club.do("close-muster", force=True)
    end(agreed(club, other=club.gm), (32, 15), club.gm)
    assert suggested(club) == {"casualties": [], "conceded": [], "locals_lost": 2}


def test_e1_only_the_two_leads_agree_and_only_once(club):
    assault(club, ninjas="attacker")
    for user in (club.nia, club.fan, club.gm):
        assert offer(club, user).status_code == club.client(user).delete(API).status_code == 403
    assert offer(club, club.ann, side="defender").status_code == 403
    assert offer(club, club.ann, "pirates").status_code == 400
    mate = club.member("amy", factions=["lions"])
    assert [offer(club, user).json()["duel"] for user in (mate, club.ann, club.ann)] == [None] * 3
    assert Notice.objects.filter(user=club.dan, link=TERMS).count() == 1
    duel = agreed(club)
    assert offer(club, club.dan).status_code == club.client(club.dan).delete(API).status_code == 409
    assert club.client(club.dan).post(TERMS, {"deck": "ninjas"}).url == f"/duels/{duel.pk}/"
    assert Duel.objects.count() == 1


def test_e1_a_proposal_is_turned_down_or_lapses_with_its_seat(club):
    assault(club)
    offer(club, club.ann)
    assert club.client(club.dan).post(TERMS, {"drop": 1}).url == BATTLE
    assert "turned down" in Notice.objects.get(user=club.ann, link=TERMS).text
    assert club.client().get(API).status_code == 404
    offer(club, club.ann)
    club.member("ann", "spectator")
    assert "ann no longer plays for Lions" in club.client(club.dan).post(TERMS, {"deck": "ninjas"}).text
    assert not Duel.objects.exists()


def test_e1_takes_two_people_and_two_forces_after_the_muster(club):
    assault(club, axes=0)
    assert "each with a force" in offer(club, club.ann).text
    assert "Propose a duel" not in club.client(club.ann).get(BATTLE).text
    club.do("reopen-muster")
    assert "wrong-phase" in offer(club, club.ann).text
    club.do("muster", faction="dragons", garrison=["axe-1"])
    club.do("close-muster", force=True)
    club.member("dan", "spectator")
    club.member("ann", factions=["lions", "dragons"])
    assert "Say which" in offer(club, club.ann).text
    assert "two people" in offer(club, club.ann, side="attacker").text
    assert not DuelPact.objects.exists()


def test_a_duel_counts_only_for_the_forces_that_it_began_with(club):
    assault(club)
    end(agreed(club), (30, 0), club.dan)
    club.do("undo")
    assert fallen(club) == [("axe-1", None), ("axe-2", None)]
    club.do("reopen-muster")
    club.do("muster", faction="lions", units=["spear-1"])
    club.do("close-muster", force=True)
    assert suggested(club) is None
    assert not agreed(club).over


def test_the_later_of_a_skirmish_and_a_duel_fills_in_the_form(club):
    assault(club, spears=1)
    duel, skirmish = agreed(club), begin(club, game="modern")
    correct(club, skirmish, "Spear")
    assert fallen(club) == [("spear-1", None)]
    end(duel, (31, 0), club.dan)
    assert fallen(club) == [("axe-1", None), ("axe-2", None)]


def test_the_battle_page_shows_no_card_and_stays_within_12_queries(club):
    assault(club, ninjas="meddler")
    steps = {
        "Propose a duel": lambda: None,
        "Lions proposed a duel": lambda: offer(club, club.ann, "islanders"),
        "The duel is on": lambda: offer(club, club.dan, "islanders"),
        "Lions won the duel": lambda: gateway.concede(Duel.objects.get().pk, club.dan),
    }
    for words, step in steps.items():
        step()
        for client in (club.client(club.dan), club.client()):
            with CaptureQueriesContext(connection) as queries:
                seen = client.get(BATTLE).text
            assert words in seen
            assert len(queries) <= 12
            seen += client.get(TERMS).text + client.get(API).text
            assert not [key for key in DECKS["islanders"] if CARDS[key].name in seen]
    for user in (club.gm, club.fan, club.nia):
        for start in ("/duels", "/api/v1/duels"):
            assert club.client(user).get(f"{start}/{Duel.objects.get().pk}/").status_code == 404


def test_a_sign_in_code_plays_its_battles_duel_and_no_other(club):
    guest, code = seat_guest(club.campaign, "Tom", ["dragons"])
    assault(club)
    offer(club, club.ann)
    tom = enter(code)
    table = tom.post(TERMS, {"deck": "ninjas"}).url
    other = gateway.start([gateway.Entrant(user, DECKS["ninjas"]) for user in (guest.user, club.ann)])
    pages = (table, f"/duels/{other.pk}/", "/duels/", f"/duels/{10**30}/")
    assert [tom.get(each).status_code for each in pages] == [200, 403, 403, 403]
    move = tom.get(f"/api/v1{table}").json()["moves"][-1]
    assert tom.post(f"/api/v1{table}moves/", move, "application/json").status_code == 200
