"""Chat through apprise: which addresses are allowed, and text that mentions nobody."""

import logging
import re
from typing import Any
from urllib.parse import unquote

from django.conf import settings

from playbook.refusal import invalid
from playbook.words import listed

LONGEST_ADDRESS = 1000
# Apprise's other options can name another host, read a file, follow redirects or ping a role.
OPTIONS = ("thread", "topic", "key", "token")
NAMES = {"discord": "Discord", "slack": "Slack", "tgram": "Telegram", "gchat": "Google Chat"}
# Services escape differently, so marks give way to look-alikes, which mean nothing to any of them.
HARMLESS = str.maketrans(
    {
        "@": "@\N{ZERO WIDTH SPACE}",
        "<": "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}",
        ">": "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}",
        "*": "\N{ASTERISK OPERATOR}",
        "_": "\N{FULLWIDTH LOW LINE}",
        "`": "\N{MODIFIER LETTER GRAVE ACCENT}",
        "~": "\N{TILDE OPERATOR}",
        "|": "\N{DIVIDES}",
        "\\": "\N{SET MINUS}",
        "[": "(",
        "]": ")",
    }
)

# Its warnings quote the tokens in an address.
logging.getLogger("apprise").propagate = False
logging.getLogger("apprise").addHandler(logging.NullHandler())


class Undelivered(Exception):
    """Says why, in words that hold no address and no password."""


def allowed_services() -> list[str]:
    return [NAMES.get(scheme, f"{scheme}://") for scheme in settings.CHAT_SERVICES]


def harmless(text: str) -> str:
    """One line, with no mention, markup or link."""
    line = " ".join(text.split()).translate(HARMLESS)
    return line.replace("://", ":\N{ZERO WIDTH SPACE}//")


def service_at(address: str) -> Any:
    """Apprise's sender for an address that the site's owner allows. Nothing is sent or looked up."""
    from apprise import Apprise, AppriseAsset
    from apprise.plugins import url_to_dict

    if not settings.CHAT_SERVICES:
        raise invalid("This site’s owner has turned chat off.", "address")
    if len(address) > LONGEST_ADDRESS or not re.fullmatch(r"[a-z0-9]+://[!-~]+", address):
        raise invalid("Paste one whole webhook address, with no spaces.", "address")
    for option in filter(None, re.split("[&;?]", address.partition("?")[2])):
        if (name := unquote(option.partition("=")[0])) not in OPTIONS:
            message = f"The option “{name[:20]!a}” is not allowed. An address may have {listed(OPTIONS)}."
            raise invalid(message.replace("'", ""), "address")
    try:
        parts = url_to_dict(address)  # type: ignore[no-untyped-call]
        service = None
        if parts and parts["schema"] in settings.CHAT_SERVICES:
            asset = AppriseAsset(async_mode=False, http_redirects=False, app_id="Glorybrick")
            service = Apprise.instantiate(address, asset=asset)
    except Exception:  # each of a hundred services parses in its own way
        service = None
    if service is None:
        services = listed(allowed_services(), "or")
        raise invalid(
            f"This is not a whole address for {services}, and this site allows no other.", "address"
        )
    service.redirects = False
    return service


def send(address: str, body: str) -> None:
    from apprise import Apprise, NotifyFormat

    service, statuses = service_at(address), []

    def note(entry: Any, _: Any) -> None:
        statuses.extend(re.findall(r"error=(\d{3})\b", entry.message))

    sender = Apprise(asset=service.asset)
    sender.add(service)
    if not sender.notify(body, body_format=NotifyFormat.TEXT, log_callback=note):
        if statuses:
            raise Undelivered(f"The chat service refused it, with status {statuses[-1]}.")
        raise Undelivered("The chat service could not be reached, or did not take it.")
