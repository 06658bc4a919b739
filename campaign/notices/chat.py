"""Which chat addresses are allowed, and text that mentions nobody."""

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
    address = _as_apprise_has_it(address)
    for option in filter(None, re.split("[&;?]", address.partition("?")[2])):
        if (name := unquote(option.partition("=")[0])) not in OPTIONS:
            message = f"The option “{name[:20]!a}” is not allowed. An address may have {listed(OPTIONS)}."
            raise invalid(message.replace("'", ""), "address")
    try:
        parts = url_to_dict(address)  # type: ignore[no-untyped-call]
        service: Any = None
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
    if str(service.service_name) == "Telegram" and not service.targets:
        # Apprise would post to whoever last wrote to the bot.
        raise invalid("Add the chat’s id to the address: tgram://bot-token/chat-id.", "address")
    service.redirects = False
    return service


def _as_apprise_has_it(address: str) -> str:
    """A service's own webhook address, rewritten in the one spelling that Apprise reads."""
    discord = r"^https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v[0-9]+)?/"
    address = re.sub(discord, "https://discord.com/api/", address, flags=re.IGNORECASE)
    address = re.sub("(?<=[?&])(thread_id|threadKey)=", "thread=", address)
    # Google's docs pair this with a thread's key, and each post to a thread sets it anyway.
    address = re.sub("(?<=[?&])messageReplyOption=[A-Z_]+(&|$)", "", address)
    return address.rstrip("&")
