from django.urls import path

from campaign.plans.views.plans import plan, plans
from campaign.plans.views.standing_orders import standing_garrison, standing_side

urlpatterns = [
    path("c/<slug:slug>/plans/<str:key>/", plans, name="plans"),
    path("c/<slug:slug>/plans/<str:key>/draft/", plan, name="plan"),
    path("c/<slug:slug>/plans/<str:key>/side/", standing_side, name="standing-side"),
    path(
        "c/<slug:slug>/plans/<str:faction>/garrison/<str:key>/", standing_garrison, name="standing-garrison"
    ),
]
