"""Every refusal of every command that recording gives has its way out, or a reason why it cannot arise."""

import ast
import inspect
import textwrap
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from campaign import recording
from campaign.recording.form import RecordForm
from campaign.recording.record import WAYS_OUT, Record
from ledger.commands import COMMANDS
from tests.campaign.recording.test_recording import DUEL, war
from tests.support.walking import rolled_back

__all__ = ["war"]
pytestmark = pytest.mark.django_db

OURS = ("campaign.", "battles.", "factions.", "ledger.", "playbook.")
FOR_ANY_COMMAND = {
    "invalid": "a slip in typing, which the form points at",
    "retired": "the form lists no retired Faction",
    "forbidden": "a GM gives it",
    "stale": "no step names a round or a revision",
    "busy": "owed work is done between the steps",
    "wrong-phase": "the steps are in order, and the form is shut outside the rounds",
}
CANNOT_ARISE = {
    "approve-ally not-an-ally": "given only for a Faction that asked",
    "begin-combat not-in-battle": "it names no Faction",
    "betray not-an-ally not-in-battle": "given only for an ally",
    "call-off not-your-turn": "given for the battle's Offensive",
    "choose-side side-fixed not-in-battle": "given only in the muster, and never for a lead",
    "claim-battlefield not-your-turn": "given for the victor",
    "close-muster still-waiting not-your-turn not-in-battle lead-first": "all have answered, and it names no Faction",
    "close-muster empty-force no-garrison too-big-for-garrison too-big-for-quest alert-too-low not-enough-glory "
    "not-enough-sacrifice hero-needed force-too-large": "`muster` has judged each force",
    "move-offensive not-your-turn already-done": "offered from a holder, to a free Faction that holds none",
    "muster not-in-battle lead-first": "the leads muster first, and the others once they have a side",
    "revive-hero not-an-escapade not-yours not-defeated not-enough-budget": "offered only where it can be given",
    "set-attendance engaged": "it marks nobody absent",
    "set-away too-few-factions": "it only brings a Faction back",
    "spend-bennies not-in-battle": "given only for those who fought",
}
# These are only ever a way out, of what is already on the site. If one is refused, the form says why.
MENDING = {"ruling", "grant", "reopen-muster", "confirm-result"}


def codes_of(function, seen):
    """The code of each Refusal that a function makes, or that any function which it names does."""
    function = inspect.unwrap(function)
    if function in seen or not inspect.isfunction(function) or not function.__module__.startswith(OURS):
        return
    seen.add(function)
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    # What is caught there is no refusal of the command's.
    if function.__name__ in ("drop_illegal_forces", "objection"):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Refusal":
            code = node.args[0]
            bricks = isinstance(code, ast.JoinedStr)
            yield from ["not-enough-glory", "not-enough-sacrifice"] if bricks else [code.value]
        elif isinstance(node, ast.Name) and inspect.isfunction(named := function.__globals__.get(node.id)):
            yield from codes_of(named, seen)


def refusals():
    sources = (path.read_text(encoding="utf-8") for path in Path(recording.__file__).parent.glob("*.py"))
    words = {
        node.value for text in sources for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant)
    }
    for type in words & COMMANDS.keys() - {"batch"} - MENDING:
        command = COMMANDS[type]
        checks = [
            vars(each)[name]
            for each in command.__class__.__mro__
            for name in vars(each)
            if name[:6] == "check_"
        ]
        for function in [command.handler, *(each for each in checks if each.__name__ != "check_take_back")]:
            yield from ((type, code) for code in codes_of(function, set()))


def test_every_refusal_has_a_way_out_or_cannot_arise():
    found = set(refusals())
    excused = {(names.split()[0], code) for names in CANNOT_ARISE for code in names.split()[1:]}
    assert {each for each in found - excused - WAYS_OUT.keys() if each[1] not in FOR_ANY_COMMAND} == set()
    assert (excused | WAYS_OUT.keys()) - found == set()
    assert {tuple(cause.split()) for cause, *_ in CASES} >= WAYS_OUT.keys()


def do(type, **fields):
    return {"type": type, **fields}


def ruled(**figures):
    return do("ruling", reason="Earlier", **figures)


