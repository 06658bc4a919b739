from django.urls import path

from campaign.gm.views.desk import end, retire
from campaign.gm.views.finder import finder
from campaign.gm.views.founding import found
from campaign.gm.views.grants import grant
from campaign.gm.views.house_rules import house_rules
from campaign.gm.views.rulings import ruling
from campaign.gm.views.scoring import counters_page, goal, teams

urlpatterns = [
    path("c/<slug:slug>/desk/house-rules/", house_rules, name="house-rules"),
    path("c/<slug:slug>/desk/found/", found, name="found"),
    path("c/<slug:slug>/desk/retire/<str:key>/", retire, name="retire"),
    path("c/<slug:slug>/desk/grants/", grant, name="grants"),
    path("c/<slug:slug>/desk/grants/<str:key>/", grant, name="grant"),
    path("c/<slug:slug>/desk/counters/", counters_page, name="counters"),
    path("c/<slug:slug>/desk/goal/", goal, name="goal"),
    path("c/<slug:slug>/desk/teams/", teams, name="teams"),
    path("c/<slug:slug>/desk/end/", end, name="end"),
    path("c/<slug:slug>/desk/rulings/", finder, name="rulings"),
    path("c/<slug:slug>/desk/rulings/<str:kind>/<str:key>/", ruling, name="ruling"),
]
