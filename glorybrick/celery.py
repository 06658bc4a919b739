"""The Celery app. Its settings are the `CELERY_` ones, and its tasks are in each app's `tasks.py`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "glorybrick.settings")

app = Celery("glorybrick")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's "current" app is per thread; request threads fall back on the default one.
app.set_default()
