"""Figures beside their targets, as Markdown."""

from collections.abc import Iterable, Sequence


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def verdict(self, met: bool) -> str:
        self.missed += not met
        return "met" if met else "**missed**"

    def table(self, title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        lines = ["| " + " | ".join(map(str, cells)) + " |" for cells in (heads, *rows)]
        lines.insert(1, "|---" * len(heads) + "|")
        print(f"### {title}", "", *lines, "", sep="\n", flush=True)
