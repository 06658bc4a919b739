import re

from django.contrib.auth.models import User
from django.test import Client

from ledger.access import spectator_link
from ledger.models import Campaign
from tests.support.war import border_war

ROOM = "/c/border-war/"


def poll_of(client):
    return re.search(r'data-poll="([^"]+)"', client.get(ROOM).text)[1]


def test_the_poll_is_cheap_until_the_campaign_moves_on(war, django_assert_max_num_queries):
    gm = war.client()
    for change in (
        lambda: war.give("pass-offensive", faction="lions"),
        lambda: Campaign.objects.update(pending_since=None),
        lambda: Campaign.objects.update(archived=True),
    ):
        poll = poll_of(gm)
        with django_assert_max_num_queries(2):
            assert gm.get(poll).status_code == 204
        change()
        assert gm.get(poll).status_code == 200


def test_only_those_who_may_see_the_page_hear_of_a_change(war):
    poll, outsider, onlooker = (
        poll_of(war.client()),
        war.client(User.objects.create(username="out")),
        Client(),
    )
    onlooker.cookies[spectator_link.COOKIE] = spectator_link.renew(war.campaign).key
    assert outsider.get(f"{ROOM}pulse/?seen=é").status_code == 404
    war.do("pass-offensive", faction="lions")
    assert [each.get(poll).status_code for each in (Client(), outsider, onlooker)] == [302, 404, 200]


def test_answers_to_forms_and_the_undo_page_are_never_reloaded(war):
    gm = war.client()
    assert "data-keep" not in gm.get(ROOM).text
    assert "data-keep" in gm.post(ROOM, {"command": "nonsense"}).text
    assert "data-keep" in gm.get(f"{ROOM}history/undo/").text


def show(page, hidden):
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_an_open_page_keeps_up_but_never_loses_what_is_typed(open_page):
    war = border_war()
    reading, typing = open_page(war.gm), open_page(war.gm, f"{ROOM}members/")
    reading.clock.install()
    reading.goto(ROOM)
    show(reading, hidden=True)
    reading.evaluate(
        "() => { const real = fetch; window.polls = 0; fetch = (...all) => (polls++, real(...all)); }"
    )
    box = typing.locator("#add-username")
    box.fill("half a na")
    box.blur()

    war.do("pass-offensive", faction="lions")
    reading.clock.run_for(60_000)
    assert reading.evaluate("polls") == 0
    show(reading, hidden=False)
    reading.get_by_role("button", name="Close development").wait_for()

    show(typing, hidden=False)
    typing.get_by_text("The game has moved on.").wait_for()
    assert box.input_value() == "half a na"
    assert typing.locator(".phase").text_content() == "Offensive"
    typing.get_by_role("link", name="Refresh").click()
    typing.locator(".phase", has_text="Development").wait_for()
