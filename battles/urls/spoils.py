from django.urls import path

from battles.views.combat import combat
from battles.views.result import result
from battles.views.spoils import spoils

urlpatterns = [
    path("c/<slug:slug>/battles/<str:key>/combat/", combat, name="combat"),
    path("c/<slug:slug>/battles/<str:key>/result/", result, name="result"),
    path("c/<slug:slug>/battles/<str:key>/spoils/", spoils, name="spoils"),
]
