"""Maps, in the admin. They are changed on the site."""

from django.contrib import admin

from campaign.models.maps import CampaignMap
from ledger.admin.base import ScopedAdmin
from ledger.admin.scope import BY_CAMPAIGN


@admin.register(CampaignMap)
class CampaignMapAdmin(ScopedAdmin):
    list_select_related = ("campaign",)
    list_display = ("__str__", "width", "height", "mend")
    list_filter = (BY_CAMPAIGN,)
    search_fields = ("campaign__name",)
    on_site = ("Map", "map")
