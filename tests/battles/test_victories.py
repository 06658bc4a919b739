"""A Faction's victories, in campaigns that were stored or exported before it counted them."""

import json
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from campaign.models import RoundStanding
from factions.models import Faction
from ledger import gateway
from tests.campaign.imports.test_import import export, imported


def victories(war):
    """The Factions' now, and as each round ended."""
    kept = RoundStanding.objects.filter(campaign=war.campaign).order_by("round")
    return [
        [row["victories"] for row in rows] for rows in [war.state["factions"], *(r.factions for r in kept)]
    ]


def test_older_campaigns_have_their_victories_counted_and_undo_follows_them(war):
    war.do("add-battlefield", name="Moor")
    war.assault("lions", "ash-hold", ["leona"])
    unsettled = war.campaign.revision
    war.do("report-result", conceded=["lions"])
    war.do("close-development")
    first_history = war.campaign.revision
    war.do("undo", to=unsettled)
    war.do("report-result", conceded=["dragons"])
    war.do("claim-battlefield", faction="lions", choice="keep")
    war.do("close-development")
    war.do("declare-offensive", faction="dragons", kind="raid", battlefield="moor")
    war.do("muster", faction="dragons", units=["cinder"])
    war.do("close-muster", force=True)
    war.do("report-result")  # nobody stood in its way, so it is no victory
    assert victories(war) == (right := [[1, 0, 0], [0, 0, 0], [1, 0, 0]])

    older = json.loads(export(war))
    for row in [*older["factions"], *(row for each in older["standings"] for row in each["factions"])]:
        del row["victories"], row["counters"], row["team"]
    assert victories(imported(json.dumps(older).encode())) == right

    with gateway.locked(war.campaign.pk):
        Faction.with_void.update(victories=0)
        for standing in RoundStanding.with_void.all():
            for row in standing.factions:
                del row["victories"]
            standing.save()
        migration = import_module("campaign.migrations.0014_victories")
        migration.count_victories(apps, SimpleNamespace(connection=connection))
    assert victories(war) == right
    war.do("undo", to=first_history)
    assert victories(war) == [[0, 1, 0], [0, 0, 0], [0, 1, 0]]
    war.do("undo", to=unsettled)
    assert victories(war) == [[0, 0, 0], [0, 0, 0]]
