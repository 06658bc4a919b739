"""The cheap queries read what the plain ones would."""

from factions.models import Battlefield, Unit
from ledger.gateway import locked
from ledger.models import Campaign
from ledger.queries import built_once, rows_where
from ledger.snapshots import snapshot
from tests.support.war import War


def test_a_queryset_is_built_once_for_its_arguments_and_keeps_no_row(war):
    built, other = [], War("Elsewhere")

    @built_once
    def named(campaign_id):
        built.append(campaign_id)
        return Campaign.objects.filter(pk=campaign_id).values_list("name", flat=True)

    assert list(named(war.campaign.pk)) == [war.campaign.name]
    Campaign.objects.filter(pk=war.campaign.pk).update(name="Renamed")
    assert list(named(war.campaign.pk)) == ["Renamed"]
    assert list(named(other.campaign.pk)) == ["Elsewhere"]
    assert built == [war.campaign.pk, other.campaign.pk]


def test_a_raw_query_reads_the_rows_and_values_that_filter_would(war):
    units = list(Unit.objects.order_by("pk"))
    odd, ground = "100%s'; --", Battlefield.objects.first()
    with locked(war.campaign.pk):
        Unit.objects.filter(pk=units[0].pk).update(held_at=ground, value="2.25", honours=["Ü"])
        Unit.objects.filter(pk=units[1].pk).update(name=odd, gone=Unit.Gone.DESTROYED)

    def columns(rows):
        return sorted((row.pk, repr(snapshot(row))) for row in rows)

    for where in [
        {"hero": True},
        {"hero": False, "gone": ""},
        {"gone": Unit.Gone.DESTROYED},
        {"name": odd},
        {"held_at_id": None},
        {"held_at_id__isnull": True},
        {"held_at_id__isnull": False},
        {"key__in": [units[0].key, units[2].key, odd]},
    ]:
        expected = columns(Unit.objects.filter(**where))
        assert 0 < len(expected) < len(units)
        assert columns(rows_where(Unit, where)) == expected
    assert list(rows_where(Unit, {"key__in": []})) == []
