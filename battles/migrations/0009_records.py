"""Counts the battles that were fought before units kept records."""

from collections import Counter, defaultdict
from typing import Any

from django.db import migrations

COUNTED_AS = {"active": "survived", "withdrawn": "survived", "destroyed": "falls", "captured": "captures"}


def count_records(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    units = apps.get_model("factions", "Unit")._base_manager.using(database)
    parties = apps.get_model("battles", "Party")._base_manager.using(database)
    fought = parties.filter(void=False, battle__void=False, battle__settled=True)
    totals: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for campaign, faction, victor, force in fought.values_list(
        "campaign_id", "faction_id", "battle__victor_id", "units"
    ).iterator():
        for unit in force:
            counts = totals[campaign, unit["key"]]
            counts[COUNTED_AS[unit.get("fate", "active")]] += 1
            counts.update(battles=1, victories=int(faction == victor))
    alike: dict[tuple[int, Any], list[int]] = defaultdict(list)
    for pk, campaign, key, hero in units.filter(void=False).values_list("pk", "campaign_id", "key", "hero"):
        if own := totals.get((campaign, key)):
            survived = own.pop("survived", 0)
            alike[survived, tuple(sorted((+own).items())) if hero else ()].append(pk)
    for (survived, record), ids in alike.items():
        for start in range(0, len(ids), 900):
            units.filter(pk__in=ids[start : start + 900]).update(survived=survived, record=dict(record))


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0008_shipments_and_second_musters"),
        ("factions", "0006_loot_and_records"),
    ]

    operations = [migrations.RunPython(count_records, migrations.RunPython.noop)]
