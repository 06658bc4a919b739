from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battles", "0004_reading_indexes")]

    operations = [
        migrations.AddField(
            model_name="photo",
            name="players_only",
            field=models.BooleanField(
                default=False, help_text="A GM has withheld it, so it awaits no approval."
            ),
        ),
    ]
