"""Where an invite's link leads. Opening it changes nothing, so a chat's preview uses nothing up."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaign.members.invites import (
    GUESSING,
    JOINING,
    accept,
    accept_as_guest,
    adds_to,
    check_open,
    invite_for,
    rewound_seats,
)
from campaign.models import Invite
from ledger.access.caller import Caller
from ledger.access.throttle import check_rate
from ledger.access.views import sign_in_with
from ledger.accounts import NewAccountForm, save_new_account
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Member, SignInCode
from ledger.views.pages import campaign_page
from playbook.names import public_name
from playbook.refusal import Refusal

NEW_CODE = "new-sign-in-code"  # in the session, until the welcome page has shown it


@never_cache
@sensitive_post_parameters()
def join(request: HttpRequest, token: str) -> HttpResponse:
    try:
        return _join(request, token)
    except Refusal as refusal:
        why = refusal
    try:
        check_rate(request, *GUESSING)
    except Refusal as refusal:
        why = refusal
    return render(request, "members/invites/closed.html", {"why": why}, status=why.status)


def _join(request: HttpRequest, token: str) -> HttpResponse:
    invite, sent = invite_for(token), request.method == "POST"
    user = request.user if isinstance(request.user, User) else None
    member = user and invite.campaign.members.filter(user=user).first()
    if member and not adds_to(invite, member):
        messages.info(request, "You are in this campaign already.")
        return redirect(invite.campaign)
    check_open(invite)
    if invite.admits_guests and not user and "account" not in request.GET:
        return _join_as_guest(request, invite)
    form = None if user else _account_form(request)
    if sent:
        check_rate(request, *JOINING)
        if joined := accept(token, user) if user else form and _sign_up(request, form, token):
            return _welcome(request, joined, rewound_seats(invite))
    context = {"invite": invite, "form": form}
    return render(request, "members/invites/join.html", context, status=400 if sent else 200)


def _join_as_guest(request: HttpRequest, invite: Invite) -> HttpResponse:
    name, refusal = request.POST.get("name", ""), None
    if request.method == "POST":
        check_rate(request, *JOINING)
        once = {"nonce": nonce} if (nonce := request.POST.get("nonce")) else {}
        try:
            member, code = accept_as_guest({"token": invite.token, "name": name, **once})
        except Refusal as refused:
            if refused.code != "invalid":
                raise
            refusal = refused
        else:
            sign_in_with(request, SignInCode.objects.get(member=member))
            request.session[NEW_CODE] = code
            return redirect("welcome", invite.campaign.slug)
    context = {"invite": invite, "host": public_name(invite.author.get_username()), "typed": name}
    template = "members/invites/join_side.html"
    return render(request, template, context | {"refusal": refusal}, status=400 if refusal else 200)


@never_cache
@campaign_page
def welcome(request: HttpRequest, books: Books) -> HttpResponse:
    """A new guest's sign-in code, once."""
    if code := request.session.pop(NEW_CODE, None):
        return render(request, "members/invites/welcome.html", {"campaign": books.campaign, "code": code})
    return redirect(books.campaign)


def _account_form(request: HttpRequest) -> NewAccountForm:
    posted = request.POST if request.method == "POST" else None
    form = NewAccountForm(posted, label_suffix="")
    form.fields["username"].widget.attrs.pop("autofocus", None)
    form.fields["username"].help_text = "Other members see it. Letters and digits, with no spaces."
    form.fields["password1"].help_text = "At least 8 characters, and not an easy guess."
    form.fields["password2"].label, form.fields["password2"].help_text = "The password again", ""
    return form


def _sign_up(request: HttpRequest, form: NewAccountForm, token: str) -> Member | None:
    if not form.is_valid():
        return None
    user = form.save(commit=False)  # hashing is slow, so it comes before the lock
    try:
        with transaction.atomic():  # whoever loses the last use is left with no account
            save_new_account(user)
            member = accept(token, user)
    except IntegrityError:
        form.add_error("username", "Somebody took that username a moment ago.")
        return None
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return member


def _welcome(request: HttpRequest, member: Member, note: str) -> HttpResponse:
    campaign = member.campaign
    messages.success(request, f"Welcome to {campaign}, {member.user}.{note}")
    books = Books(campaign, Caller(member.user, member.role, member))
    if not books.caller.is_gm and COMMANDS["found-faction"].is_open(books):
        return redirect("found", campaign.slug)
    return redirect(campaign)
