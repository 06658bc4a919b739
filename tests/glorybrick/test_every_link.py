"""Every link and button works for whoever is shown it."""

from collections import Counter, deque
from copy import deepcopy
from functools import lru_cache
from urllib.parse import parse_qs, urldefrag, urlencode, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.test import Client
from django.urls import path
from selectolax.lexbor import LexborHTMLParser

from campaign.members.guests import seat_guest
from ledger.access import spectator_link
from ledger.views import submitting
from tablegames.armies.choices import ready_army
from tablegames.campaigns import duel_proposals, starting
from tablegames.duels import challenges, gateway
from tablegames.duels.decks import ready_decks
from tablegames.games import games
from tablegames.models import Duel, Skirmish
from tablegames.skirmishes.lobby import changing
from tests.support.game_guests import guest_of_a_game
from tests.support.moments import moments
from tests.support.walking import as_sent, rolled_back, route_of, statements, tables_written

LINKS = ("href", "hx-get", "data-poll", "data-unread")
# A form left blank may be refused, but not for who sent it or when.
NEVER_OFFERED = {"wrong-phase", "not-your-turn", "not-yours", "illegal-move"}
# Opened, but not read: Django and Swagger UI draw the first two, and the rules have their own tests.
NOT_READ = ("/admin/", "/api/", "/rules/")
# A spectator has these of their own: a session, an inbox, a calendar, and answers to game nights.
PERSONAL = {"django_session", "campaign_notice", "campaign_calendarlink", "campaign_nightanswer"}


def kind(address):
    return route_of(address), *sorted(parse_qs(urlsplit(address).query))


@lru_cache(1000)
def values_of(form):
    return as_sent(BeautifulSoup(form, "html.parser"))


class Button:
    """A page has many that were pressed before, so its form's fields are read only on demand."""

    def __init__(self, page, address, button):
        own, form = button.attributes, button
        if own.get("form"):  # a button may name its form from outside it
            form = page.css_first(f'form[id="{own["form"]}"]')
        while form and form.tag != "form":
            form = form.parent
        assert form, (address, button.html)
        self.form, self.method = form, form.attributes.get("method", "get")
        action = own.get("formaction") or form.attributes.get("action") or ""
        self.action = urldefrag(urljoin(address, action)).url
        self.label = " ".join(button.text().split())
        self.adds = {own["name"]: [own.get("value") or ""]} if own.get("name") else {}

    @property
    def sent(self):
        return values_of(self.form.html) | self.adds

    @property
    def command(self):
        boxes = "".join(box.html for box in self.form.css("[name=command]"))
        return (values_of(boxes) | self.adds).get("command", [""])[0]


class Walk:
    """One person's walk. Each button is pressed with its form as drawn, and what it did is rolled back."""

    def __init__(self, client, spectator=None):
        self.client, self.spectator = client, spectator
        self.opened, self.pressed, self.faults = set(), set(), []

    def go(self, start, within, moment="", most=2):
        """Opens `most` pages of each kind that is `within`, and one of each kind that those lead out to."""
        self.moment, queue, seen, visits = moment, deque([start]), {start}, Counter()
        while queue:
            address = queue.popleft()
            answer = self.client.get(address, follow=True)
            self.opened.add(kind(address)[0])
            if answer.status_code not in (200, 204) or self.is_asked_to_sign_in(answer):
                self.faults.append((moment, address, answer.status_code))
            elif address == start or within(address):
                for target in self.read(answer, address):
                    if target.startswith("/") and not target.startswith("/static/") and target not in seen:
                        seen.add(target)
                        visits[what := kind(target)] += 1
                        if visits[what] <= (most if within(target) else what[0] not in self.opened):
                            queue.append(target)

    def is_asked_to_sign_in(self, answer):
        return "_auth_user_id" in self.client.session and any(
            "login/" in hop for hop, _ in answer.redirect_chain
        )

    def read(self, answer, address):
        """Presses a page's buttons, and returns where its links and searches lead."""
        address = answer.redirect_chain[-1][0] if answer.redirect_chain else address
        if answer.streaming or "html" not in answer.get("Content-Type", "") or address.startswith(NOT_READ):
            return []
        page = LexborHTMLParser(answer.text)  # BeautifulSoup would take a third of the walk
        if page.css_first("img[src=x]"):
            self.faults.append((self.moment, address, "a name became markup"))
        linking = (tag.attributes for tag in page.css(", ".join(f"[{name}]" for name in LINKS)))
        targets = [tag[name] or "" for tag in linking for name in LINKS if name in tag]
        for each in page.css("button:not([type=button], [type=reset], [disabled])"):
            button = Button(page, address, each)
            if button.method == "get":
                targets.append(f"{urlsplit(button.action).path}?{urlencode(button.sent, doseq=True)}")
            elif button.method == "post":
                self.press(button)
        return [urldefrag(urljoin(address, target)).url for target in dict.fromkeys(targets)]

    def press(self, button):
        # A command is good only in its phase, so it is pressed at each moment that shows it.
        action, command = button.action, button.command
        what = (route_of(action), command, button.label, command and self.moment)
        if what in self.pressed:
            return
        sent = button.sent
        is_new = all(each[:3] != what[:3] for each in self.pressed)
        self.pressed.add(what)
        if self.spectator and is_new and action.startswith("/c/"):
            with rolled_back(), statements() as sql:
                status = self.spectator.post(action, sent).status_code
            if (written := tables_written(sql) - PERSONAL) or status >= 500:
                self.faults.append((*what, f"a spectator got {status}, and wrote to {sorted(written)}"))
        cookies = deepcopy(self.client.cookies)  # signing out is a button too
        with rolled_back():
            answer = self.client.post(action, sent, follow=is_new)
            refusal = answer.context and answer.context.get("refusal")
            # T4: a tracker offers a move out of turn, because the table may overrule.
            unfair = refusal and refusal.code in NEVER_OFFERED and refusal.rule != "T1"
            if answer.status_code not in (200, 302, 400, 409) or unfair:
                self.faults.append((*what, answer.status_code, str(refusal)))
            elif is_new and answer.status_code == 200 and not answer.redirect_chain:
                self.read(answer, action)  # it may ask "are you sure?"
        self.client.cookies = cookies

    @property
    def pressed_on(self):
        return {what[0] for what in self.pressed}


