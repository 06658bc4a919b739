"""How the computer weighs a duel: what the attacks left in this turn can do, and who then stands better."""

from dataclasses import dataclass
from math import sqrt

from playbook.cards.card import RECKLESS, SHADOW, SHADOW_HLT, SHADOW_LIFE
from playbook.cards.duel import Duel

WON = 10_000.0
# Worth is counted in ATK on the field.
BODY, HLT, LIFE = 2.0, 0.5, 5.0
TARGETS = 4  # weighed for each kill, so that a crowded field is answered quickly
WORTH_NEGATING = SHADOW_HLT + 2 * SHADOW_LIFE


@dataclass(slots=True, eq=False)
class Fighter:
    id: int
    atk: int
    lasting_atk: int
    hlt: int
    rank: int
    reckless: int  # 0 if it cannot pay
    shadow: bool
    ready: bool

    @property
    def worth(self) -> float:
        return BODY + self.lasting_atk + HLT * self.hlt + self.rank


Blow = tuple[Fighter, Fighter | None, bool]  # attacker, target, and whether it is Reckless


def fighters(duel: Duel, owner: int) -> list[Fighter]:
    found = []
    for figure in duel.players[owner].minifigures:
        card, atk, reckless, shadow = duel.cards[figure.card], duel.atk(owner, figure), 0, False
        for effect in card.effects:
            shadow = shadow or effect.kind == SHADOW
            if effect.kind == RECKLESS and figure.hlt > effect.amount:
                reckless = effect.amount
        lasting, ready = atk - figure.rallied, duel.turn > 1 and not figure.attacked
        found.append(Fighter(figure.id, atk, lasting, figure.hlt, card.rank, reckless, shadow, ready))
    return found


def outlook(duel: Duel) -> tuple[float, list[Blow]]:
    """How well the active player stands once its attacks are made, and those attacks."""
    if duel.winner is not None:
        return WON if duel.winner == duel.active else -WON, []
    measured = _fight(duel, all_out=False)
    own, enemy = duel.players[duel.active], duel.players[1 - duel.active]
    if measured[1] and enemy.life <= 8 * len(own.minifigures) + 6:
        all_out = _fight(duel, all_out=True)
        if all_out[0] > max(measured[0], WON / 2):
            return all_out
    return measured


def _fight(duel: Duel, all_out: bool) -> tuple[float, list[Blow]]:
    """Destroy what can be, then strike with the rest. All out, only the enemy's Life counts."""
    friends, enemies = fighters(duel, duel.active), fighters(duel, 1 - duel.active)
    life = duel.players[1 - duel.active].life
    ready = sorted((each for each in friends if each.ready and each.atk + each.reckless), key=_atk)
    blows: list[Blow] = []
    while ready and life > 0:
        for attacker, target, reckless in _next_blows(ready, enemies, life, all_out):
            blows.append((attacker, target, reckless))
            ready.remove(attacker)
            paid = attacker.reckless * reckless
            attacker.hlt -= paid
            if target is None:
                life -= attacker.atk + paid
                continue
            target.hlt, life = _struck(target, target.hlt, life, attacker.atk + paid)
            if target.hlt <= 0:
                enemies.remove(target)
                life -= 2 * target.rank
    if life <= 0:
        return WON - 1, blows
    standing = sum(each.worth for each in friends) - sum(each.worth for each in enemies)
    # The last points of Life are worth the most.
    return standing + LIFE * (sqrt(duel.players[duel.active].life) - sqrt(life)), blows


def _atk(fighter: Fighter) -> int:
    return fighter.atk


def _next_blows(ready: list[Fighter], enemies: list[Fighter], life: int, all_out: bool) -> list[Blow]:
    if not enemies:
        return [(each, None, bool(each.reckless) and (all_out or not each.atk)) for each in ready]
    targets = sorted(enemies, key=lambda each: each.hlt / (each.rank if all_out else each.atk + each.rank))
    best: list[Blow] = []
    best_yield = 0.0
    for target in targets[:TARGETS]:
        for reckless in (True,) if all_out else (False, True):
            if blows := _kill(ready, target, life, reckless):
                spent = sum(each.atk + 2 * each.reckless * paid * (not all_out) for each, _, paid in blows)
                gained = target.rank if all_out else target.worth + target.rank
                if gained / (1 + spent) > best_yield:
                    best, best_yield = blows, gained / (1 + spent)
                break
    return best or [(ready[-1], targets[0], not ready[-1].atk)]


def _kill(ready: list[Fighter], target: Fighter, life: int, reckless: bool) -> list[Blow]:
    """Blows that destroy the target with little waste, or none. `ready` has the weakest first."""
    left, hlt = ready[:], target.hlt
    blows: list[Blow] = []
    while left and hlt > 0:
        needed = hlt - SHADOW_HLT if _can_shadow(target, hlt, life) else hlt
        for attacker in left:  # the weakest that is enough, or else the strongest
            if attacker.atk + attacker.reckless * reckless >= needed:
                break
        paid = attacker.reckless if reckless and attacker.atk < needed else 0
        left.remove(attacker)
        blows.append((attacker, target, bool(paid)))
        hlt, life = _struck(target, hlt, life, attacker.atk + paid)
    return blows if hlt <= 0 else []


def _can_shadow(target: Fighter, hlt: int, life: int) -> bool:
    return target.shadow and hlt > SHADOW_HLT and life > SHADOW_LIFE


def _struck(target: Fighter, hlt: int, life: int, atk: int) -> tuple[int, int]:
    """HLT and Life after a blow, if the defender uses Shadow wherever it pays."""
    if _can_shadow(target, hlt, life) and (atk >= hlt or atk >= WORTH_NEGATING):
        return hlt - SHADOW_HLT, life - SHADOW_LIFE
    return hlt - atk, life
