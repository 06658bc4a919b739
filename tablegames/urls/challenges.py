from django.urls import path

from ledger.live import pulse
from tablegames.models import Challenge
from tablegames.views import duels

urlpatterns = [
    path("duels/", duels.my_duels, name="duels"),
    path("duels/new/", duels.new_duel, name="duel-new"),
    path("challenges/<int:id>/", duels.challenge_page, name="duel-challenge"),
    path("challenges/<int:id>/pulse/", pulse(Challenge, duels.signed_in), name="duel-challenge-pulse"),
    path("challenges/<int:id>/accept/<slug:token>/", duels.challenge_page, name="duel-challenge-link"),
]
