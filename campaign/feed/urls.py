from django.urls import path

from campaign.feed.views import editing, feed, moderating, post

urlpatterns = [
    path("c/<slug:slug>/story/", feed.feed, name="feed"),
    path("c/<slug:slug>/story/new/", editing.edit_post, name="new-post"),
    path("c/<slug:slug>/story/comments/", moderating.all_comments, name="all-comments"),
    path("c/<slug:slug>/story/<int:number>/", post.post, name="post"),
    path("c/<slug:slug>/story/<int:number>/edit/", editing.edit_post, name="edit-post"),
]
