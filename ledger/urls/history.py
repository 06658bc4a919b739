from django.urls import path

from ledger.views.undoing import rewind, undo

urlpatterns = [
    path("c/<slug:slug>/history/undo/", undo, name="undo"),
    path("c/<slug:slug>/history/rewind/<int:revision>/", rewind, name="rewind"),
]
