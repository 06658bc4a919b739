from django.urls import path

from tablegames.views.odds import odds

urlpatterns = [path("games/<slug:game>/odds/", odds, name="odds")]
