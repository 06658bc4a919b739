"""One page of every route that links lead to: it opens, passes axe in light and dark, and fits a phone."""

from collections import Counter, deque
from importlib.resources import files
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.test import Client
from django.urls import resolve
from selectolax.lexbor import LexborHTMLParser

from battles.models import Battle, Story
from campaign.models import BattleLink
from glorybrick.demo import forum, play_demo
from ledger.models import Campaign
from tablegames.duels import challenges, gateway
from tablegames.duels.decks import ready_decks
from tablegames.games import games
from tablegames.models import Army
from tablegames.skirmishes import joining
from tablegames.skirmishes.lobby import open_skirmish
from tests.support.moments import moments
from tests.support.war import War

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
# Only colours differ in the dark.
RULES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
SERIOUS = """async options => {
    for (const fold of document.querySelectorAll("main details")) fold.open = true;
    for (const fade of document.getAnimations()) fade.cancel();
    const found = await axe.run({...options, resultTypes: ["violations"]});
    return found.violations
        .filter(each => ["serious", "critical"].includes(each.impact))
        .map(each => `${each.id} at ${each.nodes[0].target}: ${each.nodes[0].failureSummary}`);
}"""
CARDS = ".card, .stat, .notice, .empty, .page-head, section, fieldset, details, tr, main"
OVERHANG = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# These are another page in each phase.
CHANGING = {"campaign", "battle"}
# Files, and what Django and Swagger UI draw. Of the admin, only the front page is looked at.
LEFT_OUT = ("/admin/", "/api/v1/docs/", "/static/")
# A walk that misses any of these has gone astray.
EXPECTED = {"login", "rules", "setup", "offensive", "what-if", "combat", "develop", "develop-unit"}
EXPECTED |= {"army", "odds", "skirmish-lobby", "skirmish-side", "skirmish-join", "skirmish"}
EXPECTED |= {"deck-new", "duel-challenge", "duel", "duel-replay", "battle-skirmish", "battle-duel"}
EXPECTED |= {"feed", "post", "new-post", "edit-post", "all-comments"}
EXPECTED |= {"hosting", "host", "turn", "orders", "orders-ahead", "share", "public-battle"}
EXPECTED |= {"host-a-battle", "sides", "go-on"}


def pages(client, start, known):
    """The first address of each route that is not yet known. Only the changing pages are read twice."""
    queue, tries = deque([start]), Counter()
    while queue:
        address = queue.popleft()
        route = resolve(urlsplit(address).path).view_name
        if (route in known and route not in CHANGING and address != start) or tries[route] >= 3:
            continue
        answer = client.get(address, follow=True)
        assert answer.status_code in (200, 204), address
        tries[route] += 1
        if (
            answer.streaming
            or "text/html" not in answer["Content-Type"]
            or answer.has_header("Content-Disposition")
        ):
            continue
        address = answer.redirect_chain[-1][0] if answer.redirect_chain else address
        route = answer.resolver_match.view_name
        if route not in known or route in CHANGING:
            known.add(route)
            tries[route] = 3
            assert not (crowded := cards_with_two_whys(answer.text)), f"{address}: {crowded}"
            yield route, address
        for link in LexborHTMLParser(answer.text).css("a[href]"):
            target = urldefrag(urljoin(address, link.attributes["href"])).url
            if target.startswith("/") and (target == "/admin/" or not target.startswith(LEFT_OUT)):
                queue.append(target)


def cards_with_two_whys(html):
    if html.count('class="rule why"') < 2:
        return []
    cards = [link.css.closest(CARDS) for link in BeautifulSoup(html, "html.parser").select("a.why")]
    counts = Counter(map(id, cards))
    return [" ".join(card.text.split())[:60] for card in cards if counts[id(card)] > 1]


def faults(page):
    page.evaluate(AXE)
    for scheme, options in RULES.items():
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        yield from (f"{scheme}: {fault}" for fault in page.evaluate(SERIOUS, options))
    if overhang := page.evaluate(OVERHANG):
        yield f"scrolls sideways by {overhang} px"


