from django.urls import path

from campaign.sharing.public import public_battle, public_photo
from campaign.sharing.views import share

urlpatterns = [
    path("c/<slug:slug>/battles/<str:key>/share/", share, name="share"),
    path("b/<str:key>/", public_battle, name="public-battle"),
    # `campaign.exports.outside.photo_address` writes these two.
    path("b/<str:key>/<int:number>.jpg", public_photo, {"size": "image"}, name="public-photo"),
    path("b/<str:key>/<int:number>-small.jpg", public_photo, {"size": "thumbnail"}, name="public-thumbnail"),
]
