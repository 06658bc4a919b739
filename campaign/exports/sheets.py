"""What is on each sheet of the workbook."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from django.utils import timezone

from battles.models import Battle, Side
from battles.selectors import fighting
from campaign.core.ranking import Figures, amount, columns, ranked, status_of
from campaign.core.standings import after_rulings, faction_figures, standings
from campaign.exports import chunks
from campaign.exports.cells import LOG_COLUMNS, Cells, log_rows, yes
from campaign.exports.post_blocks import each_post, posts_between
from campaign.models import RoundStanding
from factions.models import Battlefield, Faction, Unit
from factions.stat_cards import stat_cards, weapon_line
from ledger.books import Books
from ledger.models import BY_COUNTER, Ranking
from playbook.names import told_apart

NAME, FIGURE, PROSE = 26, 14, 80


@dataclass(frozen=True)
class Sheet:
    title: str
    widths: dict[str, int]  # by heading
    rows: Iterator[Cells]


def sheets(books: Books) -> list[Sheet]:
    return [
        _factions(books),
        _armies(books),
        _battlefields(books),
        _battles(books),
        Sheet("Log", LOG_COLUMNS, log_rows(books.campaign)),
        _standings(books),
        _stat_cards(books),
        *([_posts(books)] if posts_between(books.campaign).exists() else []),
    ]


def _wide(*headings: str) -> dict[str, int]:
    return dict.fromkeys(headings, NAME)


def _narrow(*headings: str) -> dict[str, int]:
    return dict.fromkeys(headings, FIGURE)


def _name(row: Faction | Battlefield | None) -> str | None:
    return row.name if row else None


def _scoring(books: Books) -> tuple[dict[str, int], Callable[[Figures], Cells]]:
    """Last columns for the teams, victories and counters, where a campaign uses them; and a row's cells there."""
    campaign, teams = books.campaign, any(faction.team for faction in books.find(Faction))
    added = {
        name: f"Counter: {label}" if name.startswith(BY_COUNTER) else label
        for name, label in told_apart(columns(campaign).items())
        if name.startswith(BY_COUNTER) or name == Ranking.VICTORIES
    }

    def cells(row: Figures) -> Cells:
        return (*([row.get("team")] if teams else []), *(amount(row, name) for name in added))

    return _wide(*["Team"] * teams, *added.values()), cells


def _factions(books: Books) -> Sheet:
    more, cells = _scoring(books)

    def rows() -> Iterator[Cells]:
        for each, row in zip(standings(books), faction_figures(books), strict=True):
            faction = each.faction
            yield (
                *(faction.name, _name(faction.headquarters), faction.status_note.lower() or faction.status),
                *(faction.budget, faction.glory, faction.sacrifice, faction.alert),
                *(each.battlefields, each.units, each.heroes, each.army_value, faction.key, faction.notes),
                *cells(row),
            )

    figures = _narrow(
        "Status", "Budget (Ü)", "Glory", "Sacrifice", "Alert", "Battlefields", "Units", "Heroes"
    )
    widths = _wide("Faction", "HQ") | figures | _narrow("Army (Ü)") | {"Key": NAME, "Notes": PROSE}
    return Sheet("Factions", widths | more, rows())


def _armies(books: Books) -> Sheet:
    def rows() -> Iterator[Cells]:
        cards: dict[int | None, str] = {card.pk: card.name for card in stat_cards(books)}
        living = Unit.objects.filter(campaign=books.campaign, gone="")
        for chunk in chunks.chunks(living, "id", chunks.ROWS):
            for unit in books.link(chunk):
                yield (
                    *(unit.faction.name, unit.name, unit.size, unit.value, unit.damage, unit.current_value),
                    *(yes(unit.hero), yes(unit.defeated), unit.command_die, yes(unit.scout)),
                    *(_name(unit.held_at), unit.key, unit.notes, cards.get(unit.stat_card_id)),
                )

    figures = _narrow(
        "Size", "Value (Ü)", "Damage", "Worth now (Ü)", "Hero", "Defeated", "Command die", "Scout"
    )
    widths = _wide("Faction", "Unit") | figures | _wide("Prisoner at", "Key") | {"Notes": PROSE}
    return Sheet("Armies", widths | _wide("Stat card"), rows())


