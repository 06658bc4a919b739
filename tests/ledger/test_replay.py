"""Take-back replays entries that an earlier release told in other words."""

import pytest

from battles.commands import claiming
from battles.settlement import Settlement
from tests.support.war import border_war


@pytest.mark.parametrize("fate", [None, "keep"])
def test_a_result_in_old_words_is_no_obstacle_and_keeps_them(db, monkeypatch, fate):
    war = border_war(offensives_per_round=2)
    war.do("edit", faction="ninjas", notes="A slip", by=war.member("nina", factions=["ninjas"]))
    say = Settlement._say
    with monkeypatch.context() as old:
        old.setattr(Settlement, "_say", lambda self, rule, *texts: say(self, rule, *map(str.upper, texts)))
        old.setattr(claiming, "_seal", lambda *given: "OLD WORDS.")
        war.assault("lions", "ash-hold", ["leona"])
        war.do("report-result", conceded=["dragons"], casualties=[{"unit": "axe-1", "fate": "destroyed"}])
        if fate:
            war.do("claim-battlefield", faction="lions", choice=fate)
    told = war.battle().outcome
    assert "DRAGONS LOST 1 × AXE." in [each["text"] for each in told["events"]]
    war.do("take-back", faction="ninjas")
    assert (war.faction("ninjas").notes, war.battle().outcome) == ("", told)
