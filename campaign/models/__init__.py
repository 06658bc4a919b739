from campaign.models.baskets import Basket, BasketLine
from campaign.models.imports import Import
from campaign.models.invites import Invite
from campaign.models.maps import CampaignMap
from campaign.models.notices import Chat, Delivery, EmailChoice, Notice
from campaign.models.offers import Offer
from campaign.models.plans import Plan, StandingOrders
from campaign.models.saved_rules import SavedRules
from campaign.models.sharing import BattleLink
from campaign.models.standings import RoundStanding
from campaign.models.table_games import Profile, TableRules
from campaign.models.timetable import CalendarLink, Clock, GameNight, NightAnswer
from campaign.models.turns import Hosting, Orders, Turn

__all__ = [
    "Basket",
    "BasketLine",
    "BattleLink",
    "CalendarLink",
    "CampaignMap",
    "Chat",
    "Clock",
    "Delivery",
    "EmailChoice",
    "GameNight",
    "Hosting",
    "Import",
    "Invite",
    "NightAnswer",
    "Notice",
    "Offer",
    "Orders",
    "Plan",
    "Profile",
    "RoundStanding",
    "SavedRules",
    "StandingOrders",
    "TableRules",
    "Turn",
]
