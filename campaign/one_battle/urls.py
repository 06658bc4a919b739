from django.urls import path

from campaign.one_battle.views import go_on, host_a_battle, sides

urlpatterns = [
    path("host-a-battle/", host_a_battle, name="host-a-battle"),
    path("c/<slug:slug>/sides/", sides, name="sides"),
    path("c/<slug:slug>/go-on/", go_on, name="go-on"),
]
