import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("campaign", "0018_battle_links"), ("ledger", "0001_initial"))

    operations = (
        migrations.CreateModel(
            name="NightAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=150)),
                ("coming", models.BooleanField()),
                (
                    "member",
                    models.ForeignKey(
                        blank=True,
                        help_text="Blank if it was imported.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ledger.member",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="campaign.gamenight",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("night", "member"), name="one_answer_each")]
            },
        ),
    )
