from django.urls import path

from battles.stories.views import layout, photos, pictures, stories, strip, unattached

urlpatterns = [
    path("c/<slug:slug>/battles/<str:key>/panels/", strip.strip, name="panels"),
    path("c/<slug:slug>/battles/<str:key>/story/", stories.story, name="story"),
    path("c/<slug:slug>/battles/<str:key>/story/<int:number>/", stories.story, name="edit-story"),
    path("c/<slug:slug>/battlefields/<str:key>/photos/", layout.layout, name="layout"),
    path("c/<slug:slug>/pictures/<str:slot>/<str:key>/", pictures.picture, name="picture"),
    path("c/<slug:slug>/unattached/", unattached.unattached, name="unattached"),
    path("c/<slug:slug>/photos/", photos.approvals, name="approvals"),
    path("c/<slug:slug>/photos/<int:number>.jpg", photos.photo, {"size": "image"}, name="photo"),
    path(
        "c/<slug:slug>/photos/<int:number>-small.jpg", photos.photo, {"size": "thumbnail"}, name="thumbnail"
    ),
]
