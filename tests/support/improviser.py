"""Makes up fields for any command from its declaration, so that a new one needs no hand-written move."""

import random

from rest_framework import serializers

from battles.selectors import open_battles
from factions.commands.base import NamedKey
from factions.models import Faction
from ledger.commands import COMMANDS, CommandFields
from ledger.fields import Key, fields_of
from ledger.snapshots import game_models
from tablegames.campaigns.commands import GameKey
from tablegames.games import games

NAMES = ["Spear", "Knight", "Åsa", "龍"]


class Improviser:
    def __init__(self, war, seed):
        self.war, self.random = war, random.Random(seed)
        self.look()

    def look(self):
        """Read the campaign afresh, and pick the Faction and the battle that the next fields are about."""
        self.books = self.war.books_for(self.war.gm)
        self.faction = self.pick([each for each in self.books.find(Faction) if not each.retired] or [None])
        self.battle = self.pick(open_battles(self.books) or [None])

    def fields_for(self, type):
        """Plausible fields, which the rules may still refuse; or None if the command is not open now."""
        self.look()
        command = COMMANDS[type]
        own = {name: each for name, each in command.declared.items() if name not in fields_of(CommandFields)}
        fields = self.values(own)
        return fields if command.is_open(self.books, **fields) else None

    def values(self, declared):
        return {
            name: self.value(name, field)
            for name, field in declared.items()
            if field.required or self.random.random() < 0.5
        }

    def value(self, name, field):
        """Something that the field accepts. A field of an unknown kind gets a name."""
        match field:
            case Key():
                return self.pick([row.key for row in self.rows(name, field)] or ["nothing"])
            case serializers.ChoiceField():
                return self.pick(field.choices)
            case serializers.BooleanField():
                return self.pick([True, False])
            case serializers.IntegerField() | serializers.FloatField():
                number = max(self.random.randint(0, 3), field.min_value or 0)
                return number if field.max_value is None else min(number, field.max_value)
            case serializers.DateField():
                return "2026-03-14"
            case serializers.ListField():
                return [self.value(name, field.child) for _ in range(field.min_length or 1)]
            case serializers.DictField():
                return {self.faction.key: self.value(name, field.child)} if self.faction else {}
            case serializers.Serializer():
                return self.values(field.fields)
        return self.pick(NAMES)

    def rows(self, name, field):
        """What a key may name: living rows, and mostly the acting Faction's own."""
        if isinstance(field, GameKey):
            return games().values()
        if name in ("faction", "battle"):
            return filter(None, [getattr(self, name)])
        model = field.model if isinstance(field, NamedKey) else game_models().get(name, Faction)
        living = [row for row in self.books.find(model) if not getattr(row, "gone", "")]
        own = [row for row in living if self.faction == getattr(row, "owner", getattr(row, "faction", None))]
        return own if own and self.random.random() < 0.8 else living

    def pick(self, options):
        return self.random.choice(list(options))
