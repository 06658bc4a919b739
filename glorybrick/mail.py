"""The site's mail server: its settings, and the backend that speaks to it."""

import logging
import re
from base64 import b64encode
from collections.abc import Sequence
from email.utils import formataddr
from ipaddress import ip_address
from smtplib import SMTP, SMTP_SSL, SMTPAuthenticationError
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.utils.encoding import punycode

log = logging.getLogger(__name__)

ADDRESS = re.compile(r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~.-]+@[\w-]+(\.[\w-]+)*")
DOMAIN = re.compile(r"([\w-]+\.)+[^\W\d][\w-]*")


def check_server(host: str, user: str, password: str) -> None:
    """Refuses settings with which no message could ever be sent."""
    try:
        if not re.fullmatch(r"[\w.-]+", host):
            ip_address(host)
    except ValueError:
        raise ImproperlyConfigured(
            f"GLORYBRICK_EMAIL_HOST must be a name alone, such as smtp.example.org, not {host}. "
            "The port goes in GLORYBRICK_EMAIL_PORT."
        ) from None
    if bool(user) != bool(password):
        raise ImproperlyConfigured(
            "Set both GLORYBRICK_EMAIL_USER and GLORYBRICK_EMAIL_PASSWORD, or neither."
        )


def sender(typed: str, user: str, site: str) -> str:
    """The From header. A name is quoted here, so that whoever sets it need not know when to."""
    if not typed:
        # Mail servers turn away a sender at localhost, or at a number.
        borrowed = ADDRESS.fullmatch(user) and not DOMAIN.fullmatch(site)
        return f"Glorybrick <{user if borrowed else 'glorybrick@' + (site or 'localhost')}>"
    named = re.fullmatch(r"([^\r\n]*)<\s*(\S*)\s*>", typed.strip())
    name, address = (named[1].strip(), named[2]) if named else ("", typed.strip())
    if not ADDRESS.fullmatch(address):
        raise ImproperlyConfigured(
            f"GLORYBRICK_EMAIL_FROM must look like Brick Club <wars@example.org>, not {typed}."
        )
    if quoted := re.fullmatch('"(.*)"', name):
        name = re.sub(r"\\(.)", r"\1", quoted[1])
    mailbox, _, domain = address.partition("@")
    return formataddr((name, f"{mailbox}@{punycode(domain)}"))


class Connection(SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """Sign in with any password. Python signs in with ASCII alone, though RFC 4616 has UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        plain = "PLAIN" in self.esmtp_features.get("auth", "").upper().split()
        code, said = self.docmd("AUTH", "PLAIN" if plain else "LOGIN")
        for reply in [f"\0{user}\0{password}"] if plain else [user, password]:
            if code == 334:
                code, said = self.docmd(b64encode(reply.encode(errors="surrogateescape")).decode())
        if code != 235:
            raise SMTPAuthenticationError(code, said)
        return code, said


class SecureConnection(Connection, SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    """Django's SMTP backend, with any password, and with every failure logged in the server's own words."""

    @property
    def connection_class(self) -> type[SMTP]:
        return SecureConnection if self.use_ssl else Connection

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            return super().send_messages(email_messages)
        except (OSError, ValueError) as error:
            log.warning("Mail was not sent through %s:%s: %r", self.host, self.port, error)
            raise


def check_in_background() -> None:
    if settings.SENDS_EMAIL:
        Thread(target=try_signing_in, name="mail-check", daemon=True).start()


def try_signing_in() -> None:
    """Test the mail server's settings.

    Sends nothing. A wrong setting then shows as the site starts, and not at the first lost password.
    """
    backend = EmailBackend()
    try:
        with backend:
            pass
    except (OSError, ValueError) as error:
        where = f"{backend.host}:{backend.port}"
        log.warning("Mail cannot be sent through %s: %r. Check the GLORYBRICK_EMAIL settings.", where, error)
