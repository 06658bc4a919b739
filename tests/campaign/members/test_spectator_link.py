"""The public, read-only link."""

from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.test import Client
from django.urls import resolve

from battles.models import Photo
from ledger.access import spectator_link
from tests.support.moments import moments
from tests.support.walking import PUBLIC, addresses, routes
from tests.support.war import War, border_war

HOME, PAGE = "/c/border-war/", "/c/border-war/members/spectator-link/"
API = "/api/v1/campaigns/border-war/spectator-link/"


@pytest.fixture
def war(db):
    return border_war()


def follow(war, client=None):
    client = client or Client()
    assert client.get(spectator_link.renew(war.campaign).get_absolute_url()).url == HOME
    return client


def test_it_is_off_until_a_gm_turns_it_on_and_renewing_shuts_the_old_one(war):
    gm, player, fan = war.client(), war.client(war.member("ann")), Client()
    assert gm.get(API).json() == {"url": None}
    assert player.post(PAGE, {"action": "on"}).status_code == player.get(API).status_code == 403
    for shut in (
        lambda: gm.post(PAGE, {"action": "renew"}),
        lambda: gm.post(PAGE, {"action": "off"}),
        lambda: gm.post(API),
        lambda: gm.delete(API),
    ):
        gm.post(PAGE, {"action": "on"})
        link = gm.get(API).json()["url"]
        assert link in gm.post(PAGE, {"action": "on"}, follow=True).text
        seen = fan.get(link, follow=True)
        assert (seen.status_code, seen["X-Robots-Tag"]) == (200, "noindex")
        shut()
        assert "login" in fan.get(HOME).url
        assert fan.get(link).status_code == 404
    assert fan.get("/watch/é/").status_code == 404


def test_it_opens_only_the_named_pages_of_one_campaign_and_only_to_read(war):
    other, fan, before = War("Other War"), follow(war), war.dump()
    spectator_link.renew(other.campaign)
    assert "login" in fan.get("/c/other-war/").url
    assert {name for name, _ in routes()} >= spectator_link.OPEN_ROUTES
    for name, route in routes():
        if name not in PUBLIC and "<slug:slug>" in route:
            for method in ("post",) if name in spectator_link.OPEN_ROUTES else ("get", "post"):
                answer = getattr(fan, method)(addresses(route)[0])
                assert answer.status_code == 401 or "login/" in answer.get("Location", ""), route
    assert war.dump() == before


def test_members_keep_their_roles_and_other_accounts_only_watch(war):
    assert follow(war, war.client()).get(HOME).context["caller"].is_gm
    outsider = follow(war, war.client(User.objects.create(username="outsider")))
    assert outsider.get(HOME).context["caller"].public
    assert outsider.post(HOME).status_code == outsider.get(f"{HOME}members/").status_code == 404


def test_only_approved_photos_are_served(war):
    pixels = {"width": 1, "height": 1, "image": b"x", "thumbnail": b"x"}
    where = {"campaign": war.campaign, "battlefield": war.battlefield("ash-hold"), "author": war.gm}
    fan = follow(war)
    for approved in (False, True):
        address = f"{HOME}photos/{Photo.objects.create(approved=approved, **where, **pixels).pk}"
        assert fan.get(f"{address}.jpg").status_code == (200 if approved else 404)
        assert (address in fan.get(f"{HOME}battlefields/ash-hold/").text) == approved


@pytest.mark.slow
def test_every_link_shown_opens_and_nothing_private_is_shown(club):
    User.objects.update(email="private@example.org")
    fan = follow(club)
    for moment in moments(club):
        queue, seen = [HOME], {"campaign"}
        while queue:
            answer = fan.get(address := queue.pop(), follow=True)
            assert all(hop.startswith(HOME) for hop, _ in answer.redirect_chain), (moment, address)
            assert answer.status_code in (200, 204), (moment, address)
            assert "private@" not in answer.text
            page = BeautifulSoup(answer.content, "html.parser")
            assert not page.select("main form[method=post] button"), (moment, address)
            for link in page.select("a[href], [hx-get], [data-poll]"):
                target = urldefrag(
                    urljoin(address, link.get("href") or link.get("hx-get") or link["data-poll"])
                ).url
                if target.startswith(HOME) and (name := resolve(urlsplit(target).path).url_name) not in seen:
                    seen.add(name)
                    queue.append(target)
    assert {"battle", "faction", "history", "battlefield"} <= seen
