from ledger.discovery import all_routes

urlpatterns = all_routes("tablegames.api")
