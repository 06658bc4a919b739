from decimal import Decimal
from xml.etree.ElementTree import fromstring

import pytest

from ledger.ui.charts import Bar, Node, Series, Tie, bars, key_of_lines, lines, ring
from ledger.ui.charts.lines import FOOT, TOP

NASTY = '<script>"&'


def heights(chart):
    found = fromstring(chart).findall("g/polyline[@class='chart-line']")
    return [[float(spot.split(",")[1]) for spot in each.get("points").split()] for each in found]


def test_a_line_is_drawn_to_scale():
    chart = lines("Army", [Series("Lions", {0: 0, 1: Decimal(10), 2: 5})], across="Round")
    assert heights(chart) == [[FOOT, TOP, (FOOT + TOP) / 2]]


@pytest.mark.parametrize("value", [0, 0.25, 7, 99_999, 10**12])
def test_any_figure_stays_inside_a_short_axis(value):
    chart = lines("Army", [Series("Lions", {3: value})], across="Round")
    assert TOP <= heights(chart)[0][0] <= FOOT
    labels = [each.text for each in fromstring(chart).findall("text[@class='chart-end']")]
    assert 2 <= len(set(labels)) == len(labels) <= 6
    assert max(map(len, labels)) <= 5


def test_level_lines_of_one_colour_can_be_told_apart():
    chart = lines("Alert", [Series(str(each), {0: 1, 1: 1}) for each in range(8)], across="Round")
    assert len({each[0] for each in heights(chart)}) == 8
    assert len({each.get("d") for each in fromstring(chart).findall("g/path")}) == 8


def test_bars_are_shares_of_the_full_width():
    chart = fromstring(bars("Odds", [Bar("Hit", 0.5), Bar("Miss", 0.25), Bar("Never", 0)], full=1))
    assert [each.get("width") for each in chart.findall("rect[@class='chart-mark']")] == ["169", "84.5"]


def test_names_stay_text():
    series = [Series(NASTY, {0: 1}, NASTY)]
    for chart in (
        lines(NASTY, series, across=NASTY),
        key_of_lines(series),
        bars(NASTY, [Bar(NASTY, 1, NASTY)]),
        ring(NASTY, [Node(NASTY, "<", NASTY)] * 2, [Tie(0, 1, 2)]),
    ):
        assert "<script" not in chart
        assert NASTY in "".join(fromstring(chart).itertext())
