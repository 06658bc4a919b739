from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0012_rewound_plans"),
    ]

    operations = [
        migrations.AddField(
            model_name="clock",
            name="warned",
            field=models.JSONField(
                blank=True, default=list, help_text="The ids of the users who had that reminder."
            ),
        ),
    ]
