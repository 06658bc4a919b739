from datetime import timedelta
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from campaign.members import invites
from campaign.members.views import joining
from campaign.models import Invite
from factions.seating import seat
from ledger.models import Campaign, Member
from tests.support.chromium import submit
from tests.support.racing import at_once
from tests.support.war import border_war

API = "/api/v1/campaigns/border-war/"
PAGE = "/c/border-war/members/invites/"
JSON = "application/json"


def invite(war, role="player", **fields):
    return invites.make_invite(war.books_for(war.gm), {"role": role, **fields})


def sign_up(made, name="ann", password="sixteen-studs"):
    client = Client()
    return client, client.post(made.path, {"username": name, "password1": password, "password2": password})


def place(name):
    member = Member.objects.get(user__username=name)
    return member.role, sorted(member.seats.values_list("faction__key", flat=True))


def test_a_stranger_makes_an_account_and_plays(war):
    made = invite(war, factions=["lions"], label="The quiet one")
    seen = Client().get(made.path).text
    assert "Lions" in seen and "The quiet one" not in seen
    client, answer = sign_up(made)
    assert (answer.url, place("ann")) == ("/c/border-war/", ("player", ["lions"]))
    assert client.post(f"{API}commands/pass-offensive/", {"faction": "lions"}, JSON).status_code == 200
    assert client.get(made.path).url == "/c/border-war/"
    assert "used up" in sign_up(made, "bob")[1].text
    assert not User.objects.filter(username="bob").exists()


@pytest.mark.parametrize(
    ("name", "password"), [("GM", "sixteen-studs"), ("a\0", "sixteen-studs"), ("ann", "1")]
)
def test_a_bad_account_uses_nothing(war, name, password):
    assert sign_up(invite(war), name, password)[1].status_code == 400
    assert (Invite.objects.get().used, User.objects.count()) == (0, 1)


def dismiss_the_gm(war):
    war.member("heir", "gm")
    war.member("gm", "spectator")


@pytest.mark.parametrize(
    ("close", "said"),
    [
        (lambda war: Invite.objects.update(expires=timezone.now()), "has expired"),
        (lambda war: war.client().post(f"{PAGE}{Invite.objects.get().pk}/"), "withdrawn"),
        (lambda war: war.client().delete(f"{API}invites/{Invite.objects.get().pk}/"), "withdrawn"),
        (lambda war: Campaign.objects.update(archived=True), "archived"),
        (dismiss_the_gm, "withdrawn"),
    ],
)
def test_a_closed_invite_says_why_and_lets_nobody_in(war, close, said):
    made, bob = invite(war, "gm"), User.objects.create(username="bob")
    close(war)
    answer = sign_up(made)[1]
    assert answer.status_code == 409 and said in answer.text and "Border War" not in answer.text
    assert (
        war.client(bob).post("/api/v1/join/", {"token": made.token}, JSON).json()["code"] == "invite-closed"
    )
    assert not Member.objects.filter(user__username__in=["ann", "bob"]).exists()


def test_an_invite_only_adds(war):
    ann, watching = war.member("ann", factions=["lions"]), invite(war, "spectator")
    war.client(ann).post(watching.path)
    war.client(ann).post(invite(war, factions=["ninjas"]).path)
    war.client().post(invite(war, factions=["dragons"]).path)
    assert (place("ann"), place("gm")) == (("player", ["lions", "ninjas"]), ("gm", ["dragons"]))
    assert Invite.objects.get(pk=watching.pk).used == 0


def test_one_of_those_racing_gets_the_last_use(transactional_db, monkeypatch):
    made, together = invite(border_war()), Barrier(3, timeout=30)
    monkeypatch.setattr(
        joining, "check_rate", lambda _, what, *rate: what == invites.JOINING[0] and together.wait()
    )

    names = ["ann", "bob", "cat"]
    assert sorted(at_once(3, lambda number: sign_up(made, names[number])[1].status_code)) == [302, 409, 409]
    assert (User.objects.count(), Member.objects.count(), Invite.objects.get().used) == (2, 2, 1)


def test_joining_and_guessing_are_limited(war, monkeypatch):
    for name in ("JOINING", "GUESSING"):
        monkeypatch.setattr(joining, name, (name, 2, timedelta(hours=1)))
    assert [Client().get(f"/join/{guess}/").status_code for guess in ("a", "é", "c")] == [404, 404, 429]
    made = invite(war, uses=5)
    assert [sign_up(made, name)[1].status_code for name in ("ann", "bob", "cat")] == [302, 302, 429]


