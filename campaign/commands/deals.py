"""X1, X2: deals between two Factions, and teams."""

from collections.abc import Mapping, Sequence
from typing import Any

from battles.selectors import engagements
from campaign.commands.base import BETWEEN, UNDER_WAY, BetweenCommand
from factions.commands.base import BattlefieldKey, FactionFields, FactionKey, LootKey, NamedKey, UnitKey
from factions.commands.founding import MOST_FACTIONS
from factions.goods import Goods, check_held, exchange, worded
from factions.models import Battlefield, Faction
from factions.selectors import factions, is_founding
from ledger.books import Books
from ledger.commands import Command, CommandFields, Inputs
from ledger.fields import MOST_KEYS, ByKey, Fields, Inches, Name, Several, Whole
from ledger.snapshots import Change, kind_of
from ledger.work import refuse_while_owed
from playbook.names import twins
from playbook.refusal import Refusal, invalid
from playbook.words import listed

Terms = Mapping[str, Any]
THINGS: dict[str, type[NamedKey]] = {
    "units": UnitKey,
    "loot": LootKey,
    "prisoners": UnitKey,
    "battlefields": BattlefieldKey,
}
KEPT_AT = ("at_id", "held_at_id")  # where a loot item is, and a prisoner


class TermsFields(Fields):
    """What one Faction gives in a deal."""

    budget = Inches(required=False)
    glory = Whole(required=False)
    sacrifice = Whole(required=False)
    counters = ByKey(child=Whole(), required=False)
    units = Several(child=UnitKey(), max_length=MOST_KEYS, required=False)
    loot = Several(child=LootKey(), max_length=MOST_KEYS, required=False)
    prisoners = Several(child=UnitKey(), max_length=MOST_KEYS, required=False)
    battlefields = Several(child=BattlefieldKey(), max_length=MOST_KEYS, required=False)


class StrikeDealFields(FactionFields):
    to = FactionKey()
    give = TermsFields(required=False, help_text="What `faction` gives.")
    get = TermsFields(required=False, help_text="What `to` gives.")


def goods_named(books: Books, terms: Terms, side: str) -> Goods:
    """One side's terms, with rows in place of keys."""
    named = dict(terms)
    for name in (name for name in THINGS if name in terms):
        named[name] = THINGS[name]().rows(books, terms[name], f"{side}.{name}")
        if len(set(terms[name])) < len(terms[name]):
            raise invalid(f"{name.capitalize()}: name each only once.", f"{side}.{name}", "X1")
    return Goods(**named)


def check_terms(books: Books, faction: Faction, to: Faction, give: Goods, get: Goods) -> None:
    """X1, but for being engaged: an offer may be made during a battle."""
    if to == faction:
        raise Refusal("bad-target", "A deal takes two Factions.", "X1", "to")
    for field, each in (("faction", faction), ("to", to)):
        if is_founding(books, each):
            raise Refusal("bad-target", f"While founding, {each} cannot strike a deal.", "X1", field)
    check_held(books, faction, give, "X1", "give.")
    check_held(books, to, get, "X1", "get.")
    if not (worded(books, give) or worded(books, get)):
        raise invalid("Nothing would change hands. Put at least one thing in the deal.", rule="X1")


def check_not_engaged(books: Books, faction: Faction, to: Faction) -> None:
    engaged = engagements(books)
    for field, each in (("faction", faction), ("to", to)):
        if battle := engaged.get(each):
            message = f"Until {battle.mention} is done, {each} cannot strike a deal."
            raise Refusal("engaged", message, "X1", field)


class DealCommand(Command):
    def rests_on(self, books: Books, inputs: Inputs, changes: Sequence[Change]) -> bool:
        """R2: a thing is dealt as it then was, and a Battlefield with all that was kept there."""
        terms = self.read(books, inputs)
        dealt = {
            (kind_of(THINGS[name].model), key)
            for side in ("give", "get")
            for name in THINGS
            for key in terms.get(side, {}).get(name, ())
        }
        ground = {place.pk for place in books.find(Battlefield) if ("battlefield", place.key) in dealt}
        for change in changes:
            row = books.row_of(change)
            places = {each.get(name) for each in (vars(row), change["after"]) for name in KEPT_AT}
            if (change["kind"], change["key"]) in dealt or places & ground:
                return True
        return False


@DealCommand(
    "strike-deal",
    StrikeDealFields,
    UNDER_WAY,
    gm=True,
    rule="X1",
    chronicled=True,
    notifies=True,
    binding=True,
    adds_to=Faction.STATEMENT_COLUMNS,
)
def strike_deal(books: Books, faction: Faction, to: Faction, **terms: Terms) -> str:
    """X1: two Factions exchange goods, all or nothing. Accepting an offer gives this command."""
    refuse_while_owed(books)
    check_not_engaged(books, faction, to)
    give, get = (goods_named(books, terms.get(side, {}), side) for side in ("give", "get"))
    check_terms(books, faction, to, give, get)
    ways = [(faction, worded(books, give)), (to, worded(books, get))]
    told = [f"{giver} gave {listed(phrases)}." for giver, phrases in ways if phrases]
    return " ".join([f"{faction} and {to} struck a deal.", *told, *exchange(books, faction, to, give, get)])


class TeamFields(Fields):
    name = Name()
    factions = Several(child=FactionKey(), min_length=1, max_length=MOST_FACTIONS)


class SetTeamsFields(CommandFields):
    teams = Several(
        child=TeamFields(), max_length=MOST_FACTIONS, help_text="All of them; none ends the teams."
    )


@BetweenCommand("set-teams", SetTeamsFields, BETWEEN, gm=True, chronicled=True, notifies=True)
def set_teams(books: Books, teams: list[dict[str, Any]]) -> str:
    """X2: form the teams, in place of any that there were."""
    if shared := twins(team["name"] for team in teams):
        raise invalid(f"Two teams are called {min(shared)}. Give each a name of its own.", "teams", "X2")
    team_of: dict[Faction, str] = {}
    told = []
    for at, team in enumerate(teams):
        field = f"teams.{at}.factions"
        members = FactionKey().rows(books, team["factions"], field)
        for faction in members:
            if faction in team_of:
                raise invalid(f"{faction} can be in one team at most, and only once.", field, "X2")
            team_of[faction] = team["name"]
        told.append(f"{team['name']} ({listed(map(str, members))})")
    for faction in factions(books):
        faction.team = team_of.get(faction, "")
    return f"The teams are now {listed(told)}." if teams else "There are no teams now."
