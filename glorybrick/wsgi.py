"""The web process's entry point. Importing it starts the sweeper, so do that after any fork."""

import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from glorybrick import mail

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "glorybrick.settings")
application = get_wsgi_application()
# Load every view now, so that the first visitor does not wait for it.
reverse("healthz")

from glorybrick.sweeper import start_sweeper  # noqa: E402  (it needs the models)

start_sweeper()
mail.check_in_background()
