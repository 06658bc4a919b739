"""Entries, stories and photos are signed with a username up to its @. Each still points at its account."""

from typing import Any

from django.db import migrations

SIGNED = [("ledger.Entry", "actor"), ("battles.Story", "author_name"), ("battles.Photo", "author_name")]


def cut_names(apps: Any, schema_editor: Any) -> None:
    for model, column in SIGNED:
        rows = apps.get_model(model)._base_manager.using(schema_editor.connection.alias)
        for name in set(rows.filter(**{f"{column}__contains": "@"}).values_list(column, flat=True)):
            rows.filter(**{column: name}).update(**{column: name[:1] + name[1:].partition("@")[0]})


class Migration(migrations.Migration):
    dependencies = [("battles", "0005_players_only"), ("ledger", "0007_ranking")]

    operations = [migrations.RunPython(cut_names, migrations.RunPython.noop)]
