"""BOW's `odds/` routes."""

from dataclasses import replace

from playbook.bow.contests import DISTANCE
from playbook.bow.figures import COVER, MOST_TYPED
from playbook.bow.rolls import Handful, damage_check, margin_check
from playbook.skirmish.asks import Answers, Ask
from playbook.skirmish.dice import Check
from playbook.skirmish.game import Question

ATTACK = Ask("attack", "Bricks thrown", "whole", 3, required=True, most=MOST_TYPED)
RESIST = Ask("resist", "Bricks resisting", "whole", 2, required=True, most=MOST_TYPED)
SHOT = (
    replace(ATTACK, label="Attack"),
    replace(RESIST, label="Defence"),
    replace(DISTANCE, default=10),
    Ask("hp", "The target’s HP left", "whole", 2, least=1, most=MOST_TYPED),
    Ask("cover", "The target is in cover", "flag", rule="K2"),
    Ask("returns", "Blaster fire at a light saber", "flag", hint="Count its Armour in Defence.", rule="K7"),
)


def opposed(answers: Answers, rules: Answers) -> Check:
    attack, resist = (
        Handful.of("", answers[name]).throw(name, name.title(), rules) for name in ("attack", "resist")
    )
    return margin_check(attack, resist)


def shot(answers: Answers, rules: Answers) -> Check:
    attack = Handful.of("", answers["attack"]).at(answers["distance"], rules).throw("attack", "Attack", rules)
    resist = Handful.of("", answers["resist"] + COVER * answers["cover"]).throw("resist", "Defence", rules)
    return damage_check("roll", "The damage", attack, resist, answers["hp"], rules, answers["returns"])


QUESTIONS = {
    "opposed": Question("An opposed Brick Roll", "K1", (ATTACK, RESIST), opposed, "resist", range(11)),
    "shot": Question("A distant attack", "K3", SHOT, shot, "distance", range(0, 101, 10)),
}