def games_begun(host, guest):
    """What the demo's games are past, or have not reached."""
    army = Army.objects.create(owner=host, game="modern", name="Toy box")
    skirmish = open_skirmish(host, games()["modern"], "Rug war", None)
    yield host, f"/armies/{army.pk}/"
    yield host, f"/skirmishes/{skirmish.pk}/lobby/"
    yield guest, f"/skirmishes/{skirmish.pk}/join/{joining.token_of(skirmish)}/"
    deck = ready_decks()[0].key
    challenge = challenges.challenge(host, deck, guest)
    yield guest, challenges.page_of(challenge)
    duel = challenges.accept(challenge.pk, guest, deck)
    gateway.concede(duel.pk, guest)
    yield host, f"/duels/{duel.pk}/"


def visits():
    """Who starts where, as the campaigns move on."""
    demo = play_demo()
    gm, player = (User.objects.get(username=account["name"]) for account in demo["accounts"][:2])
    yield None, "/"
    yield gm, "/"
    yield player, (site := f"/c/{demo['slug']}/")
    post = Story.objects.get(kind="post", author=player).pk
    yield from [(player, f"{site}story/new/"), (player, f"{site}story/{post}/edit/")]
    online = f"/c/{Campaign.objects.get(name=forum.NAME).slug}/battles/battle-1/"
    yield from [(gm, f"{online}host/"), (gm, f"{online}turns/2/"), (player, f"{online}orders/lion-knights/")]
    battle = Battle.objects.get(campaign__name=forum.NAME, key="battle-1")
    yield None, BattleLink.objects.get_or_create(campaign_id=battle.campaign_id, battle=battle)[0].path
    sides = [{"name": name, "army": "2x Knight"} for name in ("Reds", "Blues")]
    one = (
        client_of(gm)
        .post("/api/v1/one-battle/", {"place": "Pier", "sides": sides}, "application/json")
        .json()
    )
    yield gm, f"/c/{one['slug']}/"
    yield from games_begun(gm, player)
    war = War(gm=gm)
    war.found("Lions", "Lion Keep", "Spear", hero="Leona", glory=4, sacrifice=4, alert=2)
    war.found("Dragons", "Ash Hold", "Axe", hero="Cinder")
    war.found("Ninjas", "Dojo", "Shade", hero="Kai")
    war.do("recruit", faction="lions", name="Wagon", size=2, value=3, command_die=6)
    yield gm, f"/c/{war.slug}/factions/lions/develop/"
    for _ in moments(war):
        yield gm, f"/c/{war.slug}/"


def client_of(user):
    client = Client()
    if user:
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.mark.walk
def test_every_page_opens(transactional_db):
    known = set()
    opened = [route for user, start in visits() for route, _ in pages(client_of(user), start, known)]
    assert set(opened) >= EXPECTED


def test_every_page_is_accessible_and_fits_a_phone(open_page):
    known, found, phones = set(), [], {}
    for user, start in visits():
        if user not in phones:
            phones[user] = open_page(user, service_workers="block")
        for _, address in pages(client_of(user), start, known):
            assert phones[user].goto(address).ok, address
            found += [f"{address} {fault}" for fault in faults(phones[user])]
        phones[user].goto("about:blank")  # a page left open would reload as the campaign moves on
    assert not found, "\n".join(found)
    assert known >= EXPECTED


def test_the_audit_sees_faults(open_page):
    page = open_page(None, "/rules/")
    page.set_content(
        f"<html lang=en><title>Bad</title><main><button></button><pre>{'wide' * 99}</pre></main>"
    )
    found = " ".join(faults(page))
    assert "button-name" in found and "scrolls sideways" in found


def test_the_top_bar_has_room_for_a_name(open_page):
    page = open_page(User.objects.create(username="quartermaster"), "/")
    assert page.locator(".menu summary span").evaluate("name => name.scrollWidth <= name.clientWidth")
    assert page.evaluate(OVERHANG) == 0
