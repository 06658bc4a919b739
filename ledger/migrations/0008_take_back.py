from collections import defaultdict
from typing import Any

from django.db import migrations, models
from django.db.models import Exists, OuterRef, Q

# The commands that name a Faction but are a GM's alone.
GMS = {"ruling", "set-away", "retire-faction"}


def _faction_of(step: Any) -> str:
    faction = step.get("faction") if isinstance(step, dict) and step.get("type") not in GMS else None
    return faction if isinstance(faction, str) else ""


def describe_entries(apps: Any, schema_editor: Any) -> None:
    """Roles were not recorded, so today's are used; who is no longer a player counts as a GM."""
    alias = schema_editor.connection.alias
    entries = apps.get_model("ledger", "Entry").objects.using(alias)
    players = apps.get_model("ledger", "Member").objects.filter(role="player")
    mentions = apps.get_model("ledger", "Mention").objects.using(alias)
    # Entries that were imported cannot be taken back, and their inputs may have any shape.
    given = entries.filter(revision__gt=models.F("campaign__undo_floor"), cause=None)
    by_faction = defaultdict(list)
    for pk, type, inputs in given.values_list("pk", "type", "inputs").iterator(500):
        steps = inputs["commands"] if type == "batch" else [{**inputs, "type": type}]
        keys = set(map(_faction_of, steps))
        if keys == {""} and all(step["type"] == "edit" for step in steps):
            keys = set(mentions.filter(entry=pk, kind="faction").values_list("key", flat=True))
        if len(keys) == 1 and "" not in keys:
            by_faction[keys.pop()].append(pk)
    for key, pks in by_faction.items():
        for start in range(0, len(pks), 500):
            entries.filter(pk__in=pks[start : start + 500]).update(given_for=key)
    by_player = Exists(players.filter(campaign=OuterRef("campaign"), user=OuterRef("user")))
    if (by_gm := given.filter(~Q(actor=""), ~by_player)).exists():
        by_gm.update(by_gm=True)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0007_ranking")]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="takes_back",
            field=models.PositiveIntegerField(
                blank=True, help_text="A take-back: what it removed.", null=True
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="given_for",
            field=models.CharField(
                blank=True, help_text="The key of its one Faction, if any.", max_length=255
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="by_gm",
            field=models.BooleanField(default=False, help_text="Whether it was given with a GM's powers."),
        ),
        migrations.RunPython(describe_entries, migrations.RunPython.noop),
    ]