def test_the_api_makes_lists_and_accepts(war):
    gm, ann = war.client(), war.client(User.objects.create(username="ann"))
    made = gm.post(f"{API}invites/", {"role": "player", "factions": ["lions"], "uses": 2}, JSON).json()
    assert made["url"] == f"http://testserver/join/{made['token']}/"
    joined = ann.post("/api/v1/join/", {"token": made["token"]}, JSON).json()
    assert joined == {"slug": "border-war", "role": "player", "factions": ["lions"]}
    assert gm.get(f"{API}invites/").json()["results"] == [{**made, "used": 1}]
    refused = [ann.get(at) for at in (PAGE, f"{PAGE}{made['id']}/", f"{API}invites/")]
    refused += [ann.post(f"{API}invites/", {"role": "gm"}, JSON), ann.delete(f"{API}invites/{made['id']}/")]
    assert {answer.status_code for answer in refused} == {403}
    assert gm.delete(f"{API}invites/{10**30}/").status_code == 404
    assert made["token"] not in gm.get(f"/admin/campaign/invite/{made['id']}/change/").text


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"uses": "0"}, "uses"),
        ({"days": "NaN"}, "days"),
        ({"factions": "elves"}, "factions"),
        ({"role": "spectator", "factions": "lions"}, "factions"),
        ({"factions": "lions", "may_found": "on"}, "may_found"),
    ],
)
def test_a_refused_invite_keeps_what_was_typed(war, typed, field):
    answer = war.client().post(PAGE, {"role": "player", "label": "For Ann", **typed})
    assert (answer.status_code, answer.context["refusal"].field) == (400, field)
    assert 'value="For Ann"' in answer.text and not Invite.objects.exists()


@pytest.mark.parametrize(
    ("site", "network", "host", "shown"),
    [
        ("https://wars.example.org", "", "localhost", "https://wars.example.org"),
        ("", "http://192.168.1.5:8000", "localhost:8000", "http://192.168.1.5:8000"),
        ("", "http://192.168.1.5:8000", "testserver", "http://testserver"),
        ("", "", "localhost", "http://localhost"),
    ],
)
def test_the_link_is_one_that_a_phone_can_open(war, settings, site, network, host, shown):
    settings.SITE_URL, settings.NETWORK_URL, made = site, network, invite(war)
    text = war.client().get(f"{PAGE}{made.pk}/", headers={"host": host}).text
    assert shown + made.path in text
    assert ("this computer only" in text) == ("localhost" in shown)


def test_a_player_founds_one_faction_with_the_starting_figures(new_war):
    war, elves = new_war, {"name": "Elves", "headquarters": "Oak"}
    assert war.refused("found-faction", war.member("bob"), **elves).code == "forbidden"
    ann = invites.accept(invite(war, may_found=True).token, User.objects.create(username="ann")).user
    for figure in ("budget", "glory", "sacrifice", "alert", "production", "fortification"):
        assert war.refused("found-faction", ann, **elves, **{figure: 3}).field == figure
    found = {"type": "found-faction", **elves}
    assert war.refused("batch", ann, commands=[found, found]).code == "forbidden"
    war.do("batch", ann, commands=[found, {"type": "recruit", "faction": "elves", "name": "Bow"}])
    assert war.faction("elves").budget == war.books.settings.start_budget - 1
    assert war.refused("found-faction", ann, **elves).code == "forbidden"
    war.do("undo", ann)
    war.do("found-faction", ann, name="Orcs", headquarters="Pit")
    war.client(ann).post(f"{API}seats/hand-over/", {"faction": "orcs", "username": "bob"}, JSON)
    assert place("bob") == ("player", ["orcs"])
    assert war.refused("found-faction", ann, **elves).code == "forbidden"


def test_a_latecomer_waits_for_development(war):
    client, answer = sign_up(invite(war, may_found=True))
    assert "when this round’s battles are over" in client.get(answer.url).text
    war.to_development()
    assert "Found your Faction" in client.get(answer.url).text
    seat(war.campaign, User.objects.get(username="ann"), "player")
    assert client.get("/c/border-war/desk/found/").status_code == 403


def test_from_a_gms_link_to_a_founded_faction_on_a_phone(open_page, new_war):
    gm = open_page(new_war.gm, "/c/border-war/members/")
    gm.get_by_role("link", name="Invite by link").click()
    submit(gm.get_by_role("button", name="Make the link"))
    gm.get_by_role("button", name="Copy the link").click()
    assert gm.get_by_role("button", name="Copied").is_visible()
    assert gm.get_by_role("img", name="QR code").is_visible()
    phone = open_page(None, gm.locator("#invite-link").inner_text())
    for name, typed in {
        "username": "ann",
        "password1": "sixteen-studs",
        "password2": "sixteen-studs",
    }.items():
        phone.fill(f"[name={name}]", typed)
    submit(phone.get_by_role("button", name="Make my account"))
    phone.fill("[name=name]", "Elves")
    phone.fill("[name=headquarters]", "Oak")
    phone.get_by_role("button", name="Found the Faction").click()
    phone.wait_for_url("**/elves/**")
    assert place("ann") == ("player", ["elves"])
