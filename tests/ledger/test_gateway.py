import pytest

from factions.models import Faction
from ledger import gateway, work
from ledger.commands import COMMANDS
from ledger.models import Campaign
from playbook.refusal import Refusal


def test_the_guard_catches_a_write_outside_the_gateway(war):
    with pytest.raises(AssertionError, match="outside the gateway"):
        Faction.objects.update(glory=99)


def test_an_entry_holds_just_what_changed(war):
    war.to_development()
    entry = war.do("dismiss-unit", faction="lions", unit="spear-1")
    [change] = entry.changes
    assert (change["key"], change["before"], change["after"]) == (
        "spear-1",
        {"gone": ""},
        {"gone": "dismissed"},
    )
    assert (entry.actor, entry.inputs) == ("gm", {"faction": "lions", "unit": "spear-1"})


def test_history_keeps_the_names_as_they_were(war):
    entry = war.do("pass-offensive", faction="lions")
    war.do("edit", faction="lions", name="Tigers")
    entry.refresh_from_db()
    assert entry.summary == "Lions passed the Offensive."


def test_an_idempotency_key_is_its_callers_own_and_names_one_command(war):
    war.to_development()
    ann, spear = war.member("ann", factions=["lions"]), {"faction": "lions", "name": "Pike"}
    first = gateway.run(war.slug, war.gm, "recruit", spear, "tap")
    assert gateway.run(war.slug, war.gm, "recruit", spear, "tap") == first
    assert gateway.run(war.slug, ann, "recruit", spear, "tap") != first
    with pytest.raises(Refusal, match="used for another command"):
        gateway.run(war.slug, war.gm, "recruit", {**spear, "count": 2}, "tap")
    assert war.faction("lions").budget == 23


def test_a_command_for_another_revision_or_round_is_stale(war):
    revision = war.campaign.revision
    assert war.refused("pass-offensive", faction="lions", expected_revision=revision - 1).code == "stale"
    assert war.refused("pass-offensive", faction="lions", expected_round=2).code == "stale"
    war.do("pass-offensive", faction="lions", expected_revision=revision, expected_round=1)


def test_a_player_undoes_only_their_own_command_and_cannot_rewind(war):
    ann, bob = war.member("ann", factions=["lions"]), war.member("bob", factions=["dragons"])
    war.do("pass-offensive", ann, faction="lions")
    assert war.refused("undo", bob).code == "forbidden"
    assert war.refused("undo", ann, to=0).code == "forbidden"
    war.do("undo", ann)
    assert (war.state["phase"], war.faction("lions").budget) == ("offensive", 22)
    assert war.refused("undo", ann).code == "forbidden"


@pytest.mark.parametrize(("rolls", "may"), [({}, False), ({"lions": 3}, True)])
def test_a_player_can_undo_typed_dice_but_not_rolled_ones(war, rolls, may):
    war.do("undo")
    war.do("recruit", faction="lions", name="Captain", command_die=6)
    war.do("start-campaign")
    ann = war.member("ann", factions=["lions"])
    war.assault("lions", "ash-hold", ["captain"])
    war.do("roll-tactics", ann, faction="lions", rolls=rolls)
    if not may:
        assert war.refused("undo", ann).code == "forbidden"
    war.do("undo", ann if may else war.gm)
    assert war.battle().tactics is None


def test_nothing_below_the_undo_floor_is_undone(war):
    floor = war.campaign.revision
    Campaign.objects.update(undo_floor=floor)
    war.do("pass-offensive", faction="lions")
    war.do("undo")
    assert war.refused("undo").code == war.refused("undo", to=floor - 1).code == "too-far-back"


def closing(war):
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("muster", faction="lions", units=["spear-1"])
    return war.give("close-muster", force=True)


def test_commands_that_need_owed_work_are_busy_until_it_is_done(war):
    closing(war)
    assert war.state["pending"]
    assert war.refused("begin-combat").code == "busy"
    war.do("edit", faction="ninjas", notes="This needs no Bennies.")
    assert war.battle().bennies == {"lions": 1}
    war.give("report-result", conceded=["lions"])
    assert war.refused("recruit", faction="lions", name="Pike").code == "busy"
    assert war.refused("set-away", faction="ninjas").code == "busy"


def test_work_that_runs_twice_or_after_an_undo_does_nothing(war):
    entry = closing(war)
    work.catch_up(entry.campaign_id)
    work.catch_up(entry.campaign_id)
    assert [(each.type, each.cause) for each in war.campaign.entries.filter(revision__gt=entry.revision)] == [
        ("compute-bennies", entry.revision)
    ]
    undone = war.do("undo")
    assert (war.campaign.revision, war.battle().phase) == (undone.revision, "muster")


def test_undoing_a_command_that_came_before_late_work_leaves_that_work_owed_again(war):
    closing(war)
    war.do("edit", faction="ninjas", name="Shadows")
    war.do("undo")
    assert (war.faction("ninjas").name, war.battle().bennies) == ("Ninjas", {"lions": 1})
    war.do("undo")
    assert war.battle().phase == "muster"


def test_the_sweeper_leaves_fresh_work_to_the_worker_and_does_overdue_work(war):
    closing(war)
    work.sweep()
    assert war.campaign.pending
    Campaign.objects.update(pending_since=war.campaign.pending_since - work.GRACE)
    work.sweep()
    assert not war.campaign.pending


def test_campaigns_of_one_name_get_slugs_of_their_own(war):
    names = ["Border War", "Import", "龍"]
    assert [gateway.open_campaign(war.gm, name).slug for name in names] == [
        "border-war-2",
        "import-2",
        "campaign",
    ]


def test_every_command_says_what_it_does():
    assert [type for type, command in COMMANDS.items() if not command.handler.__doc__] == []


def test_a_batch_says_a_repeated_sentence_once(war):
    war.to_development()
    steps = [
        {"type": "dismiss-unit", "faction": "lions", "unit": key} for key in ("spear-1", "spear-2", "leona")
    ]
    assert war.do("batch", commands=steps).summary == "Lions dismissed Spear. (× 2) Lions dismissed Leona."
