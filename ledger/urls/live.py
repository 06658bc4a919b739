from django.urls import path

from ledger.live import pulse
from ledger.models import Campaign
from ledger.views.access import campaign_page

urlpatterns = [path("c/<slug:slug>/pulse/", pulse(Campaign, campaign_page), name="pulse")]
