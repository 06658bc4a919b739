from django.urls import path

from campaign.feed.views import feed

urlpatterns = [path("c/<slug:slug>/story/", feed, name="feed")]
