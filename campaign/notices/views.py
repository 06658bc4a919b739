"""The inbox, and the GM's page for chat and failed deliveries."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.views.decorators.debug import sensitive_post_parameters

from campaign.notices import choices
from campaign.notices.chat import allowed_services
from ledger.accounts import user_of
from ledger.books import Books
from ledger.commands import require_gm
from ledger.models import Campaign
from ledger.views.pages import campaign_page, page
from ledger.views.pagination import paginate
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal, invalid
from playbook.words import listed

# How long a browser keeps the count, so that a run of pages asks for it once.
COUNT_SECONDS = 30


@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    user, attempt = user_of(request), Attempt()
    if request.method == "POST":
        with attempt:
            if request.POST.get("email") not in ("on", "off"):
                raise invalid("Choose whether notices come by email too.", "email")
            choices.choose_email(user, wanted := request.POST["email"] == "on")
            messages.success(request, "Notices will come by email too." if wanted else "Emails have stopped.")
            return redirect("inbox")
    context = {
        **_listing(request),
        "refusal": attempt.refusal,
        "sends_email": settings.SENDS_EMAIL,
        "by_email": choices.wants_email(user),
    }
    return render(request, "notices/inbox.html", context, status=400 if attempt.refusal else 200)


@campaign_page
def campaign_inbox(request: HttpRequest, books: Books) -> HttpResponse:
    return page(request, books, "notices/campaign_inbox.html", _listing(request, _own(books)))


@login_required
def unread(request: HttpRequest) -> HttpResponse:
    return _count(request)


@campaign_page
def campaign_unread(request: HttpRequest, books: Books) -> HttpResponse:
    return _count(request, _own(books))


def _own(books: Books) -> Campaign:
    if books.caller.user is None:
        raise Refusal("not-found", "Only members have an inbox.")
    return books.campaign


def _count(request: HttpRequest, campaign: Campaign | None = None) -> HttpResponse:
    answer = JsonResponse({"unread": choices.unread_of(request.user, campaign).count()})
    patch_cache_control(answer, private=True, max_age=COUNT_SECONDS)
    return answer


def _listing(request: HttpRequest, campaign: Campaign | None = None) -> dict[str, object]:
    """One page of the inbox, which it marks as read. The rows are fetched first, so they show what was new."""
    mine = choices.inbox_of(request.user, campaign)
    try:
        notices, pager = paginate(request, mine, "id")
    except Refusal as refusal:
        raise Http404(refusal.message) from None
    if notices:
        mine.filter(read=False, pk__lte=notices[0].pk).update(read=True)
    return {"notices": notices, **pager}


@sensitive_post_parameters("address")
@campaign_page
def channels(request: HttpRequest, books: Books) -> HttpResponse:
    require_gm(books, "choose the campaign’s chat")
    campaign, attempt = books.campaign, Attempt()
    if request.method == "POST":
        with attempt:
            messages.success(request, _act(request, campaign))
            return redirect(request.path)
    context = {
        "tab": "settings",
        "typed": request.POST.get("address", ""),
        "chat": choices.chat_of(campaign),
        "services": listed(allowed_services(), "or") if settings.CHAT_SERVICES else "",
        "failures": choices.failures(campaign),
        "posts": choices.recent_posts(campaign),
    }
    return page(request, books, "notices/channels.html", context, attempt)


def _act(request: HttpRequest, campaign: Campaign) -> str:
    match request.POST.get("do"):
        case "connect":
            choices.connect(campaign, request.POST.get("address", "").strip())
            return "The chat is connected. Send a test to see it work."
        case "disconnect":
            choices.disconnect(campaign)
            return "The chat is disconnected, and its address is forgotten."
        case "test":
            choices.send_test(request, campaign)
            return "A test is on its way."
        case "retry":
            choices.retry(request, campaign)
            return "What failed will be tried again now."
    raise invalid("Use one of this page’s buttons.")
