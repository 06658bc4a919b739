from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.support.processes import free_port


@pytest.fixture
def post_office(settings):
    """A real SMTP server on loopback. It keeps `.letters` unless its `.answer` is a refusal."""

    class Office:
        def __init__(self):
            self.letters, self.answer = [], "250 OK"

        async def handle_DATA(self, server, session, envelope):
            if self.answer.startswith("250"):
                self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
            return self.answer

    server = Controller(office := Office(), hostname="127.0.0.1", port=free_port())
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", server.port, False
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://wars.example.org"
    yield office
    server.stop()