QUEST = {"faction": "lions", "kind": "quest", "place": "Cave", "prize": "Orb", "sent.leona": "1"}
RAID = DUEL | {"kind": "raid", "sent.leona": "1"}
ALLY = DUEL | {"side.ninjas": "attacker", "sent.shade-1": "1"}
BY_NINJAS = {"faction": "ninjas", "kind": "assault", "battlefield": "ash-hold", "sent.shade-1": "2"}
PASSED = [do("pass-offensive", faction="lions")]
TEAM = [do("set-teams", teams=[{"name": "North", "factions": ["lions", "dragons"]}])]
DECLARED = [do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")]
FIGHTING = [*DECLARED, do("muster", faction="lions", units=["spear-1"]), do("close-muster", force=True)]
REPORTED = [*FIGHTING, do("report-result", faction="lions", conceded=["dragons"])]
OTHER_TABLE = [
    do("move-offensive", to="robots"),
    do("declare-offensive", faction="robots", kind="assault", battlefield="dojo"),
]
GEM = [do("grant", faction="robots", reason="Found", loot=[{"name": "Gem", "value": 2}])]


def fell(row, fate, by="", damage="0", count="1"):
    line = {"count": count, "fate": fate, "by": by, "damage": damage}
    return {f"units.{row}.{column}": text for column, text in line.items()}


# The refusal; what had happened on the site; what is typed; and what the entry then says.
CASES = [
    ("declare-offensive not-your-turn", [], BY_NINJAS, "An extra Offensive went to Ninjas."),
    ("declare-offensive wrong-phase", PASSED, BY_NINJAS, "One more game!"),
    (
        "declare-offensive wrong-phase",
        PASSED,
        {"faction": "dragons", "kind": "assault", "battlefield": "dojo", "sent.axe-1": "1"},
        "Round 2 began",
    ),
    (
        "move-offensive away",
        [do("set-attendance", absent=["ninjas"])],
        BY_NINJAS,
        "Ninjas turned up after all.",
    ),
    (
        "declare-offensive away",
        [do("set-attendance", absent=["dragons"])],
        DUEL,
        "waived the safety of an absent defender",
    ),
    ("declare-offensive away", [do("set-away", faction="dragons"), *OTHER_TABLE], DUEL, "Dragons came back."),
    ("declare-offensive team-mate", TEAM, DUEL, "waived the peace between team-mates"),
    ("declare-offensive engaged", DECLARED, DUEL, "Lions called off the Assault on Ash Hold."),
    ("declare-offensive engaged", FIGHTING, DUEL, "its bricks were refunded"),
    ("declare-offensive engaged", REPORTED, BY_NINJAS, "Lions kept Ash Hold."),
    (
        "declare-offensive bad-target",
        [ruled(battlefield="ash-hold", owner=None)],
        {**BY_NINJAS, "faction": "lions", "sent.shade-1": "", "sent.leona": "1"},
        "Record it as a raid.",
    ),
    (
        "declare-offensive bad-target",
        [],
        QUEST | {"kind": "raid", "battlefield": "lion-keep"},
        "Ruling on Lion Keep",
    ),
    ("declare-offensive bad-target", [], QUEST | {"defender": "lions"}, "Record it as defended by locals."),
    (
        "declare-offensive no-loot",
        [do("add-battlefield", name="Moor", owner="dragons")],
        RAID | {"battlefield": "moor", "garrison.axe-1": ""},
        "Ruling on Moor",
    ),
    (
        "declare-offensive not-enough-glory",
        [ruled(faction="lions", alert=3)],
        QUEST | {"level": "3"},
        "Lions paid 3 Glory.",
    ),
    (
        "declare-offensive alert-too-low",
        [ruled(faction="lions", glory=3)],
        QUEST | {"level": "3"},
        "waived the limits on Size",
    ),
    ("choose-side away", [do("set-away", faction="ninjas")], ALLY, "Ninjas came back."),
    ("choose-side engaged", OTHER_TABLE, ALLY, "Robots called off the Assault on Dojo."),
    (
        "choose-side engaged",
        [*OTHER_TABLE, do("choose-side", faction="dragons", side="meddler")],
        QUEST | {"side.dragons": "meddler", "sent.cinder": "1"},
        "Dragons stayed out of the Assault on Dojo.",
    ),
    (
        "choose-side team-mate",
        [do("set-teams", teams=[{"name": "East", "factions": ["ninjas", "dragons"]}])],
        ALLY,
        "waived the peace",
    ),
    (
        "choose-side no-defender",
        [],
        QUEST | {"side.dragons": "defender", "sent.cinder": "1"},
        "Dragons chose to meddle",
    ),
    (
        "introduce-hero not-an-escapade",
        [],
        DUEL | {"hero.lions": "Rex"} | fell("(hero-lions)", "destroyed"),
        "Lions lost Rex.",
    ),
    (
        "introduce-hero not-enough-budget",
        [ruled(faction="lions", budget=0)],
        QUEST | {"hero.lions": "Rex"},
        "introduced a Hero, Rex",
    ),
    ("muster unit-unavailable", [ruled(unit="leona", defeated=True)], QUEST, "revived Leona for 1Ü"),
    (
        "muster unit-unavailable",
        [ruled(unit="leona", held_at="ash-hold")],
        DUEL | {"sent.leona": "1"},
        "Ruling on Leona",
    ),
    ("muster empty-force", [], DUEL | {"side.ninjas": "attacker"}, "Record Ninjas as having stayed out."),
    ("muster no-garrison", [], DUEL | {"garrison.spear-1": "1"}, "Lions mustered 5 × Spear"),
    ("muster too-big-for-garrison", [], DUEL | {"garrison.wyrm": "1"}, "waived the limits on Size"),
    ("muster too-big-for-quest", [], QUEST | {"sent.wagon": "1"}, "waived the limits on Size"),
    (
        "muster alert-too-low",
        [ruled(faction="lions", glory=3)],
        DUEL | {"sent.wagon": "1"},
        "waived the limits on Size",
    ),
    (
        "muster not-enough-glory",
        [ruled(faction="lions", alert=3)],
        DUEL | {"sent.wagon": "1"},
        "Lions paid 3 Glory.",
    ),
    (
        "muster not-enough-sacrifice",
        [ruled(faction="dragons", alert=4)],
        DUEL | {"sent.wyrm": "1"},
        "Dragons paid 4 Sacrifice.",
    ),
    ("muster hero-needed", [], DUEL | {"kind": "raid"}, "waived the need for a Hero"),
    ("muster force-too-large", [], ALLY | {"sent.shade-1": "6"}, "waived the cap on allies and meddlers"),
    ("muster bad-loot", GEM, DUEL | {"use.gem": "on"}, "Count only the loot that they could use."),
    ("set-locals has-defender", [], DUEL | {"locals_value": "3"}, "Leave the locals out."),
    ("set-locals too-big-for-garrison", [], QUEST | {"locals_size": "5"}, "4Ü, Size 5"),
    ("set-locals bad-loot", GEM, QUEST | {"use.gem": "on", "use.prize": "on"}, "Count only the loot"),
    ("spend-bennies not-enough-bennies", [], DUEL | {"bennies.dragons": "9"}, "Dragons spent 1 Benny"),
    ("spend-bennies not-enough-bennies", [], DUEL | {"bennies.lions": "9"}, "Count none."),
    (
        "report-result side-fixed",
        [],
        DUEL | {"sides.dragons": "attacker"},
        "cannot change sides. Leave that out",
    ),
    (
        "report-result no-defender",
        [],
        QUEST | {"side.dragons": "meddler", "sent.cinder": "1", "sides.dragons": "defender"},
        "none to join. Leave that out",
    ),
    ("report-result not-in-battle", [], QUEST | {"loot.prize": "ninjas"}, "Nobody carried off Orb."),
    (
        "report-result bad-credit",
        [],
        ALLY | {"glory_to.lions.0": "Ninjas"},
        "only an enemy Faction can. Leave that out",
    ),
    (
        "report-result bad-damage",
        [],
        DUEL | fell("spear-1", "active", damage="4", count="2"),
        "Lions lost 2 × Spear.",
    ),
    ("report-result bad-damage", [], QUEST | {"locals_lost": "9"}, "Locals lost 4Ü of 4Ü"),
    ("report-result bad-captor", [], ALLY | fell("spear-1", "destroyed", "Ninjas"), "Credit nobody with it."),
    ("report-result bad-captor", [], QUEST | fell("leona", "captured"), "Count it as withdrawn."),
    (
        "report-result no-prison",
        [ruled(battlefield="lion-keep", owner=None)],
        DUEL | fell("axe-1", "captured"),
        "Count it as withdrawn.",
    ),
    ("report-result bad-loot", GEM, DUEL | {"loot.gem": "lions"}, "Gem at stake. Leave that out"),
    ("report-result bad-loot", [], DUEL | {"treasure.lions": "10"}, "By a grant, Dragons lost"),
    (
        "report-result bad-loot",
        [],
        DUEL | {"resources.lions": "2", "wrecked": "1"},
        "left 2 Facilities disrupted",
    ),
    (
        "report-result bad-loot",
        [],
        QUEST | {"wrecked": "1", "fortification_destroyed": "on"},
        "to destroy. Leave that out",
    ),
    # The form finds these before any command does.
    ("", [], DUEL | {"sent.spear-1": "8"} | fell("spear-1", "destroyed", count="7"), "Lions lost 7 × Spear."),
    (
        "",
        [],
        DUEL
        | {"new.1.faction": "dragons", "new.1.name": "Golem", "new.1.count": "2", "new.1.garrison": "on"}
        | fell("(new-1)", "captured"),
        "Lions captured 1 × Golem",
    ),
    ("", [], DUEL | {"sent.bot-1": "2"}, "Leave Robots out of the battle."),
    ("", [], DUEL | {"fate": "keep"}, "Leave its fate out."),
]


def judged(war, typed):
    return Record(RecordForm(war.books_for(war.gm), QueryDict(urlencode(typed, doseq=True))))


@pytest.mark.slow
def test_each_way_out_is_shown_first_and_is_logged_in_the_one_entry(war, monkeypatch):
    met, faults = set(), []
    for cause, way_out in WAYS_OUT.items():
        monkeypatch.setitem(WAYS_OUT, cause, lambda *given, at=cause, way=way_out: met.add(at) or way(*given))
    for cause, before, typed, told in CASES:
        with rolled_back():
            met.clear()
            if before:
                war.do("batch", commands=before)
            shown = judged(war, typed)
            assert shown.preview is None and (not cause or tuple(cause.split()) in met), (cause, told)
            allowed = judged(war, typed | {"allow": shown.first_offers})
            if allowed.sheet.unsolved:
                faults.append((cause, [each.message for each in allowed.sheet.unsolved]))
            elif told not in (summary := war.give("batch", commands=allowed.sheet.commands).summary):
                faults.append((cause, told, summary))
    assert not faults


@pytest.mark.parametrize(
    ("before", "typed", "offensives", "absent"),
    [([], BY_NINJAS, [], []), ([do("set-attendance", absent=["dragons", "robots"])], DUEL, [], ["robots"])],
)
def test_the_second_way_out_is_taken_if_it_is_ticked(war, before, typed, offensives, absent):
    for step in before:
        war.do(**step)
    [problem] = (shown := judged(war, typed)).sheet.problems
    first, second = problem.offers
    chosen = judged(war, typed | {"allow": shown.first_offers, f"allow.{first.key}": second.key})
    war.do("batch", commands=chosen.sheet.commands)
    assert war.state["offensives"] == offensives
    assert [each["key"] for each in war.state["factions"] if each["absent"]] == absent


def test_a_tick_allows_only_what_it_showed(war):
    typed = DUEL | {"sent.spear-1": "7"}
    ticked = {"allow": judged(war, typed).first_offers}
    assert judged(war, typed | ticked).preview
    assert not judged(war, typed | ticked | {"sent.spear-1": "70"}).preview


def test_only_a_gm_waives(war):
    ann, attack = war.member("ann", factions=["lions"]), DECLARED[0]
    assert war.refused(by=ann, waive=["cap"], **attack).code == "forbidden"
