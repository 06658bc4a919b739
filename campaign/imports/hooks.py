"""Where imports join the sweep."""

from campaign.imports.progress import discard_abandoned
from ledger.wiring import wiring


def install() -> None:
    wiring.on_sweep.append(discard_abandoned)
