"""Seeded random campaigns, checked after every move."""

from collections import Counter
from contextlib import nullcontext
from inspect import getsource

import pytest
from django.db import connection

from battles.selectors import open_battles
from ledger import gateway
from ledger.commands import COMMANDS
from playbook.refusal import Refusal
from tests.support.improviser import Improviser
from tests.support.moving_in import small_club
from tests.support.random_play import LenientPlayer, RandomPlayer
from tests.support.walking import rolled_back
from tests.support.war import War

SEEDS, MOVES = range(12), 240
# The rules are the same on any database, and PostgreSQL takes minutes over so many in one transaction.
MOVES_ON_POSTGRESQL = 120
# Every campaign is given these, by `check_move` and `play_a_campaign`.
ALWAYS_GIVEN = {"undo", "end-campaign", "move-in"}
# Fields and settings that change how a campaign goes. Each must be in some move that is accepted.
OPTIONS = {"npc", "waive", "bricks", "bricks_by_hand", "absent_ground_safe", "victory_glory"}
OPTIONS |= {"spotlight_prices", "production_prices", "fortification_prices", "alert_prices"}


def check_books(state):
    places = {each["key"]: each for each in state["battlefields"]}
    claiming = {battle["victor"] for battle in state["battles"] if battle["phase"] == "spoils"}
    for faction in state["factions"]:
        assert min(faction[name] for name in ("budget", "glory", "sacrifice", "alert", "capacity_left")) >= 0
        held = [key for key, place in places.items() if place["owner"] == faction["key"]]
        assert faction["headquarters"] in (held or [None]) or faction["key"] in claiming
        assert list(faction["counters"]) == [each["key"] for each in state["counters"]]
        assert min(faction["counters"].values(), default=0) >= 0
    assert all(0 <= place["disrupted"] <= place["production"] for place in places.values())
    for unit in state["units"]:
        assert unit["damage"] < max(unit["size"], 1)
        assert not unit["held_at"] or places[unit["held_at"]]["owner"] not in (None, unit["faction"])
    assert all(item["at"] or item["owner"] for item in state["loot"])
    units = {unit["key"]: unit for unit in state["units"]}
    for item in state["loot"]:
        if hero := item["bearer"] and units[item["bearer"]]:
            assert hero["hero"] and hero["faction"] == item["owner"]
            assert not (item["at"] or hero["defeated"] or hero["held_at"])
    assert all(len(place["facilities"]) <= place["production"] for place in places.values())
    assert not state["pending"]
    absent = {each["key"] for each in state["factions"] if each["absent"]}
    players = {each["key"] for each in state["factions"] if each["status"] == "present" and not each["npc"]}
    assert not absent & set(state["offensives"]) and (len(players) >= 2 or state["phase"] == "setup")
    # F2, F5: only a GM can end a development with nobody in it, or confirm what nobody else can.
    unconfirmed = any(each["phase"] == "spoils" and not each["settled"] for each in state["battles"])
    for_the_gm = unconfirmed or (state["phase"] == "development" and players <= absent)
    assert state["waiting_for"] or for_the_gm or state["phase"] in ("setup", "ended")


def play_out_the_round(war):
    """What any GM can always do."""
    round = war.campaign.round
    while (books := war.books).campaign.round == round and books.campaign.phase != "ended":
        battle = next(iter(open_battles(books)), None)
        if battle is None:
            war.to_development()
            war.do("close-development")
        elif battle.phase == "muster":
            war.do("call-off", battle=battle.key, faction=battle.offensive.key)
        elif battle.victor:
            war.do("claim-battlefield", battle=battle.key, faction=battle.victor.key, choice="keep")
        else:
            war.do("report-result", battle=battle.key)


def all_the_goods(dump):
    """All that the Factions hold between them, but not who holds it or where."""
    totals = Counter()
    for faction in dump["faction"]:
        totals.update(
            {name: faction[name] for name in ("budget", "glory", "sacrifice", "alert", "victories")}
        )
        totals.update({f"counter:{key}": count for key, count in faction["counters"].items()})
    whereabouts = (
        "faction_id",
        "held_at_id",
        "at_id",
        "carrier_id",
        "bearer_id",
        "owner_id",
        "first_owner_id",
    )
    things = [
        {name: value for name, value in row.items() if name not in whereabouts}
        for kind in ("unit", "loot", "battlefield")
        for row in dump[kind]
    ]
    return totals, things, [place["pk"] for place in dump["battlefield"] if not place["owner_id"]]


