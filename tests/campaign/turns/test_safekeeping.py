"""A forum battle keeps within its limits, and comes back whole from a backup."""

import pytest
from django.core.management import call_command

from battles.models import Photo
from battles.rolls import rolling
from battles.stories import photo_storing
from campaign.models import Turn
from glorybrick.backup import archive, snapshot
from glorybrick.backup.saving import save
from ledger import gateway
from tests.support.forum import API, Forum, picture
from tests.support.war import border_war

SITE = "/api/v1/campaigns/border-war/"
ARROW = {"kind": "arrow", "points": [1, 2, 3, 4]}


def add_to_draft(forum, *colours, **losses):
    draft = forum.put("hal", "turns/draft/", **losses).json()["story"]["id"]
    photos = [picture(each) for each in colours]
    return forum.client("hal").post(f"{SITE}stories/{draft}/photos/", {"photos": photos, "caption": "Soon."})


def test_each_limit_is_refused_by_name(forum, monkeypatch):
    forum.begin()
    table = forum.upload("hal")

    def refused(answer, limit):
        return 400 <= answer.status_code < 500 and limit in answer.json()["message"]

    def orders(**given):
        return forum.post("ann", "turns/1/orders/", faction="lions", photo=table, **given)

    assert orders(text="x" * 20_000, marks=[ARROW] * 50).status_code == 200
    assert refused(orders(text="x" * 20_001), "20,000") and refused(orders(text="", marks=[ARROW] * 51), "50")
    assert refused(forum.post("gm", "hosting/", host="hal", hours=90 * 24 + 1), "2,160")
    for panels, limit in [
        ([{"text": "x" * 2001, "photo": table}], "2,000"),
        ([{"text": "x"}] * 2501, "2,500"),
    ]:
        assert refused(forum.post("hal", "turns/1/publish/", panels=panels), limit)
    assert refused(add_to_draft(forum, *["red"] * 41), "40")

    # Photos of drafts and of sealed orders count too.
    assert forum.order("lions", 1, photo=forum.upload("ann")) == 200
    blank = {"campaign": forum.war.campaign, "width": 1, "height": 1, "image": b"", "thumbnail": b""}
    battle = forum.war.battle().pk
    Photo.objects.bulk_create(
        Photo(battle_id=battle, **blank) for _ in range(photo_storing.MOST_IN_BATTLE - 3)
    )
    assert refused(add_to_draft(forum, "green", "blue"), "2,000")
    assert [add_to_draft(forum, "green").status_code for _ in range(2)] == [201, 201]  # a retry needs no room
    assert refused(forum.client("bob").post(f"{API}photos/", {"photos": picture()}), "2,000")
    assert Photo.everything.count() == 2000

    monkeypatch.setattr(Turn, "MOST", 1)
    monkeypatch.setattr(rolling, "MOST_ROLLS", 1)
    assert forum.publish(1) == 200 and forum.post("hal", "rolls/", dice="d6").status_code == 201
    assert refused(forum.post("hal", "turns/2/publish/", panels=[{"text": "More."}]), "room for 1 turn")
    assert refused(forum.post("hal", "rolls/", dice="d6"), "1 roll")


@pytest.mark.slow
def test_a_backup_has_the_sealed_orders_and_the_draft_and_opens_neither(transactional_db, tmp_path):
    forum = Forum(border_war()).begin(hours=24)
    table, sketch = forum.upload("hal"), forum.upload("bob", "blue")
    forum.order("lions", 1, photo=table, marks=[ARROW])
    forum.publish(1, "axe-1", panels=[{"text": "Boom.", "photo": table}])
    forum.order("dragons", 2, "Hide.", photo=sketch)
    forum.order("lions", 3, "Seek.")
    forum.war.member("gm", "gm", ["dragons"])
    forum.post("hal", "rolls/", dice="2d6+1")
    add_to_draft(forum, "green", casualties=[{"unit": "spear-1", "fate": "destroyed"}])

    def as_everyone_sees_it():
        places = [API + each for each in ("hosting/", "turns/", "orders/", "turns/draft/", "rolls/")]
        places += [f"{SITE}photos/{pk}/image/" for pk in Photo.everything.values_list("pk", flat=True)]
        return {
            (name, place): forum.client(name).get(place).content for name in forum.users for place in places
        }

    before = as_everyone_sees_it()
    assert b"Soon." in before["hal", f"{API}turns/draft/"] and b"Seek." in before["hal", f"{API}orders/"]
    save(tmp_path / "club.glorybrick", tmp_path)
    archive.unpack(tmp_path / "club.glorybrick", tmp_path / "restored")
    token = gateway.writing.set(True)
    try:
        call_command("flush", interactive=False)
        assert not Turn.objects.exists()
        snapshot.put_in_place(tmp_path / "restored")
    finally:
        gateway.writing.reset(token)

    assert as_everyone_sees_it() == before and forum.readers(2, "dragons") == {"bob", "hal"}
    draft = forum.get("hal", "turns/draft/").json()
    assert forum.publish(2, panels=draft["story"]["panels"], casualties=draft["casualties"]) == 200
    assert forum.texts("hal", 3) == {"lions": "Seek."} and forum.fates()["spear-1"] == "destroyed"
