from django.urls import path

from campaign.views.importing import import_page

urlpatterns = [path("import/", import_page, name="campaign-import")]
