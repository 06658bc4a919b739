from django.urls import include, path

urlpatterns = [
    path("", include("tablegames.armies.api")),
    path("", include("tablegames.campaigns.api.duels")),
    path("", include("tablegames.campaigns.api.skirmishes")),
    path("", include("tablegames.duels.api.challenges")),
    path("", include("tablegames.duels.api.decks")),
    path("", include("tablegames.duels.api.duels")),
    path("", include("tablegames.skirmishes.api.lobby")),
    path("", include("tablegames.odds.api")),
    path("", include("tablegames.skirmishes.api.play")),
]
