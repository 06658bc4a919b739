from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tablegames", "0005_duel_pacts")]

    operations = [
        migrations.AddField(
            model_name=model,
            name="fair_start",
            field=models.BooleanField(default=False, help_text="L12: the second player is dealt more cards."),
        )
        for model in ("challenge", "duel")
    ]
