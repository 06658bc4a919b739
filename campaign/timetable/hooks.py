"""The hooks that clocks and the calendar feed install."""

from django.db.models.signals import post_delete

from campaign.timetable import holds
from campaign.timetable.clocks import watch
from campaign.timetable.expiry import keep_deadlines, remind_newcomers
from campaign.timetable.feed import revoke_with_code
from ledger.models import SignInCode
from ledger.wiring import wiring


def install() -> None:
    wiring.on_entry.append(watch)
    wiring.on_entry.append(holds.watch)
    wiring.on_seating.append(remind_newcomers)
    wiring.on_sweep.append(keep_deadlines)
    post_delete.connect(revoke_with_code, SignInCode)
