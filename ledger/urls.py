from django.urls import include, path

from ledger.models import Campaign
from ledger.ui.polling import pulse
from ledger.views.pages import campaign_page
from ledger.views.undo import rewind, undo

urlpatterns = [
    path("c/<slug:slug>/history/undo/", undo, name="undo"),
    path("c/<slug:slug>/history/rewind/<int:revision>/", rewind, name="rewind"),
    path("c/<slug:slug>/pulse/", pulse(Campaign, campaign_page), name="pulse"),
    path("", include("ledger.access.urls")),
]
