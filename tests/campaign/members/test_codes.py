"""Guests' sign-in codes."""

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client

from campaign.members.guests import seat_guest
from campaign.models.timetable import CalendarLink
from factions.seating import seat, unseat
from ledger.access import codes, guests, views
from ledger.models import Entry, SignInCode
from ledger.ui import polling
from playbook.refusal import Refusal
from tablegames.guests import OPEN as GAME_LINKS
from tests.support.walking import addresses, routes
from tests.support.war import War, border_war

HOME, CODES = "/c/border-war/", "/c/border-war/members/codes/"
API = "/api/v1/campaigns/border-war/"


@pytest.fixture
def war(db):
    war = border_war()
    war.guest, war.code = seat_guest(war.campaign, "Tom", ["lions"])
    return war


def enter(code):
    client = Client()
    assert client.post("/code/", {"code": code}).status_code == 302
    return client


def test_a_code_typed_carelessly_plays_its_seat_and_no_other(war):
    tom = enter(f" {war.code.lower().replace('-', ' ')} ")
    assert tom.get("/").url == HOME
    for faction, status in (("dragons", 403), ("lions", 200)):
        answer = tom.post(f"{API}commands/pass-offensive/", {"faction": faction}, "application/json")
        assert answer.status_code == status
    assert Entry.objects.get(type="pass-offensive").actor == "Tom (guest)"
    assert SignInCode.objects.get().used_at


@pytest.mark.slow
def test_a_code_opens_nothing_outside_its_campaign(war):
    other = War("Other War")
    seat(other.campaign, war.guest.user, "player")
    tom, closed = enter(war.code), set()
    for name, route in routes():
        if name in guests.OPEN | guests.UNSIGNED | GAME_LINKS | {"home"} and not route.startswith("/admin/"):
            continue
        address = addresses(route)[0]
        inside = address.startswith((HOME, API))
        for method in ("get", "post", "delete"):
            answer = getattr(tom, method)(address.replace("border-war", other.slug))
            assert answer.status_code == (404 if inside else 403), address
        closed.add(name)
    assert {"campaign-new", "api-campaigns", "api-import", "password_change", "campaign"} <= closed
    assert tom.get("/api/v1/campaigns/").json()["code"] == "forbidden"
    assert tom.get(HOME).status_code == 200


def test_every_link_on_a_guests_pages_opens(war):
    tom = enter(war.code)
    pages = [BeautifulSoup(tom.get(HOME + each).content, "html.parser") for each in ("", "members/")]
    links = {each.get("href") or each["hx-get"] for page in pages for each in page.select("a, [hx-get]")}
    for link in links:
        if link.startswith("/"):
            assert tom.get(link, follow=True).status_code in (200, 204), link


def give_a_password(war):
    war.guest.user.set_password("the child has grown up")
    war.guest.user.save()


@pytest.mark.parametrize(
    "ending",
    [
        lambda war: war.client().delete(f"{API}guests/{war.guest.pk}/code/"),
        lambda war: war.client().post(f"{API}guests/{war.guest.pk}/code/"),
        lambda war: unseat(war.campaign, war.guest.user),
        lambda war: User.objects.filter(pk=war.guest.user_id).update(is_active=False),
        lambda war: User.objects.filter(pk=war.guest.user_id).update(is_staff=True),
        lambda war: war.campaign.members.update(role="gm"),
        give_a_password,
    ],
    ids=["revoked", "renewed", "removed", "closed", "staff", "gm", "password"],
)
def test_a_code_and_its_sessions_end_together(war, ending):
    phone, program = enter(war.code), enter(war.code)
    ending(war)
    assert "no longer works" in phone.get(HOME, follow=True).text
    assert "login" in phone.get("/new/").url
    assert program.get(API).status_code == 401
    assert Client().post("/code/", {"code": war.code}).status_code == 400


def test_a_gm_gets_no_code_for_a_real_account_or_another_campaigns_guest(war):
    ann = war.member("ann")
    ann.set_unusable_password()  # as a program's account has
    ann.save()
    foreign, _ = seat_guest(War("Other War").campaign, "Tom", [])
    assert foreign.user.username == "Tom (guest 2)"
    for number in (ann.memberships.get().pk, foreign.pk, 10**30):
        assert war.client().post(f"{API}guests/{number}/code/").status_code == 404
        assert war.client().post(CODES, {"action": "renew", "guest": number}).status_code == 404
    with pytest.raises(Refusal, match="Only a guest"):
        codes.issue(ann.memberships.get())
    made = war.client().post(f"{API}guests/", {"name": "ann"}, "application/json").json()
    assert made["username"] == "ann (guest)"
    assert made["url"] == f"http://testserver/code/#{made['code']}"
    with pytest.raises(Refusal, match="cannot be a GM"):
        seat(war.campaign, war.guest.user, "gm")


