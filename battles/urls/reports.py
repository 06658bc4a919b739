from django.urls import path

from battles.views import photos, telling

urlpatterns = [
    path("c/<slug:slug>/battles/<str:key>/story/", telling.story, name="story"),
    path("c/<slug:slug>/battles/<str:key>/story/<int:number>/", telling.story, name="edit-story"),
    path("c/<slug:slug>/battlefields/<str:key>/photos/", telling.layout, name="layout"),
    path("c/<slug:slug>/photos/", photos.approvals, name="approvals"),
    path("c/<slug:slug>/photos/<int:number>.jpg", photos.photo, {"size": "image"}, name="photo"),
    path(
        "c/<slug:slug>/photos/<int:number>-small.jpg", photos.photo, {"size": "thumbnail"}, name="thumbnail"
    ),
]
