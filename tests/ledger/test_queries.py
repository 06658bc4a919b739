"""A queryset that is built once still reads the database every time."""

from ledger.models import Campaign
from ledger.queries import built_once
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
