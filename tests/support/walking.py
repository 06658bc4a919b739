"""What tests need to walk the whole site: its routes, its forms, and the SQL that a request runs."""

import re
from contextlib import contextmanager
from functools import cache
from urllib.parse import urldefrag, urljoin, urlsplit

from bs4 import BeautifulSoup
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver

from tests.support.war import WRITE

# The only routes that answer somebody who is not signed in.
PUBLIC = {
    "enter-code",
    "army-shared",
    "army-shared-print",
    "watch",
    "public-battle",
    "public-photo",
    "public-thumbnail",
    "api-public-battle",
    "healthz",
    "calendar",
    "help",
    "help-page",
    "help-picture",
    "rules",
    "table-rules",
    "game-rules",
    "card-rules",
    "login",
    "logout",
    "first_account",
    "join",
    "api-join-guest",
    "skirmish-join",
    "duel-challenge-link",
    "api-skirmish-guests",
    "api-challenge-guests",
    "sign-up",
    "password_reset",
    "password_reset_confirm",
    "favicon",
    "service-worker",
    "offline",
    "offline-sender",
    "api-schema",
    "api-docs",
    "api-no-route",
}
# One of each kind of thing, since most routes take just one kind of key.
KEYS = ["lions", "ash-hold", "battle-1", "leona"]
SAMPLES = {
    "slug": ["border-war"],
    "key": KEYS,
    "faction": ["lions"],
    "kind": ["faction"],
    "unit": ["leona"],
    "slot": ["flag"],
}
HOSTILE = "<img src=x>"
JSON = "application/json"
# Files, and what Django and Swagger UI draw.
LEFT_OUT = ("/admin/", "/api/", "/static/")
# These are another page in each phase.
CHANGING = {"campaign", "battle"}


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield pattern.name, prefix + str(pattern.pattern)


def addresses(route, samples=SAMPLES):
    if not (blank := re.search(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>", route)):
        return [route.replace("^", "").replace("$", "")]
    values = samples.get(blank[1] or blank[2], ["1"])
    return [each for value in values for each in addresses(route.replace(blank[0], str(value), 1), samples)]


@contextmanager
def statements():
    seen = []

    def note(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if not (sql.startswith("DELETE") and context["cursor"].rowcount == 0):
            seen.append(sql)
        return result

    with connection.execute_wrapper(note):
        yield seen


def tables_written(statements):
    return {write[1] for write in map(WRITE.match, statements) if write}


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def as_sent(form):
    """What a browser would send if a form were left as it is drawn."""
    sent = {}
    for box in form.select("input[name]:not([disabled], [type=file]), textarea[name], select[name]"):
        if box.has_attr("multiple"):
            sent[box["name"]] = [option["value"] for option in box.select("option[selected]")]
            continue
        if box.name == "select":
            option = box.select_one("option[selected]") or box.select_one("option")
            value = option.get("value", option.text) if option else ""
        elif box.get("type") in ("checkbox", "radio") and not box.has_attr("checked"):
            continue
        else:
            blank = "on" if box.get("type") == "checkbox" else ""
            value = box.text.removeprefix("\n") if box.name == "textarea" else box.get("value", blank)
        sent.setdefault(box["name"], []).append(value)
    return sent


def route_of(address):
    return route_in(get_resolver(), urlsplit(address).path)


@cache
def route_in(resolver, path):
    return resolver.resolve(path).view_name


def pages(client, start, known):
    """One page of each route that is not yet known. Another campaign is at another moment, so it is left alone."""
    queue, own = [start], "/".join(start.split("/")[:3]) + "/"
    known -= CHANGING
    for address in queue:
        answer = client.get(address, follow=True)
        assert answer.status_code < 500, address
        if answer.streaming or "text/html" not in answer["Content-Type"]:
            continue
        address = answer.redirect_chain[-1][0] if answer.redirect_chain else address
        yield address, (page := BeautifulSoup(answer.content, "html.parser"))
        for link in page.select("a[href]"):
            target = urldefrag(urljoin(address, link["href"])).url
            if target.startswith("/c/") and not target.startswith(own):
                continue
            if target.startswith("/") and not target.startswith(LEFT_OUT) and route_of(target) not in known:
                known.add(route_of(target))
                queue.append(target)
