from django.urls import path

from ledger.live import pulse
from tablegames.models import Duel
from tablegames.views.card_table import duellists_only, replay, table

urlpatterns = [
    path("duels/<int:id>/", table, name="duel"),
    path("duels/<int:id>/replay/", replay, name="duel-replay"),
    path("duels/<int:id>/pulse/", pulse(Duel, duellists_only), name="duel-pulse"),
]
