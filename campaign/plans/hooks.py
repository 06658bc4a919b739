"""The hooks that plans, standing orders and baskets install."""

from battles.wiring import battle_wiring
from campaign.plans import rewinding
from campaign.plans.baskets import checkout, entries
from campaign.plans.standing_orders import follow_standing_orders
from campaign.plans.turns import bring_forward, declare_due_plans
from ledger.wiring import wiring


def install() -> None:
    wiring.on_entry.append(rewinding.watch)
    wiring.on_entry.append(bring_forward)
    wiring.on_sweep.append(declare_due_plans)
    wiring.on_entry.append(entries.watch)
    wiring.on_sweep.append(checkout.buy_due_baskets)
    battle_wiring.before_closing.append(follow_standing_orders)
