from django.urls import include, path

from campaign.turns.views import host, hosting, orders, turns

in_battle = [
    path("hosting/", hosting.hosting, name="hosting"),
    path("host/", host.host, name="host"),
    path("orders/<str:faction>/", orders.orders, name="orders"),
    path("orders/<str:faction>/next/", orders.orders, {"ahead": True}, name="orders-ahead"),
    path("turns/<int:number>/", turns.turn, name="turn"),
    path("turns/set-aside/<int:pk>/", turns.set_aside, name="turn-set-aside"),
]
urlpatterns = [path("c/<slug:slug>/battles/<str:key>/", include(in_battle))]
