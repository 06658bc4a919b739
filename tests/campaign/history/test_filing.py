"""The round under which an entry is filed, and what the chronicle tells of a batch."""

from campaign.exports import chronicle
from campaign.exports.blocks import Bullets, Heading
from tests.campaign.imports.test_every_moment import FIXTURES
from tests.campaign.imports.test_import import check_round_trip, imported

RECORDED = [
    {"type": "ruling", "faction": "dragons", "glory": 2, "reason": "Owed"},
    {"type": "close-development"},
    {"type": "declare-offensive", "faction": "dragons", "kind": "raid", "battlefield": "dojo"},
    {"type": "introduce-hero", "faction": "dragons", "name": "Ember"},
    {"type": "muster", "faction": "dragons", "units": ["ember"]},
    {"type": "close-muster", "force": True},
    {"type": "report-result", "casualties": [{"unit": "shade-1", "fate": "destroyed"}]},
]


def bullets(blocks):
    """Each with the heading of its round."""
    for block in blocks:
        if isinstance(block, Heading) and block.level == 2:
            round = block.text
        elif isinstance(block, Bullets):
            yield from ((round, item) for item in block.items)


def rounds_telling(blocks, words):
    return [round for round, item in bullets(blocks) if words in item]


def test_a_battle_recorded_after_closing_development_is_filed_and_told_once_in_its_round(war):
    war.to_development()
    assert war.do("batch", commands=RECORDED).round == war.battle().round == 2
    for each in (war, check_round_trip(war)):
        books = each.books_for(each.gm)
        whole = list(chronicle.of_campaign(books))
        assert rounds_telling(whole, "Ninjas lost 1 × Shade") == ["Round 2"]
        assert rounds_telling(whole, "Ember") == ["Round 2"]
        assert rounds_telling(whole, "Why: Owed") == ["Round 1"]
        for round in (1, 2):
            alone = list(bullets(chronicle.of_round(books, round)))
            assert alone == [told for told in bullets(whole) if told[0] == f"Round {round}"]
    war.do("undo")
    assert not rounds_telling(chronicle.of_campaign(war.books_for(war.gm)), "Why: Owed")


def test_a_batch_that_only_ends_a_round_stays_in_it(war):
    war.to_development()
    assert war.do("batch", commands=RECORDED[:2]).round == 1


def test_an_undo_is_filed_under_the_round_that_it_leads_to(war):
    war.next_round()
    left = war.campaign.revision
    assert war.do("undo").round == 1
    assert war.do("undo", to=left).round == 2
    assert war.do("undo", to=2).round == 0
    assert war.do("undo", to=left).round == 2


def test_a_batch_of_the_first_release_is_still_told(db):
    war = imported((FIXTURES / "export-first-batch.json").read_bytes())
    assert len(rounds_telling(chronicle.of_campaign(war.books_for(war.gm)), "Lions passed")) == 1
