"""The access check for a skirmish's tracker, log and pulses."""

from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from ledger.ui.polling import View
from ledger.views.merging import merging_under
from tablegames.models import Skirmish
from tablegames.pages import player_page
from tablegames.skirmishes.seats import admit


def at_table(view: View) -> View:
    """A decorator for a skirmish's pages.

    The view gets the skirmish and the caller's place at it; a 403 or 404 refusal becomes that page.
    """

    @wraps(view)
    def admitted(request: HttpRequest, user: User, id: int, **kwargs: Any) -> HttpResponseBase:
        return view(request, *admit(user, id), **kwargs)

    return player_page(admitted)


merging_skirmish = merging_under(lambda _, user, id, **__: Skirmish.objects.filter(pk=id))
