"""Count result rows. Memory grows with the runs and scenarios, not with the answers."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from harbor_tasks.results.rows import Row
from harbor_tasks.sources.runs import Run
from harbor_tasks.sources.saved import USAGE_FIELDS


class Outcome(NamedTuple):
    """All that totals need to know of a scored answer. Most answers share theirs with many others."""

    score: float
    passed: bool
    reward: float
    guarded: float | None
    reason: str | None
    expected_mode: str | None
    mode: str | None
    f1: float | None
    car_score: float | None
    optional_coverage: float | None
    mode_spec_matches_gold: bool | None
    flags: tuple[str, ...]
    before_score: float | None
    before_passed: bool | None
    changed: bool


class Cell(NamedTuple):
    """One run's answers to one scenario, from one job or file and on one scale."""

    run: Run
    scenario_id: str
    category: str | None
    group: str
    signature: str | None
    rubric: str | None


class Unscored(NamedTuple):
    run: Run
    group: str
    reason: str


@dataclass
class Tally:
    """Keys are plain tuples in the shape of Cell and Outcome, which are quicker to make and to pickle."""

    cells: dict[tuple[Any, ...], dict[tuple[Any, ...], int]] = field(default_factory=dict)
    missed: Counter[tuple[str, str]] = field(default_factory=Counter)
    unscored: Counter[Unscored] = field(default_factory=Counter)
    usage: dict[tuple[Any, ...], list[int | None]] = field(default_factory=dict)
    _shared: dict[Any, Any] = field(default_factory=dict)

    def add(self, run: Run, group: str, row: Row) -> None:
        if row["score"] is None:
            self.unscored[Unscored(run, group, row["reason"])] += 1
        else:
            self._add_scored(run, group, row)
        if row["input_tokens"] is not None or row["output_tokens"] is not None or row["cost_usd"] is not None:
            # In billionths, so that sums do not depend on their order.
            amounts = [None if row[name] is None else round(row[name] * 1e9) for name in USAGE_FIELDS]
            self._add_usage(cell_of(run, group, row), amounts)

    def _add_scored(self, run: Run, group: str, row: Row) -> None:
        before, flags, mode = row["before"], row["flags"], row["mode"]
        outcome = (
            row["score"],
            row["passed"],
            row["reward"],
            row["guarded"],
            row["reason"],
            row["expected_mode"],
            mode if mode in (None, "clarification", "abstain", "response") else "other",
            row["f1"],
            row["car_score"],
            row["optional_coverage"],
            row["mode_spec_matches_gold"],
            tuple([flag["flag"] for flag in flags]) if flags else (),
            before and before["score"],
            before and before["passed"],
            row["change"] is not None,
        )
        key = cell_of(run, group, row)
        if (counts := self.cells.get(key)) is None:
            counts = self.cells[tuple([self._shared.setdefault(part, part) for part in key])] = {}
        if (count := counts.get(outcome)) is None:
            counts[self._shared.setdefault(outcome, outcome)] = 1
        else:
            counts[outcome] = count + 1
        if row["mode_match"] and row["score"] < 1:
            for concept in row["concepts"]:
                if concept["required"] and not concept["covered"]:
                    self.missed[row["scenario_id"], concept["concept"]] += 1

    def _add_usage(self, key: tuple[Any, ...], amounts: list[int | None]) -> None:
        totals = self.usage.get(key)
        self.usage[key] = amounts if totals is None else list(map(add_known, totals, amounts))

    def merge(self, other: "Tally") -> None:
        for key, counts in other.cells.items():
            if (mine := self.cells.setdefault(key, counts)) is not counts:
                for outcome, count in counts.items():
                    mine[outcome] = mine.get(outcome, 0) + count
        self.missed += other.missed
        self.unscored += other.unscored
        for key, amounts in other.usage.items():
            self._add_usage(key, amounts)

    def runs(self) -> list[Run]:
        return sorted({key[0] for key in (*self.cells, *self.unscored)})


def cell_of(run: Run, group: str, row: Row) -> tuple[Any, ...]:
    return run, row["scenario_id"], row["category"], group, row["signature"], row["rubric"]


def add_known(first: int | None, second: int | None) -> int | None:
    return second if first is None else first + (second or 0)
