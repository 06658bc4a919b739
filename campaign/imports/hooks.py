"""The hook that has the sweep clear away abandoned imports."""

from campaign.imports.progress import discard_abandoned
from ledger.wiring import wiring


def install() -> None:
    wiring.on_sweep.append(discard_abandoned)
