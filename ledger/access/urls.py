from django.urls import path

from ledger.access.views import enter_code, watch

urlpatterns = [
    path("code/", enter_code, name="enter-code"),
    path("watch/<str:key>/", watch, name="watch"),
]
