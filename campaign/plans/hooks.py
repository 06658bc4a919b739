"""The hooks that plans and standing orders install."""

from battles.wiring import battle_wiring
from campaign.plans import rewinding
from campaign.plans.standing_orders import follow_standing_orders
from campaign.plans.turns import bring_forward, declare_due_plans
from ledger.wiring import wiring


def install() -> None:
    wiring.on_entry.append(rewinding.watch)
    wiring.on_entry.append(bring_forward)
    wiring.on_sweep.append(declare_due_plans)
    battle_wiring.before_closing.append(follow_standing_orders)
