"""The hooks that notices install."""

from campaign.notices import unattached
from campaign.notices.affected import tell_newcomer, watch
from campaign.notices.pruning import prune_hourly
from campaign.notices.tasks import start_sending
from ledger.wiring import wiring


def install() -> None:
    wiring.on_entry.append(watch)
    wiring.on_entry.append(unattached.watch)
    wiring.on_sweep.append(start_sending)
    wiring.on_sweep.append(prune_hourly)
    wiring.on_seating.append(tell_newcomer)
