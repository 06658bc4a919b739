"""Forum battles in exports and imports."""

import json

import pytest

from battles.models import Photo
from campaign.exports import zip_export
from campaign.models import Orders
from playbook.refusal import Refusal
from tests.campaign.imports.test_import import check_round_trip, export, imported

ARROW = [{"kind": "arrow", "points": [0, 0, 9, 9]}]


def test_turns_hosting_and_opened_orders_come_back_and_play_goes_on(forum):
    war = forum.begin(hours=24).war
    forum.order("lions", 1, "Sealed.", photo=forum.upload("ann", "blue"))
    table = forum.upload("hal")
    forum.publish(1, "axe-1", panels=[{"text": "Boom.", "photo": table}])
    forum.host(sealed=False, hours=24)
    forum.order("dragons", 2, "Open.", photo=table, marks=ARROW)

    copy = check_round_trip(war)
    gm, address = copy.client(), f"/api/v1/campaigns/{copy.slug}/battles/battle-1/"
    turns = gm.get(f"{address}turns/").json()["results"]
    assert [(turn["orders"], len(turn["panels"])) for turn in turns] == [
        ([{"faction": "dragons", "text": "Open."}], 0),
        ([], 1),
    ]
    assert "name a host" in gm.get(f"/c/{copy.slug}/").text.lower()
    for route, body in [
        ("hosting/", {"host": "importer"}),
        ("turns/2/publish/", {"panels": [{"text": "On."}]}),
    ]:
        assert gm.post(address + route, body, content_type="application/json").status_code == 200

    war.do("report-result", conceded=["lions"])
    [hosting] = json.loads(export(war))["hostings"]
    assert [(each["text"], each["own_photo"]) for each in hosting["orders"]] == [
        ("Sealed.", True),
        ("Open.", False),
    ]
    check_round_trip(war)
    copy = imported(b"".join(zip_export.stream(war.books_for(war.gm))))
    sketch = Orders.objects.get(campaign=copy.campaign, turn__number=1).photo
    assert sketch not in Photo.objects.all()
    assert copy.client().get(f"/api/v1/campaigns/{copy.slug}/photos/{sketch.pk}/image/").status_code == 200

    whole = export(war)
    for part, name, value in [
        ("turns", "number", 2),
        ("turns", "published_at", None),
        ("turns", "owners", ["nobody"]),
        ("turns", "story", 99),
        ("orders", "faction", "nobody"),
        ("orders", "photo", 99),
        ("orders", "marks", [{"kind": "arrow", "points": [1]}]),
    ]:
        damaged = json.loads(whole)
        damaged["hostings"][0][part][0][name] = value
        with pytest.raises(Refusal, match=name):
            imported(json.dumps(damaged).encode())
