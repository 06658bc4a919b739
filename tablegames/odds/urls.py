from django.urls import path

from tablegames.odds.views import odds

urlpatterns = [
    path("games/<slug:game>/odds/", odds, name="odds"),
]
