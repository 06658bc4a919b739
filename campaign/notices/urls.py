from django.urls import path

from campaign.notices import views

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/unread/", views.unread, name="unread"),
    path("c/<slug:slug>/inbox/", views.campaign_inbox, name="campaign-inbox"),
    path("c/<slug:slug>/inbox/unread/", views.campaign_unread, name="campaign-unread"),
    path("c/<slug:slug>/desk/chat/", views.channels, name="chat"),
]
