from django.urls import path

from campaign.imports.views import import_page, import_progress

urlpatterns = [
    path("import/", import_page, name="campaign-import"),
    path("import/progress/", import_progress, name="import-progress"),
]
