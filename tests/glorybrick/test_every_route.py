"""Every route, as everyone. A new route that checks nobody fails here."""

import re
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from ledger.views import giving
from tests.war import War

# The only routes that answer somebody who is not signed in.
PUBLIC = {
    "enter-code",
    "army-shared",
    "army-shared-print",
    "watch",
    "healthz",
    "calendar",
    "rules",
    "table-rules",
    "game-rules",
    "card-rules",
    "login",
    "logout",
    "first_account",
    "join",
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
SAMPLES = {"slug": ["border-war"], "key": KEYS, "faction": ["lions"], "kind": ["faction"], "unit": ["leona"]}
HOSTILE = "<img src=x>"


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield pattern.name, prefix + str(pattern.pattern)


def addresses(route):
    if not (blank := re.search(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>", route)):
        return [route.replace("^", "").replace("$", "")]
    values = SAMPLES.get(blank[1] or blank[2], ["1"])
    return [each for value in values for each in addresses(route.replace(blank[0], value, 1))]


@pytest.fixture
def club(db):
    """A campaign in setup, with hostile names, and a client for each role."""
    war = War()
    war.found("Lions", "Lion Keep", "Spear", hero="Leona", glory=4, sacrifice=4, alert=2)
    war.found("Dragons", "Ash Hold", "Axe", hero="Cinder")
    war.found("Ninjas", "Dojo", "Shade", hero="Kai")
    war.do("recruit", faction="lions", name="Wagon", size=2, value=3, command_die=6)
    named = [("faction", "lions"), ("faction", "dragons"), ("battlefield", "ash-hold"), ("unit", "leona")]
    for kind, key in [*named, ("unit", "axe-1")]:
        war.do("edit", **{kind: key}, name=f"{HOSTILE}{key}", notes=HOSTILE)
    war.roles = {
        "gm": war.client(),
        "own": war.client(war.member("own", factions=["lions"])),
        "other": war.client(war.member("other", factions=["dragons"])),
        "spectator": war.client(war.member("fan", "spectator")),
    }
    return war


def test_strangers_and_outsiders_get_nothing_and_spectators_change_nothing(club):
    club.do("start-campaign")
    club.assault("lions", "ash-hold", ["leona"])
    outsider, before = club.client(User.objects.create(username="outsider")), club.dump()
    for name, route in routes():
        for address in addresses(route) if name not in PUBLIC else []:
            for method in ("get", "post"):
                answer = getattr(Client(), method)(address)
                assert answer.status_code == 401 or "login/" in answer.get("Location", ""), address
                if "border-war" in address:
                    assert getattr(outsider, method)(address).status_code == 404, address
            if "border-war" in address:
                for client in club.roles.values():
                    assert client.get(address).status_code < 500, address
                assert club.roles["spectator"].post(address).status_code < 500, address
    assert club.dump() == before


def moments(war):
    """Plays a round, pausing in every phase."""
    yield "setup"
    war.do("start-campaign")
    yield "offensive"
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("choose-side", faction="ninjas", side="attacker")
    yield "muster"
    war.do("approve-ally", faction="lions", ally="ninjas")
    war.do("muster", faction="lions", units=["leona", "wagon", "spear-1"])
    war.do("muster", faction="ninjas", units=["kai"])
    war.do("close-muster", force=True)
    yield "deployment"
    war.do("begin-combat")
    yield "combat"
    fates = [{"unit": "axe-1", "fate": "captured", "by": "lions"}, {"unit": "wagon", "damage": 1}]
    war.do("report-result", faction="lions", casualties=fates, conceded=["dragons"], story=HOSTILE)
    yield "reported"
    war.do("confirm-result")
    yield "claim"
    war.do("claim-battlefield", faction="lions", choice="keep")
    yield "development"
    war.do("end-campaign")
    yield "ended"


def as_sent(form):
    """What a browser would send if a form were left as it is drawn."""
    sent = {}
    for box in form.select("input[name]:not([disabled], [type=file]), textarea[name], select[name]"):
        if box.name == "select":
            option = box.select_one("option[selected]") or box.select_one("option")
            value = option.get("value", option.text) if option else ""
        elif box.get("type") in ("checkbox", "radio") and not box.has_attr("checked"):
            continue
        else:
            blank = "on" if box.get("type") == "checkbox" else ""
            value = box.text if box.name == "textarea" else box.get("value", blank)
        sent.setdefault(box["name"], []).append(value)
    return sent


def press_every_button(client, address, page, pressed):
    for form in page.select("main form[method=post]"):
        for button in form.select("button:not([type=button], [disabled])"):
            sent = as_sent(form) | ({button["name"]: button.get("value", "")} if button.get("name") else {})
            action = urldefrag(urljoin(address, button.get("formaction") or form.get("action") or "")).url
            if (what := (urlsplit(action).path, str(sent.get("command")), button.text.strip())) in pressed:
                continue
            pressed.add(what)
            with transaction.atomic():
                answer = client.post(action, sent)
                transaction.set_rollback(True)
            refusal = answer.context and answer.context.get("refusal")
            assert answer.status_code in (200, 302, 400, 409), (what, answer.status_code)
            assert not refusal or refusal.code not in ("wrong-phase", "not-your-turn", "not-yours"), what


@pytest.mark.parametrize("role", ["gm", "own", "other", "spectator"])
def test_every_link_and_button_shown_works_for_whoever_sees_it(club, role, monkeypatch):
    monkeypatch.setattr(giving, "PATIENCE", 0)  # no work is done inside a transaction that is rolled back
    client = club.roles[role]
    for moment in moments(club):
        queue, seen, visits, pressed = ["/"], {"/"}, {}, set()
        while queue:
            address = queue.pop(0)
            answer = client.get(address, follow=True)
            assert answer.status_code == 200, (moment, address)
            if answer.streaming or "text/html" not in answer["Content-Type"]:
                continue
            page = BeautifulSoup(answer.content, "html.parser")
            assert not page.select("img[src=x]"), (moment, address)
            address = answer.redirect_chain[-1][0] if answer.redirect_chain else address
            press_every_button(client, address, page, pressed)
            for link in page.select("a[href]"):
                target = urldefrag(urljoin(address, link["href"])).url
                if target.startswith("/") and target not in seen:
                    seen.add(target)
                    # A few pages of each route are enough, and the rules and the admin have their own tests.
                    name = (
                        "file" if target.startswith("/static/") else resolve(urlsplit(target).path).url_name
                    )
                    visits[name] = visits.get(name, 0) + 1
                    if visits[name] <= 3 and name != "rules" and not address.startswith("/admin/"):
                        queue.append(target)
        assert "campaign" in visits
