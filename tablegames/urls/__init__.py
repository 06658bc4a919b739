"""Pages' routes, one module to a subject."""

from ledger.discovery import all_routes

urlpatterns = all_routes(__name__)
