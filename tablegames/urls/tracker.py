from django.urls import path

from ledger.live import pulse
from tablegames.models import Skirmish
from tablegames.views import tracker
from tablegames.views.at_table import at_table

urlpatterns = [
    path("skirmishes/<int:id>/", tracker.tracker, name="skirmish"),
    path("skirmishes/<int:id>/log/", tracker.log, name="skirmish-log"),
    path("skirmishes/<int:id>/pulse/", pulse(Skirmish, at_table), name="skirmish-pulse"),
]
