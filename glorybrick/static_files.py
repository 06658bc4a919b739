from functools import cache

from django.contrib.staticfiles.storage import StaticFilesStorage


class RememberedAddresses(StaticFilesStorage):
    """Every page names the same dozen files, and Django would parse and join each address anew."""

    @cache  # noqa: B019  # there is one storage, and it lasts as long as the process
    def url(self, name: str | None) -> str:
        return super().url(name)
