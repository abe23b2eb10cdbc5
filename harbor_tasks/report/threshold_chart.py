"""The pass rate that each run would have under each `--threshold`."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from grader.bounds import reaches
from grader.signature import DEFAULT_THRESHOLD, Signature
from harbor_tasks.analysis.outcomes import Outcome, Outcomes
from harbor_tasks.analysis.totals import RunTotals
from harbor_tasks.render.formatting import percent
from harbor_tasks.report.escaping import ScriptData


class Readings(ScriptData, frozen=True):
    """For the slider: its thresholds, the place of the one that was used, and each run's rate at each."""

    steps: list[float]
    start: int
    rates: list[list[str]]


@dataclass(frozen=True)
class Chart:
    """`lines` are a run's label and its SVG path, in a box of 100 by 100."""

    lines: list[tuple[str, str]]
    readings: Readings
    has_bare_rewards: bool


def threshold_chart(runs: list[RunTotals], signatures: list[Signature | None]) -> Chart | None:
    """None if no answer's pass depends on the threshold."""
    runs = [run for run in runs if run.by_scenario]
    if not any(_follows_threshold(outcome) for run in runs for outcome in run.outcomes):
        return None
    used = [one.settings.threshold if one and one.settings else DEFAULT_THRESHOLD for one in signatures]
    steps = sorted({*(step / 100 for step in range(101)), *used})
    curves = [_pass_rates(run.outcomes, steps) for run in runs]
    return Chart(
        [(run.label, _path(steps, curve)) for run, curve in zip(runs, curves, strict=True)],
        Readings(steps, steps.index(used[0]), [list(map(percent, curve)) for curve in curves]),
        None in signatures,
    )


def _pass_rates(outcomes: Outcomes, thresholds: list[float]) -> list[float]:
    # For each answer, the highest threshold that it passes at.
    limits: dict[float, float] = defaultdict(float)
    for outcome, count in outcomes.items():
        if _follows_threshold(outcome):
            limits[outcome.score] += count
        else:
            limits[1 if outcome.passed else -1] += count
    total = sum(limits.values())
    return [sum(n for limit, n in limits.items() if reaches(limit, bound)) / total for bound in thresholds]


def _follows_threshold(outcome: Outcome) -> bool:
    """Right-mode answers under `recall`, and rewards that came with no grade."""
    return outcome.reason is None or (outcome.rule, outcome.reason) == ("recall", "graded")


def _path(steps: list[float], rates: list[float]) -> str:
    drops = (
        f"H{100 * step:g}V{100 * (1 - after):.2f}"
        for step, (before, after) in zip(steps, pairwise(rates), strict=False)
        if before != after
    )
    return f"M0 {100 * (1 - rates[0]):.2f}{''.join(drops)}H100"
