"""X1: offers, through the API and the pages."""

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign.deals import offers
from campaign.models import Chat, Delivery, Notice, Offer
from ledger.access import spectator_link
from tests.campaign.imports.test_import import check_round_trip, export
from tests.support.chromium import submit
from tests.support.drawn_forms import Forms
from tests.support.walking import JSON

SITE, API = "/c/border-war/", "/api/v1/campaigns/border-war/"
NOTE = "Keep it <b>quiet</b>"
TERMS = {"faction": "lions", "to": "dragons", "give": {"budget": 2.5}, "get": {"units": ["axe-1"]}}


@pytest.fixture
def players(war):
    seats = {"leo": "lions", "dan": "dragons", "nia": "ninjas"}
    return [war.client(war.member(name, factions=[key])) for name, key in seats.items()]


def offer(client, **terms):
    answer = client.post(f"{API}offers/", TERMS | terms, JSON)
    assert answer.status_code == 201, answer.json()
    return f"{API}offers/{answer.json()['id']}/"


def says(answer):
    body = answer.json()
    return answer.status_code, body.get("code") or body["status"]


def soup(answer):
    return BeautifulSoup(answer.content, "html.parser")


def on_now(client):
    return [link["href"] for link in soup(client.get(SITE)).select(".also a[href*=deals]")]


def form_with(answer, name):
    return next(form for form in Forms(answer.text).all if name in form)


def test_an_offer_is_private_and_strikes_its_deal_once(war, players):
    leo, dan, nia = players
    Chat.objects.create(campaign=war.campaign, service="Discord", address="https://example.invalid/")
    before, revision = war.dump(), war.campaign.revision
    made = [
        leo.post(f"{API}offers/", TERMS | {"note": NOTE}, JSON, headers={"Idempotency-Key": "k"})
        for _ in "12"
    ]
    number = Offer.objects.get().pk
    expected = TERMS | {"id": number, "note": NOTE, "last_round": 2, "status": "open", "revision": None}
    assert made[0].json() == made[1].json() == expected
    assert says(leo.post(f"{API}offers/", TERMS, JSON, headers={"Idempotency-Key": "k"})) == (400, "invalid")
    assert (war.dump(), war.campaign.revision) == (before, revision)

    route, page = f"{API}offers/{number}/", f"{SITE}deals/{number}/"
    watcher, onlooker = war.client(war.member("sam", "spectator")), Client()
    onlooker.get(spectator_link.renew(war.campaign).get_absolute_url())
    for client, sees in ((leo, True), (dan, True), (war.client(), True), (nia, False), (watcher, False)):
        assert {client.get(each).status_code for each in (route, page)} == {200 if sees else 404}
        assert client.get(f"{API}offers/").json()["results"] == [expected] * sees
        assert (page in client.get(f"{SITE}deals/").text) == sees
    assert nia.get(f"{SITE}deals/new/?faction=ninjas&to=lions&like={number}").status_code == 404
    assert onlooker.get(page).status_code == 302
    assert [on_now(each) for each in (leo, dan, nia, onlooker)] == [[], [page], [], []]
    assert list(Notice.objects.filter(link=page).values_list("user__username", "text")) == [
        ("dan", "Lions offered Dragons a deal: 2.5Ü for 1 × Axe.")
    ]
    assert not Delivery.objects.filter(link=page)
    assert NOTE in soup(dan.get(page)).text

    for client, deed, status in (
        (leo, "accept", 403),
        (leo, "decline", 403),
        (dan, "withdraw", 403),
        (nia, "accept", 404),
    ):
        assert client.post(f"{route}{deed}/").status_code == status
    assert [says(dan.post(f"{route}accept/")) for _ in "12"] == [(200, "accepted")] * 2
    assert dan.post(page, {"do": "accept"}).status_code == 302
    assert says(leo.post(f"{route}withdraw/")) == (409, "offer-closed")
    entry = war.campaign.entries.get(revision__gt=revision)
    assert (entry.type, entry.actor, dan.get(route).json()["revision"]) == (
        "strike-deal",
        "dan",
        entry.revision,
    )
    assert (war.faction("lions").budget, war.unit("axe-1").faction.key, on_now(dan)) == (19.5, "lions", [])
    assert Notice.objects.filter(user__username="leo", text=entry.summary)
    assert b"quiet" not in export(war)
    check_round_trip(war)

    # It binds both, so no player takes it back. Undone, it is not struck again by a request that comes late.
    assert war.refused("undo", by=entry.user).code == "forbidden"
    war.do("undo")
    assert (says(dan.get(route)), says(dan.post(f"{route}accept/"))) == (
        (200, "undone"),
        (409, "offer-closed"),
    )
    assert war.dump() == before
    war.do("undo", to=entry.revision)
    assert says(dan.get(route)) == (200, "accepted")


