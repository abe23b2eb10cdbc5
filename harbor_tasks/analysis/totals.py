"""The figures of one row of the summary: a run, or everything pooled."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from statistics import fmean

from msgspec.structs import asdict

from grader.answers.objects import MODES
from harbor_tasks.analysis.blind import BlindScore
from harbor_tasks.analysis.gaming import is_blind_high
from harbor_tasks.analysis.outcomes import (
    Outcome,
    Outcomes,
    combined,
    count_of,
    evened,
    headline,
    mean_of,
    mean_score,
    sum_of,
)
from harbor_tasks.analysis.statistics import clustered_mean, pass_curves
from harbor_tasks.analysis.summary import BeforeAndAfter, Headline, RunSummary, Side
from harbor_tasks.results.result import Before
from harbor_tasks.sources.runs import Run
from harbor_tasks.sources.saved import Usage

Weigh = Callable[[list[Outcomes]], list[Outcomes]]


@dataclass
class RunTotals:
    """One run's answers on one scale, which counts from 0. `unscored` is keyed by scenario and reason."""

    run: Run
    label: str
    scale: int
    by_scenario: dict[str, Outcomes] = field(default_factory=dict)
    by_category: dict[str, list[Outcomes]] = field(default_factory=lambda: defaultdict(list))
    """The outcomes of each scenario in a category."""
    unscored: Counter[tuple[str, str]] = field(default_factory=Counter)
    usage: Usage = field(default_factory=Usage)
    blind: BlindScore | None = None

    @property
    def outcomes(self) -> Outcomes:
        """With each scenario weighing the same."""
        return combined(evened(list(self.by_scenario.values())))


def run_summary(run: RunTotals, all_scenarios: int) -> RunSummary:
    """Each scenario weighs the same, however many attempts it has."""
    row = _summary([run], evened)
    row.run, row.scale = run.label, run.scale + 1
    row.partial = 10 * (all_scenarios - row.scenarios) > all_scenarios
    row.pass_rate_with_unscored = _pass_rate_with_unscored(run)
    _add_blind_score(row, [run], evened)
    return row


def pooled_summary(runs: list[RunTotals], is_one_scale: bool) -> RunSummary:
    """Each answer weighs the same. Across scales, the row has its counts, and null for every rate."""
    if not is_one_scale:
        return _summary(runs, lambda _parts: [])
    row = _summary(runs, list)
    row.scale = 1
    row.pass_rate_with_unscored = (row.pass_rate or 0) * row.answers / (row.answers + row.unscored)
    _add_blind_score(row, runs, list)
    return row


def _summary(runs: list[RunTotals], weigh: Weigh) -> RunSummary:
    scenarios = [combined(parts) for parts in _gathered(_each_scenario(runs)).values()]
    counts, clusters = combined(scenarios), weigh(scenarios)
    outcomes = combined(clusters)
    estimate = clustered_mean([sum_of(part, lambda o: o.score) for part in clusters]) if clusters else None
    attempts = [part for run in runs for part in run.by_scenario.values()] if clusters else []
    pass_at_k, pass_all_k = pass_curves((count_of(part), count_of(part, _passed)) for part in attempts)
    unscored: Counter[str] = Counter()
    usage = Usage()
    for run in runs:
        usage = usage.plus(run.usage)
        for (_, reason), count in run.unscored.items():
            unscored[reason] += count
    flags = sorted({flag for outcome in counts for flag in outcome.flags})
    categories = _gathered(entry for run in runs for entry in sorted(run.by_category.items()))
    modes = {mode: _with_gold(scenarios, mode) for mode in MODES}
    return RunSummary(
        **asdict(headline(outcomes, count_of(counts))),
        run="pooled",
        scale=None,
        unscored=unscored.total(),
        unscored_reasons=dict(sorted(unscored.items())),
        scenarios=len(scenarios),
        stderr=estimate.stderr if estimate else None,
        interval=estimate.interval if estimate else None,
        mean_reward=mean_of(outcomes, lambda o: o.reward),
        pass_rate_with_unscored=None,
        pass_rate_in_right_mode=mean_of(outcomes, lambda o: o.passed if o.mode_match else None),
        strict_pass_rate=mean_of(outcomes, lambda o: o.score == 1),
        half_score_rate=mean_of(outcomes, lambda o: o.score >= 0.5),
        pass_at_k=pass_at_k,
        pass_all_k=pass_all_k,
        mean_f1=mean_of(outcomes, lambda o: o.f1),
        mode_spec_matches_gold=mean_of(outcomes, lambda o: o.mode_spec_matches_gold),
        optional_coverage=mean_of(outcomes, lambda o: o.optional_coverage),
        car_score=mean_of(outcomes, lambda o: o.car_score),
        flags={flag: round(sum(n for o, n in counts.items() if flag in o.flags)) for flag in flags},
        input_tokens=None if usage.input_tokens is None else round(usage.input_tokens),
        output_tokens=None if usage.output_tokens is None else round(usage.output_tokens),
        cost_usd=None if usage.cost_usd is None else round(usage.cost_usd, 9),
        before=_before_and_after(_having(scenarios, lambda o: o.before), weigh),
        by_category=_headlines(dict(sorted(categories.items())), weigh),
        by_mode=_headlines(modes, weigh),
    )


