"""T5: the mustered forces as sides and pieces."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from math import ceil
from typing import Any

from battles.models import Battle
from battles.selectors import names, table_of
from factions.models import Unit
from ledger.books import Books
from playbook.refusal import Refusal
from playbook.skirmish.armies import filled
from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Game, Line
from playbook.skirmish.play import MOST_PIECES, pieces_of
from playbook.skirmish.table import Piece, Side
from playbook.table import ACTIVE, LOCALS, Contingent, Fighter
from playbook.words import listed
from tablegames.campaigns.profiles import Fielded, Profiles, rules_of
from tablegames.skirmishes.current import muster_mark


@dataclass(frozen=True)
class Recruit:
    """One piece to be. A local is a fighter with no key."""

    owner: str
    fighter: Fighter
    fielded: Fielded


@dataclass
class Team:
    side: Side
    owners: dict[str, str]  # the name of each Faction, or of the locals, by key
    recruits: list[Recruit] = field(default_factory=list)


def teams_of(books: Books, battle: Battle, game: Game) -> list[Team]:
    """In the battle's turn order. Allies are one team, and each meddler is its own (D4)."""
    table, called, profiles = table_of(books, battle), names(books, battle), Profiles(books, game)
    standing = [each for force in table.factions for each in force.fighters if each.fate == ACTIVE]
    count = len(standing) + sum(_local_count(battle, force) for force in table.contingents)
    if count > MOST_PIECES:
        message = f"A skirmish holds {MOST_PIECES} pieces at most, and this battle has {count:,}."
        raise Refusal("too-many", message, "T5")
    units = books.keyed(Unit, [each.key for each in standing])
    order = {key: place for place, key in enumerate(battle.turn_order)}
    teams: dict[tuple[str, str], Team] = {}
    for force in sorted(table.contingents, key=lambda each: order.get(each.key, len(order))):
        team = teams.setdefault(force.camp, Team(Side(f"side{len(teams) + 1}", ""), {}))
        team.owners[force.key] = called[force.key]
        team.side.name = listed(team.owners.values())
        team.recruits += _locals(battle, force, game) + [
            Recruit(force.key, each, profiles.of(units[each.key]))
            for each in force.fighters
            if each.fate == ACTIVE
        ]
    found = [team for team in teams.values() if team.recruits]
    if len(found) < 2:
        message = "A skirmish needs two sides with units standing. Enter this battle’s result instead."
        raise Refusal("no-opponent", message, "T5")
    return found


def _local_count(battle: Battle, force: Contingent) -> int:
    return ceil((force.crowd - force.crowd_lost) / max(battle.locals_size, 1))


def _locals(battle: Battle, force: Contingent, game: Game) -> list[Recruit]:
    """The locals as pieces. Each is worth its Size, and the last what is left over."""
    if force.key != LOCALS:
        return []
    name, size, left = battle.locals_name, battle.locals_size, force.crowd - force.crowd_lost
    fielded, each = Fielded(filled(game, game.default_line(name, size, False))), Decimal(max(size, 1))
    return [
        Recruit(LOCALS, Fighter("", name, size, min(each, left - n * each)), fielded)
        for n in range(_local_count(battle, force))
    ]


def lay_out(
    books: Books, battle: Battle, game: Game
) -> tuple[Answers, list[Side], list[Piece], dict[str, Any]]:
    """The house rules, the sides, their pieces, and the line-up that leads back from them to the units."""
    teams, (rules, _) = teams_of(books, battle, game), rules_of(books, game)
    pieces, origins = [], {}
    for team in teams:
        lines: list[Line] = [replace(each.fielded.line, count=1) for each in team.recruits]
        for piece, recruit in zip(pieces_of(game, team.side.key, lines, rules), team.recruits, strict=True):
            fighter = recruit.fighter
            piece.damage = fighter.damage * piece.hp // max(fighter.size, 1)
            piece.controller = team.owners[recruit.owner] if len(team.owners) > 1 else ""
            pieces.append(piece)
            origins[piece.key] = {
                "owner": recruit.owner,
                "unit": fighter.key,
                "value": str(fighter.value),
                "damage": piece.damage,
            }
    lineup = {
        "muster": muster_mark(books, battle),
        "teams": {team.side.key: team.owners for team in teams},
        "origins": origins,
        "locals_lost": str(battle.locals_lost),
    }
    return rules, [team.side for team in teams], pieces, lineup
