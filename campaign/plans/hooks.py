"""Where plans and standing orders join the game."""

from battles.commands.closing import BEFORE_FORCING
from campaign.plans.standing_orders import follow_standing_orders
from campaign.plans.turns import declare_due_plans
from ledger.work import CHORES

# First, so that after an outage a plan is tried before a deadline passes its turn.
CHORES.insert(0, declare_due_plans)
BEFORE_FORCING.append(follow_standing_orders)
