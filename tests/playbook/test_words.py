from types import SimpleNamespace

from ledger.commands import COMMANDS
from playbook.moments import only_when
from playbook.words import tally


def test_no_count_seems_to_cover_the_next_name():
    knight, archer, leona = (
        SimpleNamespace(name=name, hero=name == "Leona") for name in ("Knight", "Archer", "Leona")
    )
    assert tally([knight, knight, archer, knight, leona]) == "Leona, 3 × Knight and 1 × Archer"
    assert tally(["Gem", "Gem", "Crown"]) == "Crown and 2 × Gem"


def test_every_commands_phases_have_words():
    assert all(only_when(command.phases) for command in COMMANDS.values())


def test_a_move_at_the_wrong_time_says_how_things_stand(new_war):
    refusal = new_war.refused("close-development")
    told = "The campaign has not started yet. You can only do that in development."
    assert (refusal.code, refusal.message) == ("wrong-phase", told)
