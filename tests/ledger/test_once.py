"""Back, and send again: a form acts once, and once more if what it did is gone."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.models.invites import Invite
from glorybrick.models import ApiToken
from ledger.models import Campaign
from tablegames.models import Army, Challenge, Duel, SavedDeck, Skirmish
from tests.support.drawn_forms import Forms, form_in

pytestmark = pytest.mark.django_db


def drawn(client, url):
    return next(form for form in Forms(client.get(url).text).all if "nonce" in form)


@pytest.mark.parametrize(
    ("url", "typed", "model"),
    [
        ("/new/", {"name": "Toy Chest"}, Campaign),
        ("/c/border-war/members/invites/", {}, Invite),
        ("/accounts/", {"name": "Bot", "action": "make-token"}, ApiToken),
        ("/games/bow/new/", {"name": "Friday"}, Skirmish),
        ("/games/bow/armies/new/", {"name": "Knights"}, Army),
        ("/duels/new/", {"against": "computer"}, Duel),
        ("/duels/new/", {"against": "link"}, Challenge),
    ],
)
def test_a_form_creates_once_and_a_fresh_one_creates_again(war, url, typed, model):
    client, before = war.client(), model.objects.count()
    form = drawn(client, url) | typed
    first, second = client.post(url, form), client.post(url, form)
    assert (model.objects.count(), second.get("Location")) == (before + 1, first.get("Location"))
    client.post(url, drawn(client, url) | typed)
    assert model.objects.count() == before + 2


def test_an_import_sent_twice_is_one_campaign(war):
    client, url = war.client(), reverse("campaign-import")
    exported = client.get(f"/c/{war.slug}/export/?as=json").getvalue()
    form = drawn(client, url)
    first, second = (
        client.post(url, form | {"file": SimpleUploadedFile("a.json", exported)}) for _ in range(2)
    )
    assert (Campaign.objects.count(), first.url) == (2, second.url)


def test_a_copy_of_an_army_is_made_once(war):
    client = war.client()
    url = client.post("/games/bow/armies/new/", {"name": "Knights"}).url
    form = drawn(client, url) | {"do": "copy"}
    assert client.post(url, form).url == client.post(url, form).url != url
    assert Army.objects.count() == 2


def test_back_in_the_deck_builder_changes_that_deck_unless_it_is_renamed_or_deleted(war):
    client, url = war.client(), "/decks/new/"
    form = drawn(client, url) | {"name": "Mine"}
    card = next(name for name in form if name.startswith("cards."))
    client.post(url, form)
    client.post(url, form | {"nonce": "fetched anew"})
    client.post(url, form | {card: "2"})
    assert [deck.cards for deck in SavedDeck.objects.all()] == [{card.removeprefix("cards."): 2}]
    SavedDeck.objects.all().delete()
    client.post(url, form)
    client.post(url, form | {"name": "Another"})
    assert sorted(SavedDeck.objects.values_list("name", flat=True)) == ["Another", "Mine"]


def test_a_side_is_added_once(war):
    client = war.client()
    url = client.post("/games/bow/new/", drawn(client, "/games/bow/new/") | {"name": "Friday"}).url
    assert 'value="add-side:2"' in client.get(url).text
    for _ in range(2):
        client.post(url, {"do": "add-side:2"})
    assert 'value="add-side:3"' in client.get(url).text


@pytest.mark.parametrize(("undo", "fields"), [("undo", {}), ("take-back", {"faction": "lions"})])
def test_a_list_that_was_undone_can_be_bought_again_once(war, undo, fields):
    war.to_development()
    client, url = war.client(), f"/c/{war.slug}/factions/lions/list/"
    row = {"place": "Line 1", "name": "Page", "count": "2", "size": "1", "value": "1", "wanted": "0"}
    form = form_in(client.post(url, {"text": "2 x Page"}), "army") | row | {"buy": "1"}
    budget = war.faction("lions").budget
    for _ in range(2):
        client.post(url, form)
        assert "That was done already" in client.post(url, form, follow=True).text
        assert war.faction("lions").budget == budget - 2
        war.do(undo, **fields)
        assert war.faction("lions").budget == budget


def test_a_battle_that_was_undone_is_recorded_again_by_a_person_but_not_by_the_outbox(war):
    client, url = war.client(), f"/c/{war.slug}/record/"
    told = {"battlefield": "ash-hold", "sent.spear-1": "4", "garrison.axe-1": "3", "conceded.lions": "on"}
    form = form_in(client.get(url), "record") | told | {"kind": "assault", "send": "yes"}
    assert client.post(url, form).url.endswith("/battle-1/")
    war.do("undo")
    asked = client.post(url, form, headers={"X-Outbox": "ask"}).json()
    assert not asked["given"]
    assert "has been undone since" in asked["undone"]
    assert client.post(url, form, headers={"X-Outbox": "send"}).json()["given"]
    assert war.battle().victor.key == "dragons"
    revision = war.campaign.revision
    client.post(url, form)
    assert war.campaign.revision == revision
