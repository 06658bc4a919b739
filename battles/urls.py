from django.urls import include, path

from battles.rolls.views import dice
from battles.tracker.views import camera, combat
from battles.views import archive, battle, muster
from battles.views.result import result
from battles.views.spoils import spoils

urlpatterns = [
    path("c/<slug:slug>/battles/", archive.battles, name="battles"),
    path("c/<slug:slug>/battles/<str:key>/", battle.battle, name="battle"),
    path("c/<slug:slug>/battles/<str:key>/muster/<str:faction>/", muster.muster, name="muster"),
    path(
        "c/<slug:slug>/battles/<str:key>/muster/<str:faction>/again/",
        muster.muster,
        {"again": True},
        name="muster-again",
    ),
    path("c/<slug:slug>/battles/<str:key>/combat/", combat, name="combat"),
    path("c/<slug:slug>/battles/<str:key>/camera/", camera, name="camera"),
    path("c/<slug:slug>/battles/<str:key>/dice/", dice, name="dice"),
    path("c/<slug:slug>/battles/<str:key>/result/", result, name="result"),
    path("c/<slug:slug>/battles/<str:key>/spoils/", spoils, name="spoils"),
    path("", include("battles.stories.urls")),
]
