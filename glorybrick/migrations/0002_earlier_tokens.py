"""Tokens that were kept in the clear go on working, and their table goes."""

import hashlib
from typing import Any

from django.db import migrations


def hash_earlier_tokens(apps: Any, editor: Any) -> None:
    connection = editor.connection
    if "authtoken_token" not in connection.introspection.table_names():
        return
    tokens = apps.get_model("glorybrick", "ApiToken").objects.using(connection.alias)
    with connection.cursor() as cursor:
        cursor.execute('SELECT "key", user_id FROM authtoken_token')
        earlier = cursor.fetchall()
        cursor.execute("DROP TABLE authtoken_token")
    for key, user in earlier:
        digest = hashlib.sha256(key.encode()).hexdigest()
        tokens.create(user_id=user, name="Command line", digest=digest, ending=key[-4:])


class Migration(migrations.Migration):
    dependencies = [("glorybrick", "0001_api_tokens")]
    operations = [migrations.RunPython(hash_earlier_tokens)]
