"""Every roll in the game. The tracker and the odds pages both take theirs from here."""

from playbook.modern import tables
from playbook.modern.house_rules import weapon_named
from playbook.modern.kinds import ARMOUR_OPTIONS, BLADE_OPTIONS
from playbook.modern.profiles import inches, protection
from playbook.modern.tables import ARMOURS, BLADES, DIE, WEAPONS, Weapon
from playbook.refusal import Refusal
from playbook.skirmish.asks import Answers, Ask
from playbook.skirmish.dice import Check, Throw
from playbook.skirmish.game import Question

D10 = Throw("die", "The d10", DIE)
DISTANCE = Ask("distance", "Distance (inches)", "number", required=True, most=100_000)
BEHIND = Ask("from_behind", "From behind", "flag", rule="N7")


class Shot:
    """N3 to N5, for one target. `given` has the fields of the `shot` question."""

    def __init__(self, given: Answers, rules: Answers) -> None:
        self.given, self.distance = given, given["distance"]
        self.weapon: Weapon = weapon_named(given["weapon"], rules)
        self.accuracy = sum(adds for name, (adds, _) in tables.ACCURACY.items() if given.get(name))
        self.armour = None if given.get("at_passenger") else ARMOURS.get(given.get("vehicle_armor") or "")
        # Past its last band, which only an overruling allows, a weapon needs what it does there.
        bands = self.weapon.bands or ((DIE, 0),)
        self.needs = next((needs for needs, reach in bands if self.distance <= reach), bands[-1][0])

    def refusals(self) -> list[Refusal]:
        weapon, found = self.weapon, []
        name, reach = weapon.label.lower(), max((reach for _, reach in weapon.bands), default=0)
        if not weapon.nearest <= self.distance <= reach:
            limit = f"beyond {inches(reach)}" if self.distance > reach else f"under {inches(weapon.nearest)}"
            found.append(Refusal("out-of-range", f"A {name} cannot fire {limit}.", "N3", "distance"))
        if self.armour and weapon.gun:
            message = f"A {name} cannot destroy a vehicle. Use an explosive, or shoot at those aboard."
            found.append(Refusal("cannot-harm", message, "N5"))
        return found

    @property
    def to_hit(self) -> int:
        """The lowest face that hits."""
        return self.needs - self.accuracy

    @property
    def to_kill(self) -> int:
        if self.armour:
            return self.to_hit if self.given["weapon"] == "grenade" else max(self.to_hit, self.armour.number)
        adds = 0 if self.weapon.explosive else protection(self.given)
        return max(self.to_hit, self.needs + adds - max(self.accuracy, 0)) if adds else self.to_hit

    def check(self, name: str = "shot", label: str = "The shot", aimed: "Shot | None" = None) -> Check:
        """N3: one who is caught in a blast is hit only if the shot that was `aimed` lands."""
        hit = (aimed or self).to_hit
        kill = max(hit, self.to_kill)
        outcomes = {"miss": "Miss", "hit": "Hit, no effect", "kill": "Destroyed" if self.armour else "Kill"}
        return Check(name, label, [D10], lambda die: [*outcomes][(die >= hit) + (die >= kill)], outcomes)

    def working(self) -> str:
        shifts = [f"{adds:+} {why}" for name, (adds, why) in tables.ACCURACY.items() if self.given.get(name)]
        said = f"A {self.weapon.label.lower()} at {inches(self.distance)} needs {self.needs}"
        if shifts:
            said += f"; with {' and '.join(shifts).replace('-', '−')}, the die must show {self.to_hit}"
        if self.to_kill > self.to_hit:
            worn = " and ".join(each for each in tables.PROTECTION if self.given.get(each))
            said += f". To get through {self.armour.label.lower() if self.armour else f'the {worn}'}"
            said += f" it must show {self.to_kill}"
        return f"{said}."


def shot_check(given: Answers, rules: Answers) -> Check:
    shot = Shot(given, rules)
    for refusal in shot.refusals():
        raise refusal
    return shot.check()


def melee_bonuses(given: Answers) -> tuple[int, int]:
    attack = tables.ATTACKING + tables.FROM_BEHIND * given["from_behind"]
    return attack + BLADES.get(given["attacker_weapon"], 0), BLADES.get(given["defender_weapon"], 0)


def melee_check(given: Answers, rules: Answers) -> Check:
    attack, defence = melee_bonuses(given)

    def judge(attacker: int, defender: int) -> str:
        lead = attacker + attack - defender - defence
        return "attacker" if lead > 0 else "defender" if lead else "tie"

    throws = [Throw("attacker", "The attacker’s d10", DIE), Throw("defender", "The defender’s d10", DIE)]
    outcomes = {"defender": "The defender wins", "tie": "A tie", "attacker": "The attacker wins"}
    return Check("melee", "Hand to hand", throws, judge, outcomes)


def feat_check(given: Answers, rules: Answers) -> Check:
    sides, edge = rules["feat_die"], rules["hero_wins_ties"]
    throws = [Throw("hero", f"The Hero’s d{sides}", sides), Throw("against", f"The opposing d{sides}", sides)]
    outcomes = {"failure": "It fails", "success": "It succeeds"}
    return Check("feat", "The feat", throws, lambda hero, other: [*outcomes][hero + edge > other], outcomes)


def threshold_check(name: str, label: str, needs: int, outcomes: dict[str, str]) -> Check:
    return Check(name, label, [D10], lambda die: [*outcomes][die >= needs], outcomes)


def revive_check(given: Answers, rules: Answers) -> Check:
    outcomes = {"failure": "Stays down", "success": "Revived"}
    return threshold_check("revive", "First aid", rules["revive_needs"], outcomes)


SHOT_ASKS = (
    Ask("weapon", "Weapon", "choice", required=True, options={key: it.label for key, it in WEAPONS.items()}),
    DISTANCE,
    Ask("vest", "The target has a vest", "flag", rule="N2"),
    Ask("shield", "The target has a shield", "flag", rule="N2"),
    Ask("from_vehicle", "A figure shoots from a vehicle", "flag", rule="N4"),
    Ask("at_passenger", "The target is a figure in a vehicle", "flag", rule="N4"),
    Ask("targeting", "With a targeting package", "flag", rule="N4"),
    Ask(
        "vehicle_armor",
        "The target is a vehicle with",
        "choice",
        options=ARMOUR_OPTIONS,
        hint="Leave it out for a figure. Armour does nothing for a passenger who is shot at.",
        rule="N5",
    ),
)
MELEE_ASKS = (
    Ask("attacker_weapon", "The attacker’s blade", "choice", options=BLADE_OPTIONS, rule="N7"),
    Ask("defender_weapon", "The defender’s blade", "choice", options=BLADE_OPTIONS, rule="N7"),
    BEHIND,
)
QUESTIONS = {
    "shot": Question("A shot", "N4", SHOT_ASKS, shot_check, "distance", range(5, 61, 5)),
    "melee": Question("Hand to hand", "N7", MELEE_ASKS, melee_check),
    "feat": Question("A Hero’s feat", "N1", (), feat_check),
    "revive": Question("A Medic’s first aid", "N9", (), revive_check),
}
