from django.urls import path

from battles.views import archive, battle, picker

urlpatterns = [
    path("c/<slug:slug>/battles/", archive.battles, name="battles"),
    path("c/<slug:slug>/battles/<str:key>/", battle.battle, name="battle"),
    path("c/<slug:slug>/battles/<str:key>/muster/<str:faction>/", picker.muster, name="muster"),
]
