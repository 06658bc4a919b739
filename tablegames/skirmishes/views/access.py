"""The access check for the tracker and log views."""

from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from ledger.ui.polling import View
from ledger.views.merging import merging_under
from playbook.refusal import Refusal
from tablegames.models import Skirmish
from tablegames.skirmishes.seats import admit


def at_table(view: View) -> View:
    """A decorator for a skirmish's pages.

    The view gets the skirmish and the caller's place at it; a 403 or 404 refusal becomes that page.
    """

    @wraps(view)
    def admitted(request: HttpRequest, id: int, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        try:
            return view(request, *admit(request.user, id), **kwargs)
        except Refusal as refusal:
            if refusal.code == "not-found":
                raise Http404(refusal.message) from None
            if refusal.code == "forbidden":
                raise PermissionDenied(refusal.message) from None
            raise

    return admitted


merging_skirmish = merging_under(lambda _, user, id, **__: Skirmish.objects.filter(pk=id))
