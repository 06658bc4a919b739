from django.urls import path

from campaign.now.views import now

urlpatterns = [path("c/<slug:slug>/", now, name="campaign")]
