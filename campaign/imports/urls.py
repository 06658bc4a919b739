from django.urls import path

from campaign.imports.views import import_page

urlpatterns = [
    path("import/", import_page, name="campaign-import"),
]
