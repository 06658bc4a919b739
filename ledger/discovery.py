"""How an app announces its commands, without a list to keep in step."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def import_all(package: str) -> list[ModuleType]:
    return [import_module(f"{package}.{each.name}") for each in iter_modules(import_module(package).__path__)]
