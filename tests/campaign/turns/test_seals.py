"""B3, "not even by a GM": what a GM can do with seats and codes opens no orders that were sealed before."""

import pytest
from django.test import Client

from campaign.members.guests import renew_code, seat_guest
from campaign.members.handovers import end_stand_in, hand_over, name_stand_in
from campaign.members.invites import accept, make_invite
from tests.support.forum import API, PAGES

LIONS = f"{PAGES}orders/lions/"


def sign_in(forum, name, member, code):
    forum.users[name], forum.clients[name] = member.user, Client()
    forum.clients[name].post("/code/", {"code": code})


def sees(forum, name, photo):
    return forum.client(name).get(f"/api/v1/campaigns/border-war/photos/{photo}/image/").status_code == 200


@pytest.mark.slow
def test_a_gm_who_takes_a_seat_reads_only_what_is_sealed_afterwards(forum):
    war, sketch = forum.begin().war, forum.upload("ann")
    gm, ann = war.books_for(war.gm), war.books_for(forum.users["ann"])
    forum.order("lions", 1, "SECRET", photo=sketch)
    invite = make_invite(gm, {"role": "player", "factions": ["lions"]})
    for take_seat in (
        lambda: war.member("gm", "gm", ["lions"]),
        lambda: name_stand_in(gm, "lions", "gm"),
        lambda: accept(invite.token, war.gm),
    ):
        take_seat()
        assert forum.readers(1, "lions") == {"ann", "hal"} and not sees(forum, "gm", sketch)
        page = forum.client("gm").get(LIONS).text
        assert "sealed before you got your seat" in page and "SECRET" not in page
        assert {forum.order("lions", number, by="gm", photo=sketch) for number in (1, 3)} == {"invalid"}
        war.gm.memberships.get().seats.all().delete()

    # Any other newcomer reads them, and so does a GM whom the Faction's own player brings in.
    name_stand_in(gm, "lions", "cat")
    name_stand_in(ann, "lions", "gm")
    assert forum.readers(1, "lions") == {"ann", "hal", "cat", "gm"}
    assert "cat now plays Lions, and will see its sealed orders" in forum.told("ann")
    assert "now plays" not in forum.told("bob")
    page = forum.client("ann").get(LIONS).text
    assert "Only you, cat, gm and hal can read them" in page and "That is all for now" in page
    assert "still secret" in forum.client("hal").get(f"{PAGES}turns/1/").text
    assert forum.order("lions", 1, "SECRET", by="cat", photo=sketch) == 200 and sees(forum, "cat", sketch)
    end_stand_in(ann, "lions", "gm")

    hand_over(gm, "lions", "gm")
    assert forum.readers(1, "lions") == {"cat", "hal"}
    assert forum.order("lions", 1, by="cat") == 200 and forum.readers(1, "lions") == {"cat", "hal", "gm"}

    war.member("fan", "gm")
    forum.order("dragons", 2)
    forum.publish(1)
    war.member("gm", "player", ["dragons"])
    assert forum.readers(2, "dragons") == {"bob", "hal"}


@pytest.mark.slow
def test_a_code_opens_no_orders_that_were_sealed_before_it_was_printed(forum):
    war = forum.muster().war
    gm, (tim, tims), (tom, toms) = (
        war.books_for(war.gm),
        seat_guest(war.campaign, "Tim", ["lions"]),
        seat_guest(war.campaign, "Tom", []),
    )
    sign_in(forum, "tim", tim, tims)
    sign_in(forum, "tom", tom, toms)
    war.do("close-muster", force=True)
    war.do("begin-combat")
    forum.host(tom.user.username)
    sketch = forum.upload("tim")
    forum.order("lions", 1, by="tim", photo=sketch)
    assert forum.readers(1, "lions") == {"ann", "tim", "tom"}

    sign_in(forum, "spy", *seat_guest(war.campaign, "Spy", ["lions"]))
    sign_in(forum, "tim", tim, renew_code(gm, tim))
    name_stand_in(war.books_for(tim.user), "lions", "gm")  # nor can its holder pass on what they lack
    assert forum.readers(1, "lions") == {"ann", "tom"} and not sees(forum, "tim", sketch)
    assert forum.order("lions", 3, by="tim", photo=sketch) == "invalid"

    forum.told("ann")
    sign_in(forum, "tom", tom, renew_code(gm, tom))
    assert forum.readers(1, "lions") == {"ann"} and "send your orders for turn 1" in forum.told("ann")
    forum.order("lions", 1)
    war.member(tom.user.username)
    assert forum.readers(1, "lions") == {"ann", "tim", "tom", "spy", "gm"}


def test_others_learn_that_orders_were_given_and_no_more_and_no_browser_keeps_them(forum):
    forum.begin(together=True)
    forum.order("dragons", 1, "Short.")
    forum.order("lions", 1, "Long. " * 100, photo=forum.upload("ann"))
    listed = forum.get("gm", "orders/").json()["results"]
    shut = {"turn": 1, "sealed": True, "text": None, "photo": None, "marks": []}
    assert listed == [shut | {"faction": "lions"}, shut | {"faction": "dragons"}]
    forum.publish(1)
    assert list(forum.texts("gm", 1).items()) == [("lions", None), ("dragons", None)]
    forum.order("lions", 2, "Long.")

    for name, address in [
        ("ann", LIONS),
        ("ann", f"{PAGES}turns/1/"),
        ("ann", f"{API}turns/"),
        ("ann", f"{API}orders/"),
        ("hal", f"{PAGES}host/"),
    ]:
        answer = forum.client(name).get(address)
        assert "Long." in answer.text
        assert "no-store" in answer["Cache-Control"]
        assert answer.has_header("X-Save-Copy") == (address == LIONS)  # those go at signing out
