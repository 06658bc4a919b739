"""What one Faction is offered in development: for its Army, its ground, its loot and its prisoners."""

from typing import Any

from campaign.core.unit_rows import DICE
from campaign.development.orders import Order, OrderPad
from campaign.development.price_previews import PricePreview, at_price
from factions import selectors as holdings
from factions.commands.stat_cards import FIGURES
from factions.models import Battlefield, Faction, Loot, Unit
from factions.purse import pay, pay_bricks
from factions.selectors import LikeUnits
from ledger.models import Phase
from playbook import development


def recruits(pad: OrderPad) -> Order:
    asks = ["name", "size", "value", "command_die", "scout", "notes"]
    order = pad.order("recruit", "Recruit", asks, choices={"command_die": DICE}, live=True)
    order.form.fields["name"].required = True  # this form has no card to give one
    return order


def hero(pad: OrderPad) -> Order:
    cost = pad.books.settings.hero_cost
    preview = at_price(pad.books, pad.faction, lambda purse: pay(purse, cost, "A new Hero", "H1"))
    return pad.order("introduce-hero", "Introduce", ["name"], preview=preview)


def _in_bricks(pad: OrderPad, brick: str, price: int, rule: str) -> PricePreview:
    return at_price(pad.books, pad.faction, lambda purse: pay_bricks(purse, brick, price, "This", rule))


def spotlight(pad: OrderPad) -> Order:
    price = development.spotlight_price(
        len(holdings.counted_ground(pad.books, pad.faction)), pad.books.settings
    )
    return pad.order(
        "spotlight-battlefield", "Spotlight", ["name"], preview=_in_bricks(pad, "glory", price, "V3")
    )


def alert(pad: OrderPad) -> dict[str, Any]:
    faction = pad.faction
    price = development.alert_price(faction.alert, pad.books.settings)
    least, most = max(price - faction.sacrifice, 0), min(price, faction.glory)
    offer: dict[str, Any] = {"price": price, "level": faction.alert + 1, "least": least, "most": most}
    if least <= most:
        offer["order"] = pad.order(
            "raise-alert", "Raise the Alert", fixed={"price": price}, initial={"glory": most}, live=True
        )
    return offer


def works(pad: OrderPad, place: Battlefield) -> list[tuple[str, Order]]:
    settings = pad.books.settings

    def work(command: str, button: str, brick: str, price: int, rule: str) -> Order:
        preview = _in_bricks(pad, brick, price, rule)
        return pad.order(command, button, about=place.key, fixed={"battlefield": place.key}, preview=preview)

    facility = development.facility_price(place.production, settings)
    wall = development.fortification_price(place.fortification, settings)
    offers = [
        ("A new Facility", work("add-production", "Build", "glory", facility, "V3")),
        (f"Fortification {place.fortification + 1}", work("fortify", "Fortify", "sacrifice", wall, "V4")),
    ]
    if place.disrupted:
        mend = work("remobilize", "Remobilize", "glory", settings.remobilize_cost, "V3")
        offers.insert(0, ("A Facility back to work", mend))
    return offers


def _receivers(pad: OrderPad) -> list[tuple[str, str]]:
    """The Factions that may be given a gift. S2: a founding Faction neither gives nor is given anything."""
    settled = holdings.settled_factions(pad.books)
    return [(each.key, each.name) for each in settled if each != pad.faction and pad.faction in settled]


def _elsewhere(pad: OrderPad, here: Battlefield | None) -> list[tuple[str, str]]:
    return holdings.place_options(
        each for each in holdings.battlefields_of(pad.books, pad.faction) if each != here
    )


def _bearing(pad: OrderPad, item: Loot, this: dict[str, Any]) -> list[Order]:
    """A3: the orders to have a Hero bear an item, or put it down."""
    heroes = [
        (unit.key, unit.name)
        for unit in holdings.army(pad.books, pad.faction)
        if unit.hero and not (unit.defeated or unit.held_at_id) and unit != item.bearer
    ]
    orders = [pad.order("bear-loot", "Bear it", ["unit"], choices={"unit": heroes}, **this)] if heroes else []
    return orders + ([pad.order("put-down", "Put it down", **this)] if item.bearer_id else [])


def _enlisting(pad: OrderPad, row: LikeUnits) -> Order:
    """A4: the order to enlist prisoners. The price is for one, until the count is changed."""
    price = development.enlisting_price(row.first.current_value, pad.books.settings)
    preview = at_price(pad.books, pad.faction, lambda purse: pay(purse, price, "Enlisting one", "A4"))
    return pad.order("enlist-prisoners", "Enlist", about=row.first.key, row=row, preview=preview, live=True)


def loot(pad: OrderPad) -> list[dict[str, Any]]:
    offers = []
    for item in holdings.loot(pad.books):
        if item.owner != pad.faction:
            continue

        def cash(purse: Faction, value: Any = item.value) -> None:
            purse.budget += value

        this: dict[str, Any] = {"about": item.key, "fixed": {"loot": item.key}}
        orders = [
            *_bearing(pad, item, this),
            pad.order("cash-loot", "Cash in", preview=at_price(pad.books, pad.faction, cash), **this),
            pad.order("enlist", "Enlist", ["size"], initial={"size": 1}, **this),
        ]
        if places := _elsewhere(pad, item.at):
            orders.append(
                pad.order("store", "Move", ["battlefield"], choices={"battlefield": places}, **this)
            )
        if receivers := _receivers(pad):
            orders.append(pad.order("give", "Give", ["to"], choices={"to": receivers}, **this))
        offers.append({"item": item, "orders": orders, "sent": any(order.sent for order in orders)})
    return offers


def prisoners(pad: OrderPad, held: list[Unit]) -> list[dict[str, Any]]:
    offers = []
    for row in holdings.like_units(held):
        this: dict[str, Any] = {"about": row.first.key, "row": row}
        orders = [] if row.first.hero else [_enlisting(pad, row)]
        orders.append(pad.order("release-prisoner", "Release", **this))
        if places := _elsewhere(pad, row.first.held_at):
            choices = {"battlefield": places}
            orders.append(pad.order("store-prisoners", "Move", ["battlefield"], choices=choices, **this))
        offers.append({"row": row, "orders": orders, "sent": any(order.sent for order in orders)})
    return offers


def for_units(pad: OrderPad, row: LikeUnits) -> dict[str, Order]:
    unit, founding = row.first, holdings.is_founding(pad.books, pad.faction)
    orders = {"dismiss": pad.order("dismiss-unit", "Dismiss", row=row, live=founding)}
    if receivers := _receivers(pad):
        orders["give"] = pad.order("give-units", "Give", ["to"], choices={"to": receivers}, row=row)
    if unit.hero:
        return orders
    alike, card = {name: getattr(unit, name) for name in FIGURES}, unit.stat_card
    if card and card.faction == pad.faction and alike == {name: getattr(card, name) for name in FIGURES}:
        alike = {"stat_card": card.key}
    orders["more"] = pad.order("recruit", "Recruit", fixed=alike | {"notes": unit.notes}, live=True)
    if pad.books.campaign.phase == Phase.DEVELOPMENT:
        better = {"value": unit.value + 1, "size": unit.size}
        orders["upgrade"] = pad.order("upgrade-unit", "Upgrade", better, initial=better, row=row, live=True)
        if unit.damage:
            whole = {"inches": unit.damage}
            orders["repair"] = pad.order("repair-unit", "Repair", whole, initial=whole, row=row, live=True)
    return orders
