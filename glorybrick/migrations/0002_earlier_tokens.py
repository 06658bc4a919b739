"""Does nothing. It stays because stored databases list it."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("glorybrick", "0001_api_tokens")]
