"""T5: saving units' profiles, and a game's house rules."""

from typing import Any

from rest_framework.serializers import DictField

from campaign.commands.base import BETWEEN
from campaign.models import Profile, TableRules
from factions.commands.army import MOST_UNITS
from factions.commands.base import FactionCommand, FactionFields, UnitKey, check_own
from factions.models import Faction, Unit
from ledger.books import Books
from ledger.commands import Command, CommandFields, RowKey
from ledger.fields import Flag, Key, Several
from playbook.refusal import invalid
from playbook.skirmish.armies import house_rules, read_line
from playbook.skirmish.game import Game
from playbook.words import listed, tally
from tablegames.campaigns.profiles import rules_of
from tablegames.games import games


class GameKey(RowKey):
    def rows(self, books: Books, keys: list[str], field: str) -> list[Game]:
        if not games().keys() >= set(keys):
            raise invalid(f"There is no such table game; use {listed(games(), 'or')}.", field)
        return [games()[key] for key in keys]


class SetProfileFields(FactionFields):
    game = GameKey()
    units = Several(child=UnitKey(), min_length=1, max_length=MOST_UNITS)
    kind = Key(required=False, allow_null=True, help_text="Leave it out for the default for their Size.")
    profile = DictField(default=dict, help_text="As in a line of an army.")
    overrule = Flag(default=False, help_text="Save it though it breaks a limit of the game's.")


@FactionCommand("set-profile", SetProfileFields, BETWEEN)
def set_profile(
    books: Books,
    faction: Faction,
    game: Game,
    units: list[Unit],
    profile: dict[str, Any],
    overrule: bool,
    kind: str | None = None,
) -> str:
    """T5: say what some units are in a table game."""
    units = list(dict.fromkeys(units))
    for unit in units:
        check_own(faction, unit, unit.faction, "T5")
    what = "the default for their Size"
    if kind:
        line = read_line(game, {"name": units[0].name, "kind": kind, "profile": profile})
        broken = game.piece_problems(line, rules_of(books, game)[0])
        if broken and not overrule:
            raise broken[0]
        overruled = f", overruling {listed(sorted({str(each.rule) for each in broken}))}" if broken else ""
        profile, what = line.profile, game.kinds[kind].label + overruled
    elif profile:
        raise invalid("A profile needs its kind.", "kind")
    wanted = {f"{game.key}:{unit.key}": unit for unit in units}
    rows = books.keyed(Profile, wanted)
    new = [
        Profile(key=key, game=game.key, unit_id=unit.pk) for key, unit in wanted.items() if key not in rows
    ]
    for row in (*rows.values(), *new):
        row.kind, row.answers = kind or "", profile
    books.add_all(new, announce=False)
    return f"In {game.title}, {faction} now field {tally(unit.name for unit in units)} as {what}."


class SetTableRulesFields(CommandFields):
    game = GameKey()
    rules = DictField(default=dict, help_text="Those left out take their defaults.")


@Command("set-table-rules", SetTableRulesFields, BETWEEN, gm=True)
def set_table_rules(books: Books, game: Game, rules: dict[str, Any]) -> str:
    """T5: set a table game's house rules, for skirmishes that have not begun."""
    rules, was = house_rules(game, rules), rules_of(books, game)[0]
    row = books.keyed(TableRules, [game.key]).get(game.key)
    (row or books.add_all([TableRules(key=game.key)], announce=False)[0]).answers = rules
    changed = [f"“{ask.label}”" for ask in game.house_rules if rules[ask.name] != was[ask.name]]
    return f"The house rules for {game.title} " + (f"changed: {listed(changed)}." if changed else "stand.")