def test_an_offer_reserves_nothing_and_ends_in_other_ways(war, players, monkeypatch):
    leo, dan, nia = players
    for client, terms, refusal in (
        (nia, {}, (403, "forbidden")),
        (leo, {"to": "lions"}, (409, "bad-target")),
        (leo, {"give": {"budget": 99}}, (409, "not-enough-budget")),
        (leo, {"give": {}, "get": {}}, (400, "invalid")),
        (leo, {"note": "x" * 281}, (400, "invalid")),
    ):
        assert says(client.post(f"{API}offers/", TERMS | terms, JSON)) == refusal
    declined, withdrawn = offer(leo), offer(leo)
    assert [says(dan.post(f"{declined}decline/")) for _ in "12"] == [(200, "declined")] * 2
    assert says(leo.post(f"{withdrawn}withdraw/")) == (200, "withdrawn")
    assert {says(dan.post(f"{each}accept/")) for each in (declined, withdrawn)} == {(409, "offer-closed")}
    assert Notice.objects.filter(user__username="leo", text__contains="Dragons declined").count() == 1

    # A key that undo has set free, and that names something else now.
    war.do("grant", faction="lions", reason="A gift", loot=[{"name": "Gem", "value": 1}])
    gem = offer(leo, give={"loot": ["gem"]})
    war.do("undo")
    assert says(dan.post(f"{gem}accept/")) == (409, "stale")
    war.do("grant", faction="lions", reason="A gift", loot=[{"name": "Gem", "value": 50}])
    assert says(dan.post(f"{gem}accept/")) == (409, "stale")

    war.do("declare-offensive", faction="lions", kind="assault", battlefield="dojo")
    waiting = offer(leo)
    assert says(dan.post(f"{waiting}accept/")) == (409, "engaged")
    shown = soup(dan.get(on_now(dan)[-1]))
    assert "cannot strike a deal" in shown.select_one(".notice-warning").text and not shown.select(
        "[value=accept]"
    )
    monkeypatch.setattr(offers, "MOST_OPEN", 2)
    assert says(leo.post(f"{API}offers/", TERMS, JSON)) == (400, "invalid")
    war.do("call-off", faction="lions")
    war.do("grant", faction="lions", reason="Tax", budget=-22)
    assert says(dan.post(f"{waiting}accept/")) == (409, "not-enough-budget")

    war.next_round()
    assert says(dan.get(waiting)) == (200, "open")
    war.next_round()
    assert (says(dan.get(waiting)), says(dan.post(f"{waiting}accept/"))) == (
        (200, "lapsed"),
        (409, "offer-closed"),
    )
    unplayed = offer(nia, faction="ninjas", to="lions", get={})
    assert on_now(dan) == []
    war.do("undo")
    assert len(on_now(dan)) == 2
    assert says(dan.post(f"{waiting}accept/")) == (200, "accepted")
    war.do("retire-faction", faction="ninjas")
    assert (says(leo.get(unplayed)), on_now(leo)) == ((200, "lapsed"), [])


