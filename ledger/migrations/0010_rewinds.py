from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ledger", "0009_submissions")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="held_waits",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="What an undo brought back, which no plan or deadline may end yet.",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="replays",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="The undo since which each move is news again; see the notices.",
            ),
        ),
    ]
