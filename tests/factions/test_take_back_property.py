"""An accepted take-back leaves what the same history leaves without that command.

The other history is really played: by a rewind, and then each remaining command through the gateway.
"""

from collections import Counter
from contextlib import suppress
from itertools import count

import pytest

from ledger.history import standing
from ledger.snapshots import columns, game_models
from playbook.refusal import Refusal
from tests.support.random_play import RandomPlayer
from tests.support.walking import rolled_back
from tests.support.war import War

# R2: by another Faction, these are in the way only if they used what the command gave.
HARMLESS = {"recruit", "recruit-list", "upgrade-unit", "dismiss-unit", "fortify", "finish-development"}


def by_key(war):
    """Every live row, without the ids and revisions that another history numbers otherwise."""
    dump = war.dump()
    keys = {model: {row["pk"]: row["key"] for row in dump[kind]} for kind, model in game_models().items()}
    for kind, model in game_models().items():
        links = {
            name: keys[field.related_model] for name, field in columns(model).items() if field.is_relation
        }
        for row in dump[kind]:
            row.update({name: known.get(row[name]) for name, known in links.items()}, pk=None)
            row.update(moved_at=None, reopened_at=None)  # these are revisions
    for battle in dump["battle"]:
        # Its words stay as they were told, with the names of that day. All else in it must still be true.
        for part, told in (("events", "text"), ("payouts", "name")):
            for each in (battle["outcome"] or {}).get(part, ()):
                del each[told]
    return dump


def name_apart(fields, numbers):
    """Things with names of their own get the same keys in both histories."""
    for part in (*fields.get("units", ()), *fields.get("commands", ()), fields):
        for name in ("name", "headquarters") if isinstance(part, dict) and "reason" not in part else ():
            if name in part:
                part[name] = f"Thing {next(numbers)}"


def played_without(war, history, left_out):
    """`history` holds the entries that stand, and those taken back. None if it cannot be played."""
    start = min(left_out)
    for entry in reversed(history):
        if entry.takes_back and entry.revision > start:
            start = min(start, entry.takes_back)
    with rolled_back():
        war.do("undo", to=start - 1)
        for entry in history:
            if (
                entry.revision > start
                and entry.revision not in left_out | taken(history)
                and not entry.takes_back
            ):
                rolled = {name.partition(":")[2]: face for name, face in entry.dice.items()}
                rolls = {"rolls": entry.inputs["rolls"] | rolled} if rolled else {}
                try:
                    war.do(entry.type, **entry.inputs | rolls)
                except Refusal:
                    return None
        return by_key(war)


def taken(history):
    return {entry.takes_back for entry in history if entry.takes_back}


def try_taking_back(war, history, faction, tally):
    own = [each for each in history if each.given_for == faction and each.revision not in taken(history)]
    later = [each for each in history if own and each.revision > own[-1].revision]
    try:
        entry = war.do("take-back", faction=faction)
    except Refusal as refusal:
        same_phase = own and own[-1].round == war.campaign.round and own[-1].type in HARMLESS | {"give"}
        if refusal.code == "too-late" and same_phase and all(each.type in HARMLESS for each in later):
            assert played_without(war, history, {own[-1].revision}) is None, refusal.message
        tally[refusal.code] += 1
        return
    assert entry.takes_back == own[-1].revision
    history.append(entry)
    assert by_key(war) == played_without(war, history, {entry.takes_back}), entry.summary
    assert not standing(war.campaign)(entry.takes_back)
    tally["from under others" if later else "from the top"] += 1


def check_seed(seed, moves):
    war, history, tally, numbers = War(offensives_per_round=1 + seed % 2), [], Counter(), count()
    random_player = RandomPlayer(war, seed)
    for _ in range(moves):
        type, fields = random_player.move()
        name_apart(fields, numbers)
        if type == "take-back" or (random_player.factions and random_player.odds(0.2)):
            try_taking_back(war, history, random_player.key(random_player.factions), tally)
            continue
        with suppress(Refusal):
            history.append(war.do(type, **fields))
    return tally


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
def test_a_take_back_leaves_what_the_history_without_it_leaves(db, seed):
    tally = check_seed(seed, 200)
    assert tally["from under others"] >= 3 and tally["too-late"] >= 3, tally
