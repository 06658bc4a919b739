from typing import Any

from django.db import migrations, models


def tie_moves_to_their_keys(apps: Any, schema_editor: Any) -> None:
    """A move's notice waits on its own key, so the next command clears those of moves long made."""
    notices = apps.get_model("campaign", "Notice").objects.using(schema_editor.connection.alias)
    moves = notices.filter(read=False, campaign__isnull=False, text__startswith="Your move")
    moves.update(until=models.F("key"))


class Migration(migrations.Migration):
    dependencies = [("campaign", "0014_victories")]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="until",
            field=models.CharField(
                blank=True, help_text="A digest of the wait whose end marks it read.", max_length=64
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("until__gt", "")), fields=["campaign", "until"], name="waiting_notices"
            ),
        ),
        migrations.RunPython(tie_moves_to_their_keys, migrations.RunPython.noop),
    ]
