"""Where points were lost, and which runs really differ."""

import math
import re
from collections import Counter, defaultdict
from itertools import combinations, pairwise
from typing import Any

from grader.answers.objects import MODES
from harbor_tasks.analysis.statistics import clustered_mean
from harbor_tasks.analysis.totals import Outcomes, Results, add_outcomes, headline

_MOST_RUNS_FOR_ALL_PAIRS = 12
# Winning all of five scenarios happens by chance more than one time in twenty, whatever the interval says.
FEWEST_FOR_A_LEAD = 6


def natural_order(text: str) -> list[tuple[int, str]]:
    """Sorts `9` before `10`."""
    return [(len(part) if part.isdecimal() else 0, part) for part in re.split(r"(\d+)", text)]


def loss_reason(reason: str | None, expected_mode: str | None) -> str:
    """Why an answer that scored under 1 lost its points."""
    if reason == "graded":
        return "missed_concepts" if expected_mode else "wrong_values"
    return reason or "not_recorded"


def losses(outcomes: Outcomes) -> list[dict[str, Any]]:
    """For each reason: how many answers lost points to it, and how many points."""
    points: dict[str, list[float]] = defaultdict(list)
    answers: Counter[str] = Counter()
    for outcome, count in outcomes.items():
        if outcome.score < 1:
            reason = loss_reason(outcome.reason, outcome.expected_mode)
            points[reason].append(count * (1 - outcome.score))
            answers[reason] += count
    lost = sorted((-math.fsum(values), reason) for reason, values in points.items())
    return [{"reason": reason, "answers": answers[reason], "points": -total} for total, reason in lost]


def confusion(outcomes: Outcomes) -> dict[str, dict[str, int]]:
    """Answers by gold mode, then by the mode chosen; `none` is any answer without exactly one mode."""
    matrix = {gold: dict.fromkeys((*MODES, "none"), 0) for gold in MODES}
    for outcome, count in outcomes.items():
        if outcome.expected_mode in matrix:
            matrix[outcome.expected_mode][outcome.mode if outcome.mode in MODES else "none"] += count
    return matrix


def by_scenario(runs: list[Results]) -> list[dict[str, Any]]:
    """Each scenario's totals. `suspect` is the mode most chosen, if no run chose the gold's."""
    parts: dict[tuple[str, int], list[Outcomes]] = defaultdict(list)
    for run in runs:
        for scenario_id, cell in run.attempts:
            parts[scenario_id, run.scale].append(cell.outcomes)
    rows = []
    for scenario_id, scale in sorted(parts, key=lambda key: (natural_order(key[0]), key[1])):
        per_run = parts[scenario_id, scale]
        outcomes = add_outcomes({}, per_run)
        row = {
            "scenario_id": scenario_id,
            "scale": scale + 1,
            "expected_mode": next(iter(outcomes)).expected_mode,
        }
        row |= headline(outcomes)
        row["suspect"] = None
        if row["mode_accuracy"] == 0 and all(any(o.mode in MODES for o in part) for part in per_run):
            chosen = confusion(outcomes)[str(row["expected_mode"])]
            row["suspect"] = max(MODES, key=chosen.__getitem__)
        rows.append(row)
    return rows


def missed_concepts(
    missed: Counter[tuple[str, str]], scenarios: list[dict[str, Any]]
) -> list[dict[str, Any]]:
    """Required concepts by how many right-mode answers missed them."""
    right_mode: Counter[str] = Counter()
    for row in scenarios:
        right_mode[row["scenario_id"]] += round(row["answers"] * (row["mode_accuracy"] or 0))
    return [
        {
            "scenario_id": scenario_id,
            "concept": concept,
            "missed": count,
            "right_mode": right_mode[scenario_id],
        }
        for (scenario_id, concept), count in sorted(missed.items(), key=lambda item: (-item[1], item[0]))
    ]


def comparisons(ranked: list[Results]) -> list[dict[str, Any]]:
    """Paired differences in mean score, over the scenarios that both runs answered on one scale."""
    means = {run.label: {name: cell.score / cell.answers for name, cell in run.attempts} for run in ranked}
    pairs = combinations(ranked, 2) if len(ranked) <= _MOST_RUNS_FOR_ALL_PAIRS else pairwise(ranked)
    rows = []
    for first, second in pairs:
        ours, theirs = means[first.label], means[second.label]
        gaps = [(mean - theirs[name], 1) for name, mean in ours.items() if name in theirs]
        if gaps and first.scale == second.scale:
            gap = clustered_mean(gaps, -1.0)
            low, high = gap.interval or (-1.0, 1.0)
            rows.append(
                {
                    "run": first.label,
                    "against": second.label,
                    "scenarios": len(gaps),
                    "difference": gap.mean,
                    "stderr": gap.stderr,
                    "interval": gap.interval,
                    "is_clear": len(gaps) >= FEWEST_FOR_A_LEAD and not low <= 0 <= high,
                }
            )
    return rows
