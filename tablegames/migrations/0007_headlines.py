from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tablegames", "0006_fair_start")]

    operations = [
        migrations.AddField(
            model_name="logline",
            name="headline",
            field=models.JSONField(
                blank=True, help_text="What came of the roll, in a word or two.", null=True
            ),
        ),
    ]
