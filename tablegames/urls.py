from django.urls import include, path

from tablegames import hub

urlpatterns = [
    path("games/", hub.hub, name="games"),
    path("", include("tablegames.armies.urls")),
    path("", include("tablegames.campaigns.urls")),
    path("", include("tablegames.duels.urls")),
    path("", include("tablegames.odds.urls")),
    path("", include("tablegames.skirmishes.urls")),
]