def test_the_pages_offer_counter_and_ransom(war, players):
    leo, dan, nia = players
    army = soup(leo.get(f"{SITE}factions/lions/"))
    assert [link["href"] for link in army.select("a[href*=deals]")] == [f"{SITE}deals/?faction=lions"]
    war.do("set-counter", name="Ore")
    war.do("add-battlefield", name="Mine", owner="lions")
    war.do("grant", faction="lions", reason="Start", counters={"ore": 3}, loot=[{"name": "Gem", "value": 1}])
    for unit in ("spear-5", "spear-6", "leona"):
        war.do("ruling", unit=unit, held_at="ash-hold", reason="Caught")

    address = f"{SITE}deals/new/?faction=lions&to=dragons"
    assert nia.get(address).status_code == 403
    typed = form_with(leo.get(address), "rows") | {
        **{
            "give.counters.ore": "4",
            "give.loot": "gem",
            "give.battlefields": "mine",
            "give-units.spear-1": "2",
        },
        **{"get.budget": "1,5", "get-prisoners.spear-5": "2", "note": NOTE},
    }
    refused = leo.post(address, typed)
    assert refused.status_code == 409 and "spare 3" in soup(refused).select_one(".field .error").text
    assert (
        form_with(refused, "rows").items()
        >= {k: v for k, v in typed.items() if "." in k or k == "note"}.items()
    )
    assert leo.post(address, typed | {"give.counters.ore": "3", "strike": "1"}).status_code == 403
    war.do("grant", faction="lions", reason="More", counters={"ore": 1})
    [page] = {leo.post(address, typed).url for _ in "12"}
    give = {
        "counters": {"ore": 4},
        "loot": ["gem"],
        "battlefields": ["mine"],
        "units": ["spear-1", "spear-2"],
    }
    get = {"budget": 1.5, "prisoners": ["spear-5", "spear-6"]}
    assert Offer.objects.get().terms == {"give": give, "get": get}

    for path in (
        page,
        f"{SITE}deals/new/?faction=dragons&to=lions",
        f"{SITE}deals/",
        f"{SITE}deals/ransom/leona/",
        SITE,
    ):
        with CaptureQueriesContext(connection) as seen:
            assert dan.get(path).status_code == 200
        assert len(seen) <= 12, path
    other_terms = soup(dan.get(page)).find("a", string="Offer other terms")["href"]
    assert dan.post(other_terms, form_with(dan.get(other_terms), "rows")).status_code == 302
    assert Offer.objects.latest("pk").terms == {"give": get, "get": give}
    assert list(Offer.objects.order_by("pk").values_list("answer", flat=True)) == ["declined", ""]

    # A ransom, from either side: the prisoner's link, and the form as it is drawn.
    for client, key, terms in (
        (leo, "lions", {"give": {"budget": 2}, "get": {"prisoners": ["leona"]}}),
        (dan, "dragons", {"give": {"prisoners": ["leona"]}, "get": {"budget": 2}}),
    ):
        link = soup(client.get(f"{SITE}factions/{key}/")).select_one("a[href*='ransom/leona']")["href"]
        page = client.post(link, form_with(client.get(link), "price")).url
        assert (Offer.objects.latest("pk").faction.key, Offer.objects.latest("pk").terms) == (key, terms)
        assert soup(client.get(f"{SITE}heroes/leona/")).select("a[href*=ransom]")
    assert not soup(nia.get(f"{SITE}factions/lions/")).select("a[href*=ransom]")
    assert nia.get(link).status_code == 403
    assert "Leona went free" in leo.post(page, {"do": "accept"}, follow=True).text
    assert "cannot be ransomed now" in dan.get(link, follow=True).text
    gm, link = war.client(), f"{SITE}deals/ransom/spear-5/"
    gm.post(link, form_with(gm.get(link), "price") | {"count": "2", "price": "3", "strike": "1"})
    assert (war.faction("dragons").budget, war.unit("spear-6").held_at) == (27, None)


def test_a_ransom_takes_two_phones_a_few_taps(open_page, war):
    leo, dan = war.member("leo", factions=["lions"]), war.member("dan", factions=["dragons"])
    war.do("ruling", unit="leona", held_at="ash-hold", reason="Caught")
    jailer = open_page(dan, f"{SITE}factions/dragons/")
    submit(jailer.get_by_role("link", name="Ransom Leona"))
    submit(jailer.get_by_role("button", name="Send the offer"))
    owner = open_page(leo, SITE)
    submit(owner.get_by_role("link", name="Answer an offer from Dragons"))
    submit(owner.get_by_role("button", name="Accept the deal"))
    assert (war.unit("leona").held_at, war.faction("dragons").budget) == (None, 24)
    jailer.get_by_text("This offer was accepted").wait_for(timeout=15_000)
