"""Charts as SVG, made on the server. A page that shows one links `charts.css`, and gives its table too."""

from ledger.ui.charts.bars import Bar, bars
from ledger.ui.charts.lines import Series, key_of_lines, lines
from ledger.ui.charts.ring import Node, Tie, ring

__all__ = ["Bar", "Node", "Series", "Tie", "bars", "key_of_lines", "lines", "ring"]
