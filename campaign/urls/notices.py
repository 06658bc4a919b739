from django.urls import path

from campaign.views import notices

urlpatterns = [
    path("inbox/", notices.inbox, name="inbox"),
    path("inbox/unread/", notices.unread, name="unread"),
    path("c/<slug:slug>/inbox/", notices.campaign_inbox, name="campaign-inbox"),
    path("c/<slug:slug>/inbox/unread/", notices.campaign_unread, name="campaign-unread"),
    path("c/<slug:slug>/desk/chat/", notices.channels, name="chat"),
]
