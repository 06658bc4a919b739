from django.urls import path

from campaign.starting.views import moving_in, ways
from campaign.starting.views.saved_rules import keep_rules

urlpatterns = [
    path("new/", ways.new_campaign, name="campaign-new"),
    path("new/ready-made/", ways.pick_ready_made, name="ready-made"),
    path("new/move-in/", moving_in.move_in, name="move-in"),
    path("new/move-in/template/", moving_in.template, name="move-in-template"),
    path("c/<slug:slug>/setup/move-in/", moving_in.move_in_here, name="move-in-here"),
    path("c/<slug:slug>/desk/house-rules/keep/", keep_rules, name="keep-rules"),
]
