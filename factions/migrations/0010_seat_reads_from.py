from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("factions", "0009_goods")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="reads_from",
            field=models.DateTimeField(
                blank=True,
                help_text="Orders that were sealed before this are kept from its member.",
                null=True,
            ),
        ),
    ]
