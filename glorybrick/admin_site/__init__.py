"""Django's admin, with our own site in place of its default one."""

from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "glorybrick.admin_site.site.Site"
