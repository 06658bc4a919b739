"""B3: no sealed word, and nothing of the host's draft, is anywhere that it should not be."""

from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from battles.models import Photo, Story
from campaign.exports.formats import FORMATS
from campaign.models import BattleLink, Chat, Delivery, Notice, Turn
from campaign.notices.posting import tell
from ledger.access import spectator_link
from ledger.models import Entry
from tests.support.forum import PAGES, picture
from tests.support.tapping import tap
from tests.support.walking import addresses, routes

pytestmark = pytest.mark.slow

ORDERS = {b"PLAYEDWORD", b"OPENTURNWORD", b"AHEADWORD"}
DRAFT = {b"DRAFTWORD"}


def everywhere():
    """Every address in the campaign, every export, and the reader's own pages."""
    ids = [*Story.everything.values_list("pk", flat=True), *Photo.everything.values_list("pk", flat=True)]
    turns = list(Turn.objects.values_list("pk", flat=True))
    for _, route in routes():
        if "<slug:slug>" in route:
            samples = {
                "slug": ["border-war"],
                "faction": ["lions"],
                "kind": ["faction"],
                "pk": turns,
                "id": turns,
            }
            samples["key"] = ["battle-1" if "battle" in route else "lions"]
            numbers = (
                set(ids) if "photos/" in route or "stor" in route else {1, 3} if "turns/" in route else {1}
            )
            yield from addresses(route, samples | {"number": sorted(numbers)})
    yield from (f"/c/border-war/export/?as={name}" for name in FORMATS)
    yield from (f"{PAGES}share/?{asked}" for asked in ("as=zip", "as=md", "turn=1", "turn=3"))
    yield from in_public(ids)
    yield from ("/", reverse("inbox"), "/api/v1/campaigns/", "/api/v1/notices/")


def in_public(ids):
    """The published battle, from every story on, and every photo's address under it."""
    link = BattleLink.objects.get()
    for path in (link.path, f"/api/v1/public-battles/{link.key}/"):
        yield from (f"{path}?from={start}" for start in ("", "latest", *ids))
    yield from (f"{link.path}{number}{size}.jpg" for number in ids for size in ("", "-small"))


def in_the_admin():
    for model in filter(admin.site.is_registered, apps.get_models()):
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist")
        if model._meta.app_label in ("battles", "campaign") or model is Entry:
            latest = model._base_manager.order_by("-pk").values_list("pk", flat=True)[:4]
            yield from (reverse(f"{name}_change", args=[pk]) for pk in latest)


def unpacked(body):
    if not is_zipfile(BytesIO(body)):
        return body
    with ZipFile(BytesIO(body)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def found_by(client, places, secrets):
    """Each secret that this client comes upon, and where."""
    found = {}
    for place in places:
        body = unpacked(client.get(place).getvalue())
        for name, spellings in secrets.items():
            if any(each in body for each in spellings):
                found.setdefault(name, []).append(place)
    return found


@pytest.mark.walk
def test_a_walk_as_every_other_role_finds_no_sealed_word(forum, caplog):
    caplog.set_level("DEBUG")
    war, hal = forum.begin(hours=24).war, forum.client("hal")
    Chat.objects.create(campaign=war.campaign, service="Discord", address="unused")
    User.objects.filter(pk=war.gm.pk).update(is_staff=True, is_superuser=True)
    table, sketch = forum.upload("hal"), forum.upload("ann", "blue")
    forum.order("lions", 1, "PLAYEDWORD", photo=sketch)
    forum.publish(1, panels=[{"text": "All saw this.", "photo": table}])
    forum.publish(2)
    forum.order("lions", 3, "OPENTURNWORD", photo=table, marks=[{"kind": "arrow", "points": [787, 1, 2, 3]}])
    forum.order("lions", 5, "AHEADWORD")
    draft = forum.put("hal", "turns/draft/").json()["story"]["id"]
    address = f"/api/v1/campaigns/border-war/stories/{draft}/photos/"
    hal.post(address, {"photos": picture("green"), "caption": "DRAFTWORD"})
    tap(hal, f"{PAGES}host/", "axe-2")

    def pixels(**where):
        return [bytes(each) for each in Photo.everything.values_list("image", "thumbnail").get(**where)]

    secrets = {word.decode(): [word] for word in ORDERS | DRAFT} | {
        "drawing": [b'"78.7%"', b"[787,"],
        "sketch": pixels(pk=sketch),
        "draft's photo": pixels(panel__story=draft),
        "draft's casualty": [b"axe-2:destroyed", b'"unit":"axe-2"', b"&quot;unit&quot;: &quot;axe-2&quot;"],
    }
    forum.post("gm", "public-link/")
    Photo.everything.update(approved=True)  # approval must open nothing that is sealed
    places = list(everywhere())
    public = [place for place in places if place.startswith(("/b/", "/api/v1/public-battles/"))]
    assert found_by(
        Client(), public, secrets | {"told": [b"All saw this."], "table": pixels(pk=table)}
    ).keys() == {
        "told",
        "table",
    }
    onlooker = Client()
    onlooker.get(spectator_link.renew(war.campaign).get_absolute_url())
    assert found_by(forum.client("gm"), [*places, *in_the_admin()], secrets) == {}
    for client in (forum.client("bob"), forum.client("fan"), onlooker):
        assert found_by(client, places, secrets) == {}

    # The control: the same walk finds every one of them for the host, but in no export even of theirs.
    by_host = found_by(hal, places, secrets)
    assert by_host.keys() == secrets.keys()
    exports = [place for place in places if "/export/" in place]
    assert not [place for found in by_host.values() for place in found if place in exports]
    assert found_by(forum.client("ann"), exports, secrets) == {}

    forum.host("cat")
    assert found_by(forum.client("cat"), places, secrets) == {}
    told = [
        *Notice.objects.values_list("text"),
        *Delivery.objects.values_list("text"),
        *Entry.objects.values(),
    ]
    assert "All orders are in" in str(told) and "WORD" not in str(told) + caplog.text

    # And it would find a word in an export, a notice or the admin.
    forum.host("cat", sealed=False)
    forum.order("lions", 3, "OPENTURNWORD")
    tell([war.gm], "AHEADWORD", key="planted", campaign=war.campaign)
    forum.publish(3, by="cat", panels=[{"text": "DRAFTWORD"}])
    planted = found_by(forum.client("gm"), [*exports, reverse("inbox"), *in_the_admin()], secrets)
    assert (
        "/c/border-war/export/?as=zip" in planted["OPENTURNWORD"] and reverse("inbox") in planted["AHEADWORD"]
    )
    assert any(place.startswith("/admin/") for place in planted["DRAFTWORD"])
    assert found_by(Client(), public, secrets).keys() == {"DRAFTWORD"}
