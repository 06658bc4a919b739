from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("battles", "0013_forum_battles"),)

    operations = (
        migrations.AddField(
            model_name="battle",
            name="waived",
            field=models.JSONField(
                blank=True, default=list, help_text="S7: the limits that a GM lifted for it."
            ),
        ),
    )
