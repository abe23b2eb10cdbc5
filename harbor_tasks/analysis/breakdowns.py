"""Where points were lost, and which runs really differ."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations, pairwise

from msgspec.structs import asdict

from grader.answers.objects import MODES
from harbor_tasks.analysis.outcomes import Outcomes, combined, count_of, headline, mean_of, mean_score
from harbor_tasks.analysis.statistics import clustered_mean
from harbor_tasks.analysis.summary import CategorySummary, Comparison, Loss, MissedConcept, ScenarioSummary
from harbor_tasks.analysis.totals import RunTotals
from task_generator.suite.scenarios import natural_order

_MOST_RUNS_FOR_ALL_PAIRS = 12
# Winning all of five scenarios happens by chance more than one time in twenty, whatever the interval says.
FEWEST_FOR_A_LEAD = 6
# Means that agree this far differ only by the order of their sums.
DECIMALS_COMPARED = 12


def losses(outcomes: Outcomes) -> list[Loss]:
    points: dict[str, list[float]] = defaultdict(list)
    answers: Counter[str] = Counter()
    for outcome, count in outcomes.items():
        if outcome.loss:
            points[outcome.loss].append(count * (1 - outcome.score))
            answers[outcome.loss] += round(count)
    lost = [Loss(reason, answers[reason], math.fsum(values)) for reason, values in points.items()]
    return sorted(lost, key=lambda loss: (-loss.points, loss.reason))


def confusion(outcomes: Outcomes) -> dict[str, dict[str, int]]:
    """Answers by gold mode, then by the mode chosen; `none` is any answer without exactly one mode."""
    matrix = {gold: dict.fromkeys((*MODES, "none"), 0) for gold in MODES}
    for outcome, count in outcomes.items():
        if outcome.expected_mode in matrix and outcome.mode_match is not None:
            matrix[outcome.expected_mode][outcome.mode or "none"] += round(count)
    return matrix


def by_category(runs: list[RunTotals]) -> list[CategorySummary]:
    parts: dict[tuple[str, int], list[Outcomes]] = defaultdict(list)
    for run in runs:
        for category, scenarios in run.by_category.items():
            parts[category, run.scale].extend(scenarios)
    return [
        CategorySummary(
            category=category, scale=scale + 1, **asdict(headline(combined(parts[category, scale])))
        )
        for category, scale in sorted(parts)
    ]


def by_scenario(runs: list[RunTotals]) -> list[ScenarioSummary]:
    parts: dict[str, dict[int, list[Outcomes]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        for scenario_id, outcomes in run.by_scenario.items():
            parts[scenario_id][run.scale].append(outcomes)
    rows = []
    for scenario_id in sorted(parts, key=natural_order):
        suspect = _suspect([part for per_run in parts[scenario_id].values() for part in per_run])
        for scale, per_run in sorted(parts[scenario_id].items()):
            outcomes = combined(per_run)
            rows.append(
                ScenarioSummary(
                    scenario_id=scenario_id,
                    scale=scale + 1,
                    expected_mode=next(iter(outcomes)).expected_mode,
                    suspect=suspect,
                    changed=count_of(outcomes, lambda o: o.changed),
                    difference=mean_of(outcomes, lambda o: o.score - o.before.score if o.before else None),
                    **asdict(headline(outcomes)),
                )
            )
    return rows


def _suspect(per_run: list[Outcomes]) -> str | None:
    """The mode most chosen, if every run chose one and no answer chose the gold's."""
    if not all(all(o.mode_match is False for o in part) and any(o.mode for o in part) for part in per_run):
        return None
    outcomes = combined(per_run)
    return max(MODES, key=lambda mode: count_of(outcomes, lambda o: o.mode == mode))


def missed_concepts(missed: Counter[tuple[str, str]], runs: list[RunTotals]) -> list[MissedConcept]:
    """The most missed first."""
    searched: Counter[str] = Counter()
    for run in runs:
        for scenario_id, outcomes in run.by_scenario.items():
            searched[scenario_id] += count_of(outcomes, lambda o: o.reason == "graded")
    return [
        MissedConcept(scenario_id, concept, count, searched[scenario_id])
        for (scenario_id, concept), count in sorted(missed.items(), key=lambda item: (-item[1], item[0]))
    ]


def comparisons(ranked: list[RunTotals], judged: Mapping[str, float | None]) -> list[Comparison]:
    """Each pair of runs on one scale that share a scenario. Of many runs, only neighbours.

    `judged` has each run's judged pass rate, which can overrule a lead.
    """
    means = {run.label: {name: mean_score(part) for name, part in run.by_scenario.items()} for run in ranked}
    pairs = combinations(ranked, 2) if len(ranked) <= _MOST_RUNS_FOR_ALL_PAIRS else pairwise(ranked)
    rows = []
    for first, second in pairs:
        ours, theirs = means[first.label], means[second.label]
        gaps = [(mean - theirs[name], 1) for name, mean in ours.items() if name in theirs]
        if gaps and first.scale == second.scale:
            mean, stderr, interval = clustered_mean(gaps, -1.0)
            difference = round(mean, DECIMALS_COMPARED) + 0.0
            low, high = interval or (-1.0, 1.0)
            is_clear = len(gaps) >= FEWEST_FOR_A_LEAD and difference != 0 and not low <= 0 <= high
            our_rate, their_rate = judged[first.label], judged[second.label]
            is_contradicted = (
                our_rate is not None
                and their_rate is not None
                and difference * round(our_rate - their_rate, DECIMALS_COMPARED) < 0
            )
            rows.append(
                Comparison(
                    first.label,
                    second.label,
                    len(gaps),
                    difference,
                    stderr,
                    interval,
                    is_clear and not is_contradicted,
                    is_contradicted,
                )
            )
    return rows
