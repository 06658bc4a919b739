"""The members' page for taking a battle, or one turn of it, outside the site."""

from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from battles.stories.approving import Waiting, approve_all
from campaign.exports.writers.chat_posts import length
from campaign.models import Turn
from campaign.notices.choices import chat_of
from campaign.sharing import links, texts
from campaign.sharing.downloads import FILES, download
from campaign.sharing.reports import Report, report_of
from ledger.books import Books
from ledger.ui.addresses import absolute, public_site
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt, no_such_action
from playbook.refusal import Refusal
from playbook.words import counted


@campaign_page
def share(request: HttpRequest, books: Books, key: str) -> HttpResponseBase:
    site, attempt = public_site(request), Attempt()
    try:
        report = report_of(books, key, request.GET.get("turn", ""), site)
    except Refusal as refusal:  # only an address that was typed by hand
        raise Refusal("not-found", refusal.message) from None
    if request.method == "POST":
        try:
            messages.success(request, _act(request, books, report))
            return redirect(request.get_full_path())
        except Refusal as refusal:
            if refusal.code == "forbidden":
                raise
            attempt.refusal = refusal
    elif request.GET.get("as") in FILES:
        return download(report, request.GET["as"])
    battle, (parts, more) = report.battle, texts.forum_parts(report)
    published = Turn.objects.filter(battle=battle.pk, series=battle.reopened_at, story__hidden=False)
    context = {
        "tab": "battles",
        "battle": battle,
        "report": report,
        "address": absolute(request, report.link.path) if report.link else "",
        "turns": published.order_by("-number").values_list("number", flat=True),
        "waiting": Waiting(battle, report.story_id) if books.caller.plays else None,
        "bbcode": parts,
        "more": more,
        "posts": [(post, length(post)) for post in texts.chat_posts(report)],
        "chat": chat_of(books.campaign) if report.address and texts.may_post(books, battle) else None,
    }
    return page(request, books, "sharing/share.html", context, attempt)


def _act(request: HttpRequest, books: Books, report: Report) -> str:
    posted, battle = request.POST, report.battle
    if "publish" in posted:
        links.publish(books, battle)
        return "Published. Anybody who has the address can read this battle."
    if "revoke" in posted:
        links.revoke(books, battle, posted["revoke"])
        return "That address is dead, and so are its pictures, wherever they were posted."
    if "approve" in posted:
        return f"Approved {counted(approve_all(books, battle, report.story_id, posted['approve']), 'photo')}."
    if "chat" in posted:
        return texts.post_to_chat(request, books, report, posted.get("nonce", ""))
    raise no_such_action()
