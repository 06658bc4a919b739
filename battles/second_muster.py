"""D7: who may muster again, and the first muster that a reopening brings back."""

from battles.forces import drop_illegal_forces, fighter, put_loot_to_use, usable_loot, why_unavailable
from battles.models import Battle, BattlePhase, Party
from battles.selectors import fighting, table_of
from factions.models import Faction, Unit
from ledger.books import Books
from playbook.refusal import Refusal
from playbook.tactics import best_score, outscores_an_enemy


def why_not_again(books: Books, battle: Battle, party: Party) -> Refusal | None:
    """Why a party may not muster again, or None. The battle must be in deployment."""
    faction = party.faction
    if not battle.tactics:
        return Refusal("outscored", "Only a better tactical roll lets a Faction muster again.", "D7")
    scores = battle.tactics["scores"]
    own = best_score(scores, faction.key)
    if party.first_muster:
        return Refusal("already-done", f"{faction} mustered again already, and may do so only once.", "D7")
    if not outscores_an_enemy(table_of(books, battle), scores, faction.key):
        return Refusal("outscored", f"With a score of {own}, {faction} beat no enemy’s tactical roll.", "D7")
    for other in fighting(books, battle):
        if other.first_muster and best_score(scores, other.faction.key) > own:
            message = f"{other.faction} scored higher and mustered again, so it is too late for {faction}."
            return Refusal("already-done", message, "D7")
    return None


def may_muster_again(books: Books, battle: Battle) -> list[Faction]:
    """The Factions that may muster again. Lowest score first, which is the order in which all of them can."""
    if battle.phase != BattlePhase.DEPLOYMENT or not battle.tactics:
        return []
    scores = battle.tactics["scores"]
    able = [party.faction for party in fighting(books, battle) if not why_not_again(books, battle, party)]
    return sorted(able, key=lambda faction: best_score(scores, faction.key))


def muster_of(battle: Battle, party: Party) -> dict[str, list[str]]:
    """The fields of the `muster` that would give its present force."""
    return {
        "units": [each.key for each in party.fighters if not each.garrison],
        "garrison": [each.key for each in party.fighters if each.garrison],
        "loot_in_use": list(battle.loot_in_use) if party.faction == battle.defender else [],
    }


def restore_first_musters(books: Books, battle: Battle) -> list[str]:
    """O6: forces are as they were when the muster closed, but for what a ruling has taken since."""
    restored = [party for party in fighting(books, battle) if party.first_muster]
    for party in restored:
        first, party.first_muster = party.first_muster or {}, None
        posts = dict.fromkeys(first["garrison"], True) | dict.fromkeys(first["units"], False)
        found = books.keyed(Unit, posts)
        force = [
            fighter(unit, garrison=garrison)
            for key, garrison in posts.items()
            if (unit := found.get(key))
            and unit.faction == party.faction
            and not (unit.gone or why_unavailable(books, battle, unit))
        ]
        party.set_fighters(force)
        if party.faction == battle.defender:
            usable = usable_loot(books, battle).keys() - {key for hero in force for key in hero.bears}
            keys = [key for key in dict.fromkeys(first["loot_in_use"]) if force and key in usable]
            put_loot_to_use(books, battle, keys, has_units=bool(force))
    return drop_illegal_forces(books, battle) if restored else []
