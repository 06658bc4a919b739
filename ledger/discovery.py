"""How an app announces its commands, without a list to keep in step."""

from importlib import import_module
from pkgutil import iter_modules


def import_all(package: str) -> None:
    for module in iter_modules(import_module(package).__path__):
        import_module(f"{package}.{module.name}")
