from django.urls import path

from campaign.deals import views

urlpatterns = [
    path("c/<slug:slug>/deals/", views.deals, name="deals"),
    path("c/<slug:slug>/deals/new/", views.new_offer, name="new-offer"),
    path("c/<slug:slug>/deals/<int:number>/", views.offer, name="offer"),
    path("c/<slug:slug>/deals/ransom/<str:unit>/", views.ransom, name="ransom"),
]