def _add_blind_score(row: RunSummary, runs: list[RunTotals], weigh: Weigh) -> None:
    """It is set against the score on the scenarios that have a gold mode and a concept."""
    scored = [
        (run.blind, [part for name, part in run.by_scenario.items() if name in run.blind.scenario_ids])
        for run in runs
        if run.blind
    ]
    if scored:
        answers = [sum(map(count_of, parts)) for _, parts in scored]
        row.blind_score = fmean([blind.score for blind, _ in scored], answers)
        row.blind_score_of_golds = fmean([blind.of_golds for blind, _ in scored], answers)
        score = mean_score(combined(weigh([part for _, parts in scored for part in parts])))
        row.blind_is_high = is_blind_high(row.blind_score, row.blind_score_of_golds, score)
        row.gaming |= row.blind_is_high


def _before_and_after(scenarios: list[Outcomes], weigh: Weigh) -> BeforeAndAfter | None:
    if not (clusters := weigh(scenarios)):
        return None
    counts, outcomes = combined(scenarios), combined(clusters)
    gain = clustered_mean([sum_of(part, lambda o: o.score - _earlier(o).score) for part in clusters], -1.0)
    return BeforeAndAfter(
        **asdict(_side(outcomes, _earlier)),
        after=_side(outcomes, lambda o: o),
        answers=count_of(counts),
        changed=count_of(counts, lambda o: o.changed),
        difference=gain.mean,
        difference_stderr=gain.stderr,
        difference_interval=gain.interval,
    )


def _side(outcomes: Outcomes, side: Callable[[Outcome], Before | Outcome]) -> Side:
    return Side(
        pass_rate=mean_of(outcomes, lambda o: side(o).passed),
        mean_score=mean_of(outcomes, lambda o: side(o).score),
        strict_pass_rate=mean_of(outcomes, lambda o: side(o).score == 1),
        half_score_rate=mean_of(outcomes, lambda o: side(o).score >= 0.5),
    )


def _pass_rate_with_unscored(run: RunTotals) -> float:
    """An unscored answer fails in its own scenario. One whose scenario is unknown lowers them all."""
    attempts = Counter({name: count_of(part) for name, part in run.by_scenario.items()})
    for (name, _), count in run.unscored.items():
        attempts[name] += count
    total, unplaced = attempts.total(), attempts.pop("", 0)
    rates = sum(count_of(part, _passed) / attempts[name] for name, part in run.by_scenario.items() if name)
    return rates / len(attempts) * (1 - unplaced / total) if attempts else 0.0


def _headlines(groups: dict[str, list[Outcomes]], weigh: Weigh) -> dict[str, Headline]:
    return {
        name: headline(combined(weigh(parts)), sum(map(count_of, parts)))
        for name, parts in groups.items()
        if parts
    }


def _each_scenario(runs: list[RunTotals]) -> Iterable[tuple[str, list[Outcomes]]]:
    return ((name, [part]) for run in runs for name, part in run.by_scenario.items())


def _gathered(entries: Iterable[tuple[str, list[Outcomes]]]) -> dict[str, list[Outcomes]]:
    gathered: dict[str, list[Outcomes]] = defaultdict(list)
    for name, parts in entries:
        gathered[name] += parts
    return gathered


def _having(parts: list[Outcomes], is_kept: Callable[[Outcome], object]) -> list[Outcomes]:
    return [kept for part in parts if (kept := {o: n for o, n in part.items() if is_kept(o)})]


def _with_gold(parts: list[Outcomes], mode: str) -> list[Outcomes]:
    return _having(parts, lambda o: o.expected_mode == mode)


def _earlier(outcome: Outcome) -> Before | Outcome:
    return outcome.before or outcome


def _passed(outcome: Outcome) -> bool:
    return outcome.passed
