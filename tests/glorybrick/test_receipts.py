"""What the site tells a phone's outbox and its service worker."""

import json

import pytest
from bs4 import BeautifulSoup
from django.contrib.staticfiles import finders
from django.test import Client
from PIL import Image

from ledger.models import Entry
from tests.support.tabletop import address, forms_in, melee

pytestmark = pytest.mark.django_db


@pytest.fixture
def war():
    return melee()


def typed_offline(client, war):
    page = client.get(address(war, "result"))
    [form] = forms_in(page, "report-result")
    return form | {"conceded.dragons": "on", "send": page.context["unseen"]}


def send(client, war, form, purpose="send"):
    return client.post(address(war, "result"), form, headers={"X-Outbox": purpose})


def reports():
    return Entry.objects.filter(type="report-result").count()


def test_a_form_sent_again_gets_its_receipt_and_acts_once(war):
    gm = war.client()
    form = typed_offline(gm, war)
    assert send(gm, war, form, "ask").json() == {"given": False}
    assert reports() == 0
    first = send(gm, war, form).json()
    assert (first["given"], first["next"]) == (True, address(war, "spoils"))
    for purpose in ("send", "ask"):
        again = send(gm, war, form, purpose).json()
        assert (again["given"], again["message"]) == (True, first["message"])
    assert reports() == 1


def test_too_late_is_not_taken_for_sent(war):
    ana = war.client(war.member("ana", factions=["lions"]))
    form = typed_offline(ana, war)
    war.do("report-result", conceded=["lions"])
    told = "The result of this battle is already confirmed."
    assert send(ana, war, form).json() == {"given": False, "message": told}


def test_an_unseen_form_does_not_replace_a_report_made_meanwhile(war):
    ana = war.client(war.member("ana", factions=["lions"]))
    form = typed_offline(ana, war)
    war.do("report-result", war.member("dan", factions=["dragons"]), faction="dragons", conceded=["lions"])
    assert "Not sent" in send(ana, war, form).text
    assert reports() == 1


def test_a_receipt_is_only_for_whoever_sent_the_form(war):
    gm = war.client()
    form = typed_offline(gm, war)
    send(gm, war, form)
    for other in (war.client(war.member("ana", factions=["lions"])), Client()):
        assert send(other, war, form, "ask").json() == {"given": False}


def test_the_outbox_needs_a_csrf_token_and_can_get_a_fresh_one(war):
    gm = Client(enforce_csrf_checks=True)
    gm.force_login(war.gm, "django.contrib.auth.backends.ModelBackend")
    form = typed_offline(gm, war)
    del gm.cookies["csrftoken"]
    assert send(gm, war, form).status_code == 403
    token = gm.get("/offline/sender/").json()["token"]
    assert send(gm, war, form | {"csrfmiddlewaretoken": token}).json()["given"]


def test_pages_name_their_reader_and_only_some_are_saved(war):
    gm, ana = war.client(), war.client(war.member("ana", factions=["lions"]))
    battle = gm.get(address(war, "battle"))
    assert (battle["X-Save-Copy"], battle["X-Save-Also"]) == ("yes", address(war, "result"))
    assert battle["X-Reader"] == gm.get("/offline/sender/").json()["reader"]
    assert battle["X-Reader"] != ana.get(address(war, "battle"))["X-Reader"]
    assert Client().get("/rules/")["X-Reader"] == "nobody"
    for path in ("/accounts/", f"/c/{war.slug}/members/", f"/c/{war.slug}/battles/none/"):
        assert not gm.get(path).has_header("X-Save-Copy")
    assert ana.get("/offline/").content == Client().get("/offline/").content


def test_the_manifest_has_the_icons_that_it_names(client):
    link = BeautifulSoup(client.get("/rules/").text, "html.parser").find("link", rel="manifest")
    icons = json.loads(client.get(link["href"]).getvalue())["icons"]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
    for icon in icons:
        with Image.open(finders.find(f"glorybrick/{icon['src']}")) as picture:
            assert "{}x{}".format(*picture.size) == icon["sizes"]
