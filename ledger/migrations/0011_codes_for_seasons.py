from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0010_rewinds"),
    ]

    operations = [
        migrations.AlterField(
            model_name="signincode",
            name="digest",
            field=models.CharField(db_index=True, max_length=64),
        ),
    ]
