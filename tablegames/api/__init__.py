"""Routes under `/api/v1/`. Each module has its own `urlpatterns`."""
