from typing import Any

from django.db import migrations, models


def find_declarations(apps: Any, schema_editor: Any) -> None:
    """A spent plan went with its Faction's first batch of that round that declared an Offensive."""
    alias = schema_editor.connection.alias
    entries = apps.get_model("ledger", "Entry").objects.using(alias).filter(type="batch").order_by("revision")
    spent = apps.get_model("campaign", "Plan").objects.using(alias).exclude(outcome="waiting")
    for plan in spent.select_related("faction"):
        declared = entries.filter(
            campaign=plan.faction.campaign_id,
            round=plan.round,
            given_for=plan.faction.key,
            inputs__commands__0__type="declare-offensive",
        )
        plan.tried_at, plan.tried_as = declared.values_list("revision", flat=True).first(), plan.outcome
        plan.save(update_fields=["tried_at", "tried_as"])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0011_imports"), ("ledger", "0008_take_back")]

    operations = [
        migrations.AddField(
            model_name="plan",
            name="tried_at",
            field=models.PositiveIntegerField(blank=True, help_text="The revision that spent it.", null=True),
        ),
        migrations.AddField(
            model_name="plan",
            name="tried_as",
            field=models.CharField(
                blank=True,
                choices=[
                    ("waiting", "Waiting"),
                    ("declared", "Declared"),
                    ("refused", "Refused"),
                    ("unused", "Unused"),
                ],
                help_text="Its outcome while that revision stands.",
                max_length=8,
            ),
        ),
        migrations.RunPython(find_declarations, migrations.RunPython.noop),
    ]