def _stat_cards(books: Books) -> Sheet:
    def rows() -> Iterator[Cells]:
        for card in stat_cards(books):
            yield (
                *(card.faction.name, card.name, card.size, card.value, card.command_die, yes(card.scout)),
                *(card.action, card.move, card.armor, card.power, yes(card.deflection)),
                *map("; ".join, (map(weapon_line, card.weapons), card.equipment, card.specialties)),
                *(card.key, card.notes),
            )

    widths = _wide("Faction", "Card") | _narrow("Size", "Value (Ü)", "Command die", "Scout")
    widths |= _narrow("Action", "Move", "Armor", "Power", "Deflection") | {"Weapons": PROSE}
    return Sheet("Stat cards", widths | _wide("Equipment", "Specialties", "Key") | {"Notes": PROSE}, rows())


def _posts(books: Books) -> Sheet:
    def rows() -> Iterator[Cells]:
        for round, panels in each_post(books):
            story, words = panels[0].story, "\n\n".join(each.text for each in panels if each.text)
            day = timezone.localdate(story.published_at, books.campaign.zone)
            yield round, day, story.kind, _name(story.speaker), story.author_name, words

    return Sheet("Posts", _narrow("Round", "Day", "Kind") | _wide("Faction", "By") | {"Words": PROSE}, rows())


def _battlefields(books: Books) -> Sheet:
    def rows() -> Iterator[Cells]:
        for each in books.find(Battlefield):
            figures = each.production, each.disrupted, each.fortification
            yield each.name, _name(each.owner), yes(each.is_headquarters), *figures, each.key, each.notes

    widths = _wide("Battlefield", "Owner") | _narrow("HQ", "Production", "Disrupted", "Fortification")
    return Sheet("Battlefields", widths | {"Key": NAME, "Notes": PROSE}, rows())


def _battles(books: Books) -> Sheet:
    def row(books: Books, battle: Battle) -> Cells:
        parties = fighting(books, battle)
        sides = {side: [each.faction.name for each in parties if each.side == side] for side in Side.values}
        sides[Side.DEFENDER] += [battle.locals_name] if battle.locals_value else []
        outcome = battle.outcome or {"payouts": []}
        lost = sum(Decimal(str(payout["lost"])) for payout in outcome["payouts"]) if battle.settled else None
        return (
            *(battle.number, battle.round, battle.played_on, battle.kind, battle.phase, battle.place),
            *(", ".join(sides[side]) for side in (Side.ATTACKER, Side.DEFENDER, Side.MEDDLER)),
            *(_name(battle.victor), battle.claim, lost, " ".join(each["text"] for each in battle.events)),
        )

    widths = _narrow("Battle", "Round", "Played on", "Kind", "Phase")
    widths |= _wide("Place", "Attackers", "Defenders", "Meddlers", "Victor") | _narrow("Claim", "Losses (Ü)")
    rows = (row(fresh, battle) for fresh, chunk in chunks.battle_chunks(books) for battle in chunk)
    return Sheet("Battles", widths | {"What happened": PROSE}, rows)


def _standings(books: Books) -> Sheet:
    figures = {
        "Budget (Ü)": "budget",
        "Glory": "glory",
        "Sacrifice": "sacrifice",
        "Alert": "alert",
        "Battlefields": "ground",
        "Production": "production",
        "Army (Ü)": "army",
    }
    more, cells = _scoring(books)

    def rows() -> Iterator[Cells]:
        kept = RoundStanding.objects.filter(campaign=books.campaign).only("round", "factions")
        for chunk in chunks.chunks(kept, "round", chunks.WIDE_ROWS):
            for standing in (after_rulings(books, each) for each in chunk):
                for each in (row.figures for row in ranked(standing.factions, books.campaign.ranking)):
                    numbers = (Decimal(str(each[name])) for name in figures.values())
                    yield standing.round, each["name"], status_of(each), *numbers, *cells(each)

    widths = _narrow("After round") | _wide("Faction") | _narrow("Status", *figures)
    return Sheet("Standings", widths | more, rows())