@pytest.fixture
def roles(club, monkeypatch):
    monkeypatch.setattr(submitting, "PATIENCE", 0)  # no work is done inside a transaction that is rolled back
    guest, watcher = Client(), Client()
    assert guest.post("/code/", {"code": seat_guest(club.campaign, "Tom", ["ninjas"])[1]}).status_code == 302
    assert watcher.get(spectator_link.renew(club.campaign).get_absolute_url()).status_code == 302
    return club.roles | {"guest": guest, "watcher": watcher, "signed-out": Client()}


def play_the_battle_as_games(war):
    own, other = (User.objects.get(username=name) for name in ("own", "other"))
    for user in (own, other):
        duel_proposals.offer(war.books_for(user), "battle-1", ready_decks()[0])
    starting.start(war.books_for(own), "battle-1", games()["modern"])


def is_of_the_campaign(address):
    return address.startswith(("/c/", "/skirmishes/")) or kind(address)[0] == "duel"


@pytest.mark.slow
@pytest.mark.walk
@pytest.mark.parametrize(
    ("role", "opens", "presses"),
    [
        ("gm", {"rulings", "skirmish"}, {"settings", "battle", "result", "skirmish"}),
        ("own", {"develop", "skirmish", "duel"}, {"offensive", "muster", "skirmish", "duel"}),
        ("other", {"develop", "skirmish", "duel"}, {"muster", "battle-duel", "duel"}),
        ("guest", {"develop", "skirmish"}, {"skirmish", "logout"}),
        ("spectator", {"members", "skirmish"}, {"logout"}),
        ("watcher", set(), set()),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_campaign_in_every_phase(club, roles, role, opens, presses):
    walk = Walk(roles[role], roles["spectator"] if role == "gm" else None)
    for moment in moments(club):
        if moment == "combat":
            play_the_battle_as_games(club)
        walk.go("/c/border-war/", is_of_the_campaign, moment)
    assert not walk.faults, "\n".join(map(str, walk.faults))
    assert walk.opened >= {"campaign", "faction", "battle", "history", "map"} | opens
    assert walk.pressed_on >= presses


@pytest.mark.slow
@pytest.mark.walk
@pytest.mark.parametrize(
    ("role", "opens", "presses"),
    [
        ("gm", {"skirmish-log"}, {"skirmish", "duel"}),
        ("own", {"army", "duel-replay"}, {"skirmish", "skirmish-lobby", "army", "duel", "deck-change"}),
        ("other", {"duel-replay"}, {"skirmish", "duel", "duel-challenge"}),
        ("stranger", {"odds", "deck"}, {"campaign-new", "skirmish-new", "army-new", "duel-new", "account"}),
        ("signed-out", {"enter-code"}, {"login", "enter-code"}),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_games_and_the_rest_of_the_site(roles, belongings, role, opens, presses):
    own, other = (User.objects.get(username=name) for name in ("own", "other"))
    gateway.concede(challenges.start_at_once(own, ready_decks()[0].key, other, None).pk, other)
    walk = Walk(roles[role])
    walk.go("/", lambda address: not address.startswith("/c/"), most=len(games()) + 1)
    assert not walk.faults, "\n".join(map(str, walk.faults))
    assert walk.opened >= opens
    assert walk.pressed_on >= presses


@pytest.mark.slow
@pytest.mark.walk
def test_a_games_guest_before_and_during_play(db):
    host = User.objects.create(username="ann")
    walk = Walk(guest_of_a_game(host))
    walk.go("/", lambda address: not address.startswith("/help/"), "lobby")
    with changing(Skirmish.objects.get().pk, host) as lobby:
        for side, army in zip(lobby.lineup.sides, lobby.game.armies, strict=False):
            side.army, side.lines = ready_army(lobby.game, army)
        lobby.start()
    gateway.concede(Duel.objects.get().pk, host)
    walk.go("/", lambda address: not address.startswith("/help/"), "play")
    assert not walk.faults, "\n".join(map(str, walk.faults))
    assert walk.opened >= {"skirmish-side", "skirmish", "skirmish-log", "odds", "duel", "duel-replay"}
    assert walk.pressed_on >= {"skirmish-lobby", "skirmish", "duel", "logout"}


def test_the_walk_finds_dead_links_and_refused_buttons(db, settings):
    page = """<a href=/shut/>Link</a> <form action=/shut/><button name=find value=it>Search</button></form>
        <form id=far method=post action=/shut/></form> <button form=far>Press</button> <img src=x>"""

    class urls:
        urlpatterns = [
            path("", lambda request: HttpResponse(page)),
            path("shut/", lambda request: HttpResponse(status=403), name="shut"),
        ]

    settings.ROOT_URLCONF = urls
    walk = Walk(Client())
    walk.go("/", lambda address: True)
    assert walk.faults == [
        ("", "/", "a name became markup"),
        ("shut", "", "Press", "", 403, "None"),
        ("", "/shut/", 403),
        ("", "/shut/?find=it", 403),
    ]
