"""A phone in a hall with poor wifi."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from ledger.models import Entry
from tests.support.chromium import leave_while_offline
from tests.support.tabletop import address, melee
from tests.support.war import border_war

AXES = "input[name='units.axe-1.count']"
LATER = "Send it when the connection is back"


@pytest.fixture
def war(transactional_db):
    return melee()


def press(page, name):
    page.get_by_role("button", name=name).click()


def send_later(page):
    page.context.set_offline(True)
    press(page, "Preview")
    press(page, LATER)
    expect(page.locator("#draft")).to_contain_text("Waiting to be sent")


def reports():
    return list(Entry.objects.filter(type="report-result"))


def test_a_result_typed_offline_is_sent_once_despite_a_stale_token_and_a_lost_answer(war, open_page):
    page = open_page(war.gm, address(war, "result"))  # with no service worker, as over plain HTTP
    page.locator(AXES).first.fill("6")
    page.reload()
    expect(page.locator("#draft")).to_contain_text("Your draft is back")
    expect(page.locator(AXES).first).to_have_value("6")
    page.get_by_label("What happened?").fill("The gate fell.\nThen the keep.")
    send_later(page)
    assert reports() == []

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.context.clear_cookies(name="csrftoken")
    page.route("**/result/", lose_the_answer, times=1)
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        page.context.set_offline(False)
    assert len(reports()) == 1
    page.goto("/rules/")
    expect(page.locator("#outbox")).to_contain_text("Sent.")
    [report] = reports()
    assert len(report.inputs["casualties"]) == 6
    assert page.evaluate("Object.keys(localStorage)") == ["reader"]


def test_a_refusal_afterwards_gives_the_form_back_to_its_owner_alone(war, open_page):
    ana = war.member("ana", factions=["lions"])
    page = open_page(ana, address(war, "result"))
    page.get_by_label("What happened?").fill("The gate fell.")
    page.locator("[name='treasure.lions']").fill("999")
    send_later(page)
    leave_while_offline(page)
    page.context.set_offline(False)

    def become(user):
        session = war.client(user).cookies["sessionid"].value
        page.context.add_cookies(
            [{"name": "sessionid", "value": session, "domain": "localhost", "path": "/"}]
        )

    become(war.gm)
    page.goto(address(war, "result"))
    expect(page.get_by_label("What happened?")).to_have_value("")
    expect(page.locator(".offline")).to_have_count(0)

    become(ana)
    page.goto("/rules/")
    expect(page.locator("#outbox")).to_contain_text("was not sent")
    page.get_by_role("link", name="Open it").click()
    expect(page.get_by_label("What happened?")).to_have_value("The gate fell.")
    assert reports() == []
    page.locator("[name='treasure.lions']").fill("")
    page.locator("[name='conceded.dragons']").check()
    press(page, "Preview")
    press(page, "Send the result")
    page.wait_for_url("**/spoils/")
    assert [report.actor for report in reports()] == ["ana"]
    assert page.evaluate("Object.keys(localStorage)") == ["reader"]


def test_a_draft_with_more_fields_than_the_blank_form_is_drawn_again(transactional_db, open_page):
    war = border_war()
    path = reverse("record", args=[war.slug])
    page = open_page(war.gm, path)
    page.locator(".record-place select").select_option("ash-hold")
    count = page.get_by_label("Spear sent", exact=True)
    count.fill("7")
    press(page, "Check it")
    page.get_by_label("Grant Lions").check()
    page.goto(path)
    press(page, "Carry on with it")
    expect(count).to_have_value("7")
    expect(page.locator("#draft")).to_have_count(0)


def test_pages_last_seen_open_offline_until_their_reader_signs_out(war, open_page):
    battle, roster = address(war, "battle"), f"/c/{war.slug}/factions/lions/"
    page = open_page(war.gm, battle, service_workers="allow")

    def await_copy(path):
        while not page.evaluate("path => caches.match(path).then(Boolean)", path):
            assert next(patience, None), f"{path} was not saved"
            page.wait_for_timeout(100)

    def connect(up):
        # Being offline does not reach the worker's own requests.
        page.context.set_offline(not up)
        page.context.unroute("**/*")
        if not up:
            page.context.route("**/*", lambda route: route.abort())

    patience = iter(range(1, 300))
    await_copy(address(war, "result"))
    page.goto(roster)
    await_copy(roster)
    expect(page.locator(".offline")).to_have_count(0)

    connect(False)
    for path, words in ((roster, "Leona"), (address(war, "result"), "Who fell?"), (battle, "The briefing")):
        page.goto(path)
        expect(page.locator(".offline")).to_contain_text("Offline copy")
        expect(page.locator("main")).to_contain_text(words)
    page.goto(f"/c/{war.slug}/history/")
    expect(page.locator("#saved-pages a")).to_have_count(3)

    connect(True)
    page.goto(roster)
    page.locator(".menu summary").click()
    press(page, "Sign out")
    page.wait_for_url("**/login/")
    connect(False)
    page.goto(roster)
    expect(page.locator(".offline")).to_contain_text("not saved on this device")
    assert page.evaluate("caches.keys()") == ["shell"]
