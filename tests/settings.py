"""The site's own settings, with a data folder and a database that belong to this one test process."""

import atexit
import gc
import os
import shutil
import sys
import tempfile

# Containers often forbid bytecode, and each of the many processes here would compile the whole source.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# By default the collector would walk all of Django and pytest again and again.
gc.set_threshold(50_000, 20, 100)

for _name in [*os.environ]:
    if _name.startswith("GLORYBRICK_") or _name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[_name]
os.environ["GLORYBRICK_DATA"] = tempfile.mkdtemp(prefix="glorybrick-test-")
os.environ["GLORYBRICK_TIME_ZONE"] = "UTC"
atexit.register(shutil.rmtree, os.environ["GLORYBRICK_DATA"], ignore_errors=True)

from glorybrick.settings import *  # noqa: E402, F403
from glorybrick.settings import DATA_DIR, DATABASES  # noqa: E402

if os.environ.get("TEST_POSTGRESQL"):
    # tests/support/databases.py starts the server and fills in its port. Until then it cannot be dialled.
    DATABASES["default"] = {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": "postgres",
        "USER": "glorybrick",
        "HOST": "127.0.0.1",
        "PORT": "not started",
    }
else:
    # Threads cannot share an in-memory database. This one is thrown away, so it need not reach the disk.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
DATABASES["default"]["CONN_MAX_AGE"] = 0

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Each test client would otherwise list every static file as it starts.
WHITENOISE_AUTOREFRESH = True
