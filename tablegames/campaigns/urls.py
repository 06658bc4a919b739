from django.urls import path

from tablegames.campaigns.views.battle_duel import battle_duel
from tablegames.campaigns.views.battle_skirmish import battle_skirmish
from tablegames.campaigns.views.campaign_games import campaign_games, profile, table_rules

urlpatterns = [
    path("c/<slug:slug>/battles/<str:key>/duel/", battle_duel, name="battle-duel"),
    path("c/<slug:slug>/battles/<str:key>/skirmish/", battle_skirmish, name="battle-skirmish"),
    path("c/<slug:slug>/table-games/", campaign_games, name="campaign-games"),
    path("c/<slug:slug>/table-games/<str:game>/rules/", table_rules, name="campaign-game-rules"),
    path("c/<slug:slug>/table-games/<str:game>/units/<str:unit>/", profile, name="unit-profile"),
]
