import ssl
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.processes import free_port


class Office:
    """It keeps `.letters` unless its `.answer` is a refusal."""

    def __init__(self):
        self.letters, self.answer = [], "250 OK"
        self.password, self.mechanisms, self.signed_in_by = "a secret", ["LOGIN", "PLAIN"], None

    def sign_in(self, server, session, envelope, mechanism, given):
        right = (given.login, given.password) == (b"club@example.org", self.password.encode())
        self.signed_in_by = mechanism
        return AuthResult(success=right, handled=False)

    async def handle_EHLO(self, server, session, envelope, hostname, lines):
        session.host_name = hostname
        return [f"250-AUTH {' '.join(self.mechanisms)}" if "AUTH" in line else line for line in lines]

    async def handle_DATA(self, server, session, envelope):
        if self.answer.startswith("250"):
            self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer


@pytest.fixture
def post_office(settings, tmp_path, monkeypatch):
    """A real SMTP server on loopback, which demands STARTTLS and a sign-in."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(trusted := str(tmp_path / "authority.pem"))
    monkeypatch.setenv("SSL_CERT_FILE", trusted)
    office, demands = Office(), {"tls_context": tls, "require_starttls": True, "auth_required": True}
    server = Controller(office, "127.0.0.1", free_port(), authenticator=office.sign_in, **demands)
    server.start()
    given = {
        "HOST": "127.0.0.1",
        "PORT": str(server.port),
        "USER": "club@example.org",
        "PASSWORD": "a secret",
    }
    office.environment = {f"GLORYBRICK_EMAIL_{name}": value for name, value in given.items()}
    office.environment["SSL_CERT_FILE"] = trusted
    settings.EMAIL_BACKEND = "glorybrick.mail.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = given["USER"], office.password
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://wars.example.org"
    yield office
    server.stop()
