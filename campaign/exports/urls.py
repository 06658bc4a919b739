from django.urls import path

from campaign.exports.views import exports

urlpatterns = [
    path("c/<slug:slug>/export/", exports, name="exports"),
]
