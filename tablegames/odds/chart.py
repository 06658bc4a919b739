"""How a question's odds change as one of its answers does."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import Any

from ledger.ui.charts import Bar, Series, bars, key_of_lines, lines
from playbook.refusal import Refusal
from playbook.skirmish.asks import Answers, Ask
from playbook.skirmish.game import Question
from tablegames.templatetags.odds import percent

COLOURS = ("#d1352b", "#f2b705", "#2f68dd", "#2e9e4f")


@dataclass(frozen=True)
class Step:
    value: Any
    label: str
    asked: bool
    odds: list[Fraction]  # by column
    refusal: Refusal | None


@dataclass(frozen=True)
class Sweep:
    across: Ask
    columns: list[str]
    steps: list[Step]

    @property
    def possible(self) -> list[Step]:
        return [step for step in self.steps if not step.refusal]

    @property
    def rows(self) -> list[Step]:
        """The table's rows. A run of figures that are refused for one cause takes one row."""
        rows = []
        for cause, alike in groupby(self.steps, lambda step: step.refusal and step.refusal.message):
            run = list(alike)
            if cause and len(run) > 1 and self.across.kind != "choice":
                label, asked = f"{run[0].label}–{run[-1].label}", any(step.asked for step in run)
                run = [replace(run[0], label=label, asked=asked)]
            rows += run
        return rows

    @property
    def by_option(self) -> bool:
        """Whether to draw bars. Lines run only over whole numbers."""
        return not all(type(step.value) is int for step in self.steps)

    def bar_charts(self) -> list[tuple[str, str]]:
        charts: list[tuple[str, str]] = []
        for n, name in enumerate(self.columns):
            rows = [Bar(s.label, float(s.odds[n]), COLOURS[n], percent(s.odds[n])) for s in self.possible]
            charts.append((name, bars(f"{name}, by {self.across.label}", rows, full=1)))
        return charts

    def line_chart(self) -> str:
        series = [
            Series(name, {step.value: float(step.odds[n] * 100) for step in self.possible}, COLOURS[n])
            for n, name in enumerate(self.columns)
        ]
        label = f"Chance in per cent, by {self.across.label}. The table has the figures."
        return lines(label, series, across=self.across.label) + key_of_lines(series)


def sweep(question: Question, answers: Answers, rules: Answers) -> Sweep | None:
    """The odds at each value of the ask that the question names, or else of its first choice."""
    named = [ask for ask in question.asks if ask.name == question.across]
    across = next(iter(named or [ask for ask in question.asks if ask.kind == "choice"]), None)
    if across is None:
        return None
    values = _values(question, across)
    labels: dict[str, str] = {}
    found: dict[Any, dict[str, Fraction]] = {}
    refused: dict[Any, Refusal] = {}
    for value in values:
        try:
            check = question.check(answers | {across.name: value}, rules)
        except Refusal as refusal:
            refused[value] = refusal
        else:
            labels |= check.outcomes
            found[value] = check.odds()
    if not found:
        return None
    columns = _columns(labels)
    steps = [
        Step(
            value,
            label,
            value == answers[across.name],
            [Fraction(sum(found.get(value, {}).get(n, 0) for n in names)) for names in columns.values()],
            refused.get(value),
        )
        for value, label in values.items()
    ]
    return Sweep(across, list(columns), steps)


def _values(question: Question, across: Ask) -> dict[Any, str]:
    if across.kind != "choice":
        return {step if step % 1 else int(step): f"{step:g}" for step in question.steps}
    nothing = {} if across.required or across.default is not None else {None: "None"}
    return {**nothing, **across.options}


def _columns(labels: dict[str, str]) -> dict[str, list[str]]:
    """The outcomes that each column adds up. Too many to tell apart become "this or better"."""
    names = list(labels)
    if len(names) <= len(COLOURS):
        return {labels[name]: [name] for name in names}
    return {f"{labels[names[n]]} or better": names[n:] for n in range(1, len(COLOURS) + 1)}