def test_the_poll_reads_no_session_yet_tells_a_revoked_guest_nothing(war, django_assert_num_queries):
    tom, quiet = enter(war.code), f"{HOME}pulse/?seen={polling.mark(war.campaign)}"
    with django_assert_num_queries(1):
        assert tom.get(quiet).status_code == 204
    assert tom.get(f"{HOME}pulse/").status_code == 200
    codes.revoke(war.guest)
    assert tom.get(f"{HOME}pulse/").status_code == 404


def test_a_calendar_address_ends_with_the_code(war):
    feed = f"/calendar/{CalendarLink.objects.create(member=war.guest).secret}.ics"
    assert Client().get(feed).status_code == 200
    codes.issue(war.guest)
    assert Client().get(feed).status_code == 404


def test_only_a_gm_manages_codes(war):
    tom = enter(war.code)
    for address in (CODES, f"{API}guests/", f"{API}guests/{war.guest.pk}/code/"):
        assert {getattr(tom, each)(address).status_code for each in ("get", "post", "delete")} == {403}


def test_a_code_is_shown_once_and_reloading_its_card_does_not_cancel_it(war):
    gm = war.client()
    sent = {"action": "renew", "guest": war.guest.pk, "replaces": SignInCode.objects.get().pk}
    card = gm.post(CODES, sent)
    code = card.context["code"]
    assert code in card.text
    assert "no-store" in card["Cache-Control"]
    assert gm.post(CODES, sent).status_code == 409
    enter(code)
    kept = [gm.get(each).text for each in (CODES, f"{API}guests/")]
    kept += [str(list(SignInCode.objects.values())), *(str(s.get_decoded()) for s in Session.objects.all())]
    assert code.replace("-", "") not in "".join(kept).replace("-", "")
    assert gm.post(CODES, sent | {"action": "revoke", "replaces": SignInCode.objects.get().pk}).url == CODES
    assert gm.get(f"{API}guests/").json()["results"][0]["code_made_at"] is None


def test_a_refused_guest_leaves_no_account(war, monkeypatch):
    gm, before = war.client(), User.objects.count()
    for name, faction, why in [
        ("tom", "lions", "already a guest"),
        ("Sue", "nobody", "no Faction"),
        ("S\u202eue", "lions", "cannot be printed"),
        ("x" * 41, "lions", "40"),
        ("", "lions", "blank"),
    ]:
        answer = gm.post(CODES, {"action": "add", "name": name, "factions": faction})
        assert (answer.status_code, answer.context["name"]) == (400, name)
        assert why in answer.context["refusal"].message
    monkeypatch.setattr(codes, "MOST_GUESTS", 1)
    assert "at most 1" in gm.post(CODES, {"action": "add", "name": "Sue"}).text
    assert User.objects.count() == before


def test_slips_are_explained_and_guessing_is_throttled(war, monkeypatch):
    monkeypatch.setattr(views, "TRIES", 3)
    for typed, why in [("CDF\0", "this has 3"), ("CDFO" * 3, "“O”"), ("CDFG" * 3, "does not work")]:
        answer = Client().post("/code/", {"code": typed})
        assert (answer.status_code, answer.context["typed"]) == (400, typed)
        assert why in answer.text
    assert Client().post("/code/", {"code": war.code}).status_code == 429
    assert Client().post("/code/", {"code": war.code}, REMOTE_ADDR="192.0.2.1").status_code == 302


def test_a_shared_tablet_passes_between_an_account_and_a_code(war):
    war.gm.set_password("a long secret")
    war.gm.save()
    tablet = war.client()
    tablet.post("/code/", {"code": war.code})
    assert tablet.get(CODES).status_code == 403
    tablet.post("/accounts/login/", {"username": "gm", "password": "a long secret"})
    assert tablet.get("/new/").status_code == 200


def test_a_child_scans_a_printed_card(open_page):
    gm = open_page(border_war().gm, f"{HOME}members/")
    gm.get_by_role("link", name="Sign-in codes").click()
    gm.get_by_label("Their name").fill("Tom")
    gm.get_by_label("Lions").check()
    gm.get_by_role("button", name="Make their card").click()
    code = gm.locator(".pass-code").inner_text()
    assert gm.evaluate("document.documentElement.scrollWidth") == 375
    phone = open_page(None, f"/code/#{code}")
    phone.get_by_role("button", name="Let me in").click()
    phone.wait_for_url(f"**{HOME}")
    assert "Tom (guest)" in phone.locator(".menu-who").text_content()
