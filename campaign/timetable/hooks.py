"""Imported once, as the app starts."""

from django.db.models.signals import post_delete

from campaign.timetable.clocks import watch
from campaign.timetable.expiry import keep_deadlines
from campaign.timetable.feed import revoke_with_code
from ledger.gateway import WATCHERS
from ledger.models import SignInCode
from ledger.work import CHORES

WATCHERS.append(watch)
CHORES.append(keep_deadlines)
post_delete.connect(revoke_with_code, SignInCode)
