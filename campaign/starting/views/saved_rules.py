"""Keeping a campaign's house rules for the next one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.commands.settings import differences
from campaign.core.saved_rules import SaveRulesFields, forget_rules, save_rules, saved_rules
from ledger.accounts import user_of
from ledger.books import Books
from ledger.fields import read
from ledger.snapshots import plain
from ledger.views.forms import command_form
from ledger.views.pages import gm_page, page
from ledger.views.submitting import Attempt
from playbook.settings import Settings


@gm_page
def keep_rules(request: HttpRequest, books: Books) -> HttpResponse:
    user, attempt = user_of(request), Attempt()
    saved = list(saved_rules(user))
    if "forget" in request.POST:
        for rules in saved:
            if str(rules.pk) == request.POST["forget"]:
                forget_rules(user, rules.pk)
                messages.success(request, f"Forgot “{rules}”.")
        return redirect(request.path)
    if request.method == "POST":
        attempt = Attempt("keep", request.POST)
        with attempt:
            name = read(SaveRulesFields, {"name": request.POST.get("name", ""), "settings": {}})["name"]
            save_rules(user, name, vars(books.settings))
            messages.success(request, f"Saved. Pick “{name}” when you start your next campaign.")
            return redirect(request.path)
    ours = Settings()
    form = command_form(
        attempt,
        "keep",
        SaveRulesFields,
        ["name"],
        initial={"name": books.campaign.name},
        labels={"name": "Save them as"},
        hints={"name": "Any that you saved under this name are replaced."},
    )
    context = {
        "form": form,
        "changes": differences(ours, plain(vars(books.settings))),
        "saved": [(rules, differences(ours, rules.settings)) for rules in saved],
    }
    return page(request, books, "starting/keep_rules.html", context, attempt)