def check_move(war, type, fields):
    """Whether it was done. Refused, it changes nothing; done, undo takes it all back, and that can be undone."""
    before = war.dump()
    try:
        rehearsed = gateway.rehearse(war.books_for(war.gm), type, fields).summary
    except Refusal as refusal:
        assert war.refused(type, **fields).code == refusal.code
        return False
    assert war.dump() == before
    entry = war.do(type, **fields)
    assert entry.summary == rehearsed or entry.dice
    after, revision = war.dump(), war.campaign.revision
    check_books(war.state)
    if type == "strike-deal":
        assert all_the_goods(after) == all_the_goods(before), f"a deal made or lost something: {fields}"
    war.do("undo")
    assert war.dump() == before, f"undoing {type} {fields}"
    war.do("undo", to=revision)
    assert war.dump() == after, f"redoing {type} {fields}"
    return True


def without_a_move():
    """The commands that the random player's source never names."""
    source = getsource(RandomPlayer) + getsource(LenientPlayer)
    return {type for type in COMMANDS if f'"{type}"' not in source} - ALWAYS_GIVEN


def improvise(improviser, types):
    """Check one made-up move of each type that is open, and return the types that were accepted."""
    accepted = set()
    for type in sorted(types):
        if (fields := improviser.fields_for(type)) is not None:
            # Not kept, or it could spend what the hand-written moves need.
            with rolled_back():
                if check_move(improviser.war, type, fields):
                    accepted.add(type)
    return accepted


def play_a_campaign(seed, moves, wanted=frozenset()):
    """From the founding to the end, checking each move. Returns the types and options of those that were done."""
    war, done = War(f"Seed {seed}"), set(ALWAYS_GIVEN)
    random_player, improviser, unscripted = LenientPlayer(war, seed), Improviser(war, seed), without_a_move()
    with nullcontext() if seed % 4 == 2 else rolled_back():  # some play on from there
        assert check_move(war, "move-in", small_club())
    for move in range(1, moves + 1):
        # At every move until it is first accepted, and then now and again.
        done |= improvise(improviser, unscripted - done if move % 5 else unscripted)
        type, fields = random_player.move_among(wanted - done)
        if check_move(war, type, fields):
            done |= {type, *OPTIONS & {*fields, *fields.get("settings", ())}}
        if move % 60 == 0 and war.campaign.round:
            revision = war.campaign.revision
            play_out_the_round(war)
            war.do("undo", to=revision)
    play_out_the_round(war)
    with rolled_back():
        assert check_move(war, "end-campaign", {})
    war.do("set-goal", last_round=war.campaign.round)
    play_out_the_round(war)
    assert war.campaign.phase == "ended"
    return done


def test_a_short_random_campaign_keeps_its_books(db):
    done = play_a_campaign(seed=20, moves=40)
    assert "start-campaign" in done and len(done - OPTIONS) > 6


def test_a_command_is_improvised_from_its_declaration(war):
    improviser = Improviser(war, seed=0)
    assert improviser.fields_for("fortify") is None
    war.to_development()
    war.do("ruling", faction="lions", sacrifice=9, reason="To build with")
    before = war.dump()
    assert any(improvise(improviser, ["fortify"]) for _ in range(30))
    assert war.dump() == before


@pytest.mark.slow
def test_random_campaigns_keep_their_books(db):
    done, wanted, briefly = set(), {*COMMANDS, *OPTIONS}, connection.vendor == "postgresql"
    for seed in SEEDS:
        # The first goes where it will, and the others look for what has not been done yet.
        done |= play_a_campaign(
            seed, MOVES_ON_POSTGRESQL if briefly else MOVES, wanted - done if done else set()
        )
        if briefly or (seed >= 2 and done == wanted):
            return
    pytest.fail(f"No seed had {wanted - done} accepted: write a move in tests/support/random_play.py.")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [11, 12])
def test_a_random_campaign_rewinds_to_every_revision_exactly(db, seed):
    war = War()
    random_player, dumps = RandomPlayer(war, seed), {0: war.dump()}
    for move in range(90):
        random_player.play(1)
        if move % 20 == 19:
            war.do("undo", to=random_player.pick(list(dumps)[-6:]))
        dumps[war.campaign.revision] = war.dump()
    for revision in random_player.random.sample(list(dumps)[:-1], len(dumps) - 1):
        war.do("undo", to=revision)
        assert war.dump() == dumps[revision]
