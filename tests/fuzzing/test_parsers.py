"""Our own parsers, given damaged input: each reads it or refuses it, and nothing else."""

import json
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest
from django.contrib.auth.models import User
from django.http import QueryDict

from campaign.exports import formats
from campaign.starting.grid.forms import DrawnGrid
from campaign.starting.grid.reading import read_grid
from campaign.starting.grid.review import Review
from campaign.starting.grid.template import template_file
from campaign.starting.storing import books_to_be
from playbook.cards.decks import DECK_SIZE, advice, as_list, problems, read_deck, read_list
from playbook.notation import MOST_BONUS, MOST_DICE, MOST_SIDES, read_notation
from playbook.refusal import Refusal
from playbook.skirmish.armies import army_cost, broken_limits, filled, house_rules, read_lines
from playbook.skirmish.asks import read_answers
from tablegames.ask_forms import drawn, typed
from tablegames.duels.decks import ready_decks
from tablegames.games import games
from tests.campaign.imports.test_import import VERSION_1, export, imported, visit_each_kind_of_page
from tests.factions.test_lists import ARMY, FILES, SAMPLES, read, workbook
from tests.support.fuzz_damage import FIGURES, damaged_json, damaged_text, damaged_workbook
from tests.support.fuzz_effort import EFFORT, SEED
from tests.support.moving_in import ARMIES, cells
from tests.support.skirmishing import random_answer
from tests.support.walking import rolled_back


@pytest.fixture
def dice():
    return Random(SEED)


@pytest.fixture
def trying(parts):
    """A refusal must be fit to show. The test fails unless some input is read and some refused."""
    outcomes = Counter()

    @contextmanager
    def trying(given):
        try:
            yield
        except Refusal as refusal:
            outcomes["refused"] += 1
            assert refusal.message.strip()
        except Exception as error:
            error.add_note(f"Given {given!r:.2000}")
            raise
        else:
            outcomes["read"] += 1

    yield trying
    assert parts.left_out or (outcomes["read"] and outcomes["refused"]), outcomes


def test_army_lists(dice, trying):
    texts = [(SAMPLES / name).read_bytes().decode(errors="replace") for name in FILES]
    generated = json.loads((SAMPLES / "army-generator.json").read_bytes())
    book = workbook(Army=[("Name", "Count", "Size", "Value"), *ARMY])
    for _ in range(30 * EFFORT):
        for content in [
            *(damaged_text(text, dice).encode(dice.choice(["utf-8", "utf-16"])) for text in texts),
            json.dumps(damaged_json(generated, dice)[0]).encode(),
            damaged_workbook(book, dice),
            dice.randbytes(dice.randint(0, 40)),
        ]:
            with trying(content):
                for unit in read(content).units:
                    assert unit.name.strip().encode() and "\0" not in unit.name and len(unit.name) <= 80
                    assert 1 <= unit.count <= 500 and 0 <= unit.size <= 100
                    assert unit.value * 4 in range(1, 4001)


def test_moving_in_grids(db, dice, trying):
    books = books_to_be(User.objects.create(username="gm"), {})
    armies = "".join(f"\n\nArmy of {faction}\n{army}" for faction, army in ARMIES.items())
    texts, book = [cells() + armies, cells(separator=","), cells(separator=";")], template_file().content
    for _ in range(15 * EFFORT):
        for content in [
            *(damaged_text(text, dice).encode() for text in texts),
            damaged_workbook(book, dice),
            dice.randbytes(dice.randint(0, 40)),
        ]:
            with trying(content):
                review = Review(read_grid(content), books.settings)
                rehearsal = review.rehearse(books)
                assert bool(rehearsal) != bool(review.faults) and DrawnGrid(review).tables
                assert all(str(note).strip().encode() for note in [*review.faults, *review.doubts])


def test_dice_notation(dice, trying):
    for _ in range(200 * EFFORT):
        damaged = damaged_text(dice.choice(["2d6+1", "d20", "1d8 + 1D6 - 2", "100d100-1000"]), dice)
        for text in (damaged, "".join(dice.choices("0126ddd+- ", k=dice.randint(0, 7)))):
            with trying(text):
                handful = read_notation(text)
                assert 1 <= sum(abs(count) for count, _ in handful.groups) <= MOST_DICE
                assert all(2 <= sides <= MOST_SIDES for _, sides in handful.groups)
                assert abs(handful.bonus) <= MOST_BONUS


def test_imports(db, dice, trying, parts):
    whole = json.loads(export(imported(VERSION_1.read_bytes())))
    for document, what in parts.each((at, damaged_json(whole, dice)) for at in range(20 * EFFORT)):
        with rolled_back(), trying(what):
            copy = imported(json.dumps(document).encode())
            visit_each_kind_of_page(copy)
            for name in formats.FORMATS:
                assert b"".join(formats.export(copy.books_for(copy.gm), name).pieces)
            assert json.loads(export(copy))["campaign"]["round"] == copy.state["round"]


def test_pasted_decks(dice, trying):
    for _ in range(200 * EFFORT):
        lines = as_list(dice.choice(ready_decks()).cards).splitlines()
        at = dice.randrange(len(lines))
        lines[at] = damaged_text(lines[at], dice)
        with trying(lines):
            deck = read_list("\n".join(lines), "deck_list")
            assert sum(deck.values()) == DECK_SIZE and read_list(as_list(deck), "deck_list") == deck


def test_deck_lists(dice, trying):
    for _ in range(200 * EFFORT):
        given, what = damaged_json({"cards": dict(dice.choice(ready_decks()).cards)}, dice)
        with trying(what):
            deck = read_deck(given["cards"])
            assert all(type(copies) is int and copies > 0 for copies in deck.values())
            assert all([*advice(deck), *(problem.message for problem in problems(deck))])


@pytest.mark.parametrize("key", games())
def test_armies_of_the_table_games(key, dice, trying):
    game = games()[key]
    for _ in range(100 * EFFORT):
        whole = {"lines": [vars(filled(game, dice.choice(game.starters)))], "rules": house_rules(game)}
        given, what = damaged_json(whole, dice)
        with trying(what):
            lines, rules = read_lines(game, given["lines"]), house_rules(game, given["rules"])
            broken_limits(game, lines, rules, 100)
            assert isinstance(army_cost(game, lines, rules), int)
            assert all(game.card(line, rules) and game.hit_points(line, rules) > 0 for line in lines)


@pytest.mark.parametrize("key", games())
def test_typed_answers_to_the_odds(key, dice, trying):
    game = games()[key]
    questions = [each for each in game.questions.values() if each.asks]
    for _ in range(60 * EFFORT):
        question, posted = dice.choice(questions), QueryDict(mutable=True)
        for ask in question.asks:
            if (answer := random_answer(ask, dice)) is not None:
                posted.setlist(ask.name, answer if isinstance(answer, list) else [str(answer)])
        ask = dice.choice(question.asks)
        posted[ask.name] = dice.choice(
            [dice.choice(FIGURES), damaged_text("12", dice), str(ask.least), str(ask.most)]
        )
        with trying(posted):
            given = typed(question.asks, posted)
            assert drawn(question.asks, given)
            check = question.check(read_answers(question.asks, given), house_rules(game))
            assert sum(check.odds().values()) == 1
