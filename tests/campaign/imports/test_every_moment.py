"""Whatever state the commands can reach is exported, and imports."""

import json
from pathlib import Path

import pytest
from django.db import connection

from campaign.seasons.founding import STARTS, new_season
from ledger import gateway, work
from playbook.refusal import Refusal
from tests.campaign.imports.test_import import check_round_trip, export, imported
from tests.campaign.test_random_campaigns import play_out_the_round
from tests.support.random_play import LenientPlayer
from tests.support.walking import rolled_back
from tests.support.war import War

FIXTURES = Path(__file__).parents[2] / "fixtures"
MOVES, MOVES_ON_POSTGRESQL = 160, 40


class Reckless(LenientPlayer):
    """Also leaves ground undefended, and gives long runs of moves as one batch."""

    def mustering(self, battle, party):
        if party.faction == battle.defender and self.odds(0.3):
            return "muster", {"faction": party.faction.key}
        return super().mustering(battle, party)

    def run_of(self, length):
        commands = []
        with rolled_back():
            while len(commands) < length:
                type, fields = self.move()
                if type not in ("batch", "take-back") and self.accepted(self.war.do, type, fields):
                    commands.append({"type": type, **fields})
        return "batch", {"commands": commands}

    @staticmethod
    def accepted(give, type, fields):
        try:
            return give(type, **fields)
        except Refusal:
            return None

    def moments(self, moves, opening):
        """Stops after each entry, so also where work is owed."""
        war = self.war
        while moves:
            if opening or self.odds(0.03):
                move, opening = self.run_of(opening or 12), 0
            elif self.odds(0.03):
                move = "undo", {"to": max(war.campaign.revision - 1 - self.small(6), 0)}
            else:
                move = self.move()
            if self.accepted(war.give, *move):
                moves -= 1
                yield
                while owed := next(work.owed(war.books), None):
                    gateway.run_owed(war.campaign.pk, owed[0].type)
                    yield


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "opening"), [(0, 0), (1, 0), (2, 70)])
def test_every_moment_of_a_random_campaign_imports(db, seed, opening):
    war, moves = War(), MOVES_ON_POSTGRESQL if connection.vendor == "postgresql" else MOVES
    for _ in Reckless(war, seed).moments(moves, opening):
        with rolled_back():
            assert imported(export(war)).campaign.revision == war.campaign.revision + 1
    play_out_the_round(war)
    war.do("end-campaign")
    check_round_trip(war)
    for start in STARTS:
        war.slug, old = new_season(war.books_for(war.gm), "Next", start).slug, war.slug
        check_round_trip(war)
        war.slug = old


def test_an_undefended_assault_imports_at_each_stage(war):
    war.assault("lions", "ash-hold", ["spear-1"], garrison=[])
    assert check_round_trip(war).battle().turn_order == ["lions"]
    war.do("report-result", glory_to={"dragons": ["lions"]})
    check_round_trip(war)
    war.do("claim-battlefield", faction="lions", choice="pillage")
    check_round_trip(war)


def test_a_first_batch_that_plays_two_rounds_imports(new_war):
    commands = [{"type": "found-faction", "name": name, "headquarters": name} for name in ("Lions", "Owls")]
    commands += [{"type": "start-campaign"}, {"type": "pass-offensive", "faction": "lions"}]
    commands += [{"type": "close-development"}, {"type": "pass-offensive", "faction": "owls"}]
    new_war.do("batch", commands=commands)
    assert check_round_trip(new_war).campaign.round == 2


@pytest.mark.parametrize("name", ["undefended-assault", "first-batch"])
def test_what_the_first_release_exported_but_refused_imports_and_plays_on(db, name):
    war = imported((FIXTURES / f"export-{name}.json").read_bytes())
    round = war.campaign.round
    play_out_the_round(war)
    assert war.campaign.round == round + 1


@pytest.mark.parametrize("order", [["dragons", "lions"], ["dragons"], ["lions", "lions"]])
def test_a_turn_order_is_still_of_those_who_brought_units(db, order):
    found = json.loads((FIXTURES / "export-undefended-assault.json").read_bytes())
    found["battles"][0]["turn_order"] = order
    with pytest.raises(Refusal, match=r"battles\.0\.turn_order"):
        imported(json.dumps(found).encode())
