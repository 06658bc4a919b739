from django.urls import path

from campaign.views.exports import exports

urlpatterns = [path("c/<slug:slug>/export/", exports, name="exports")]
