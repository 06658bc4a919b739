from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def name_campaigns(apps: Any, schema_editor: Any) -> None:
    battles = apps.get_model("battles", "Battle")._base_manager.filter(pk=models.OuterRef("battle"))
    stories = apps.get_model("battles", "Story").objects.using(schema_editor.connection.alias)
    stories.update(campaign=models.Subquery(battles.values("campaign")))


def campaign(**options: Any) -> Any:
    return models.ForeignKey(
        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.campaign", **options
    )


class Migration(migrations.Migration):
    dependencies = [("battles", "0006_public_names"), ("ledger", "0001_initial")]

    operations = [
        migrations.AddField(model_name="story", name="campaign", field=campaign(null=True)),
        migrations.RunPython(name_campaigns, migrations.RunPython.noop),
        migrations.AlterField(model_name="story", name="campaign", field=campaign()),
        migrations.AlterField(
            model_name="story",
            name="battle",
            field=models.ForeignKey(
                blank=True,
                help_text="Blank if it was imported without one.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="stories",
                to="battles.battle",
            ),
        ),
    ]
