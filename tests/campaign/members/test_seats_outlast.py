"""Saving a member's row, or accepting an invite, loses no seat."""

import pytest
from django.contrib.auth.models import User

from campaign.members.invites import make_invite
from factions.models import Seat
from factions.seating import seat
from ledger.models import Member
from tests.support.tabletop import Forms

pytestmark = pytest.mark.django_db


def row_of(war, username):
    page = war.client().get(f"/c/{war.slug}/members/")
    return next(form for form in Forms(page).forms if form.get("username") == [username])


def save(war, row, **typed):
    assert war.client().post(f"/c/{war.slug}/members/", row | typed | {"action": "change"}).status_code == 302


def seats(username):
    return sorted(Seat.objects.filter(member__user__username=username).values_list("faction__key", flat=True))


def test_a_seat_taken_since_the_row_was_drawn_is_kept(war):
    war.member("ana", factions=["lions"])
    row = row_of(war, "ana")
    war.member("ana", factions=["lions", "dragons"])
    save(war, row, factions=["ninjas"], role="gm")
    assert (seats("ana"), Member.objects.get(user__username="ana").role) == (["dragons", "ninjas"], "gm")


def test_a_founder_keeps_the_seat_and_the_right_to_found_again(new_war):
    war, ana = new_war, User.objects.create(username="ana")
    seat(war.campaign, ana, "player", founds=True)
    row = row_of(war, "ana")
    war.do("found-faction", ana, name="Owls", headquarters="Roost")
    save(war, row)
    assert (seats("ana"), Member.objects.get(user=ana).may_found) == (["owls"], True)


@pytest.mark.parametrize("drawn_before", [True, False])
def test_a_seat_at_a_rewound_faction_is_kept(new_war, drawn_before):
    war = new_war
    war.found("Lions", "Lion Keep")
    war.found("Owls", "Roost")
    ana, row = war.member("ana", factions=["owls"]), row_of(war, "ana")
    founded = war.do("undo").revision - 1
    save(war, row if drawn_before else row_of(war, "ana"))
    war.do("undo", to=founded)
    war.do("recruit", ana, faction="owls", name="Talon")


def test_an_invite_for_a_rewound_faction_gives_its_seat_and_says_that_it_waits(new_war):
    war, ana = new_war, User.objects.create(username="ana")
    war.found("Owls", "Roost")
    invite = make_invite(war.books_for(war.gm), {"role": "player", "factions": ["owls"]})
    founded = war.do("undo").revision - 1
    assert "The founding of Owls was undone" in war.client(ana).post(invite.path, follow=True).text
    war.do("undo", to=founded)
    war.do("recruit", ana, faction="owls", name="Talon")
