from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ledger", "0011_codes_for_seasons")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="pictures",
            field=models.JSONField(
                blank=True, default=dict, help_text="Each picture's photo, and whether it is approved."
            ),
        ),
    ]
