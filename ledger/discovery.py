"""How an app announces its commands and pages, without a list to keep in step."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from django.urls import URLPattern


def import_all(package: str) -> list[ModuleType]:
    return [import_module(f"{package}.{each.name}") for each in iter_modules(import_module(package).__path__)]


def all_routes(package: str) -> list[URLPattern]:
    return [route for module in import_all(package) for route in module.urlpatterns]
