"""Posting to a chat.

Apprise reads every address, but it hides `Retry-After`, gives Slack no text for a phone's alert, and puts
marks in Google Chat's links. So the four default services are posted to here, and only the rest through it.
"""

import re
from contextlib import suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime
from typing import Any

from django.utils import timezone

PATIENCE = 10  # seconds
# For a service that asks us to slow down, and does not say for how long.
USUAL_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(days=1)
UNREACHED = "The chat service could not be reached, or did not take it."


class Undelivered(Exception):
    """A post that failed. It says why, in words that hold no address and no password."""

    def __init__(self, why: str, *, final: bool = False, wait: timedelta | None = None) -> None:
        super().__init__(why)
        self.final = final  # the same message would be refused again
        self.wait = wait  # how long the service asked to be left alone


def send(service: Any, text: str) -> None:
    import requests

    if not (request := _request(service, text)):
        return _send_by_apprise(service, text)
    url, query, body = request
    try:
        answer = requests.post(url, params=query, json=body, timeout=PATIENCE, allow_redirects=False)
    except requests.RequestException:
        raise Undelivered(UNREACHED) from None  # its message quotes the address
    if answer.status_code // 100 != 2:
        raise _refused(answer.status_code, _asked_wait(answer))


def _request(service: Any, text: str) -> tuple[str, dict[str, Any], dict[str, Any]] | None:
    """The address, query and JSON of one post."""
    match str(service.service_name):
        case "Discord":
            url = f"{service.notify_url}/{service.webhook_id}/{service.webhook_token}"
            # Unless it is asked to wait, Discord answers before it knows that the post was kept.
            query = {"wait": "true", "thread_id": service.thread_id}
            return url, query, {"content": text, "allowed_mentions": {"parse": []}, **_named(service)}
        case "Slack" if service.mode == "hook" and not any(service.channels):
            url = f"{service.webhook_url}/{service.token_a}/{service.token_b}/{service.token_c}"
            return url, {}, {"text": text.replace("&", "&amp;"), **_named(service)}
        case "Google Chat":
            query = {"key": service.webhook_key, "token": service.webhook_token}
            body: dict[str, Any] = {"text": text}
            if service.thread_key:
                query["messageReplyOption"] = "REPLY_MESSAGE_FALLBACK_TO_NEW_THREAD"
                body["thread"] = {"threadKey": service.thread_key}
            return service.notify_url.format(workspace=service.workspace), query, body
        case "Telegram" if len(service.targets) == 1:
            [(chat, topic)] = service.targets
            body = {"chat_id": chat, "text": text, "link_preview_options": {"is_disabled": True}}
            thread = {"message_thread_id": topic} if topic else {}
            return f"{service.notify_url}{service.bot_token}/sendMessage", {}, body | thread
    return None


def _named(service: Any) -> dict[str, str]:
    return {"username": service.user} if service.user else {}


def _asked_wait(answer: Any) -> float | None:
    """How long the service asks us to wait.

    In seconds. The header has either those or a date, and Telegram has them in its JSON.
    """
    header = answer.headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header):
        return float(header)
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(header) - timezone.now()).total_seconds()
    with suppress(ValueError, TypeError, KeyError):
        return int(answer.json()["parameters"]["retry_after"])
    return None


def _refused(status: int, seconds: float | None = None) -> Undelivered:
    wait = USUAL_WAIT if status == 429 else None
    if seconds is not None and status in (429, 503):
        wait = timedelta(seconds=min(max(seconds, 0), LONGEST_WAIT.total_seconds()))
    why = f"The chat service refused it, with status {status}."
    return Undelivered(why, final=status in (400, 413), wait=wait)


def _send_by_apprise(service: Any, text: str) -> None:
    from apprise import Apprise, NotifyFormat

    statuses = []

    def note(entry: Any, _: Any) -> None:
        statuses.extend(re.findall(r"error=(\d{3})\b", entry.message))

    sender = Apprise(asset=service.asset)
    sender.add(service)
    if not sender.notify(text, body_format=NotifyFormat.TEXT, log_callback=note):
        raise _refused(int(statuses[-1])) if statuses else Undelivered(UNREACHED)
