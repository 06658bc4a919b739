from django.urls import path

from ledger.ui.polling import pulse
from tablegames.models import Skirmish
from tablegames.skirmishes.views import lobby, side, terms, tracker
from tablegames.skirmishes.views.access import at_table

urlpatterns = [
    path("games/<slug:game>/new/", terms.new_skirmish, name="skirmish-new"),
    path("skirmishes/<int:id>/lobby/", lobby.lobby_page, name="skirmish-lobby"),
    path("skirmishes/<int:id>/terms/", lobby.terms_page, name="skirmish-terms"),
    path("skirmishes/<int:id>/sides/<slug:side>/", side.side_page, name="skirmish-side"),
    path("skirmishes/<int:id>/join/<slug:token>/", lobby.join_page, name="skirmish-join"),
    path("skirmishes/<int:id>/lobby/pulse/", pulse(Skirmish, at_table), name="skirmish-lobby-pulse"),
    path("skirmishes/<int:id>/", tracker.tracker, name="skirmish"),
    path("skirmishes/<int:id>/log/", tracker.log, name="skirmish-log"),
    path("skirmishes/<int:id>/pulse/", pulse(Skirmish, at_table), name="skirmish-pulse"),
]
