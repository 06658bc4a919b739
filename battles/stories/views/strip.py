"""A battle's strip from any panel on: as a page, or as the run that a page asks for when it is reached."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.html import format_html_join
from django.views.decorators.http import require_safe

from battles.selectors import battle_keyed
from battles.stories.strips import contents_of, run_of
from battles.stories.writing import may_write
from ledger.books import Books
from ledger.views.pages import campaign_page, page


@campaign_page
@require_safe
def strip(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    battle = battle_keyed(books, key)
    run = run_of(books, battle, request.GET.get("from", ""))
    context = {"tab": "battles", "battle": battle, "strip": run, "may_write": may_write(books)}
    if "HX-Request" in request.headers:
        answer = page(request, books, "stories/parts/run.html", context | {"continued": run.continued})
    else:
        told = contents_of(battle).values_list("pk", "title", "author_name")
        parts = [(number, title or f"As told by {author}") for number, title, author in told]
        # A loop in the template would make a long battle's page dearer than a short one's.
        links = format_html_join("", '<a class="button button-small" href="?from={}">{}</a>', parts)
        answer = page(request, books, "stories/strip.html", context | {"parts": len(parts), "links": links})
    patch_vary_headers(answer, ["HX-Request"])
    return answer
