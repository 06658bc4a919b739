from django.urls import path

from ledger.live import pulse
from tablegames.models import Skirmish
from tablegames.views import camp, hub, lobby

urlpatterns = [
    path("games/", hub.hub, name="games"),
    path("games/<slug:game>/new/", hub.new_skirmish, name="skirmish-new"),
    path("skirmishes/<int:id>/lobby/", lobby.lobby_page, name="skirmish-lobby"),
    path("skirmishes/<int:id>/terms/", lobby.terms_page, name="skirmish-terms"),
    path("skirmishes/<int:id>/sides/<slug:side>/", camp.camp_page, name="skirmish-side"),
    path("skirmishes/<int:id>/join/<slug:token>/", lobby.join_page, name="skirmish-join"),
    path(
        "skirmishes/<int:id>/lobby/pulse/", pulse(Skirmish, lobby.players_only), name="skirmish-lobby-pulse"
    ),
]
