"""The site's routes and one more: the floor, a signed-in page of one line."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.html import format_html

from glorybrick import urls


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    return HttpResponse(format_html("<p>Hello, {}.</p>", request.user.get_username()))


# First, so that looking for it does not raise the floor and flatter the rest.
urlpatterns = [path("floor/", floor), *urls.urlpatterns]
