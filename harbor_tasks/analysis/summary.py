"""Turn a tally into the summary that `--json` prints and every table is drawn from."""

from collections import defaultdict
from typing import Any

from harbor_tasks.analysis import breakdowns
from harbor_tasks.analysis.scales import Scales
from harbor_tasks.analysis.tally import Cell, Outcome, Tally, add_known
from harbor_tasks.analysis.totals import Attempts, Outcomes, Results, add_outcomes, headline, summary_row
from harbor_tasks.sources.runs import Run

SUMMARY_FORMAT = 1


class Analysis:
    """`runs` holds each run's results on each scale, best first."""

    def __init__(self, tally: Tally, labels: dict[Run, str]) -> None:
        self._labels = labels
        self._missed = tally.missed
        cells = {Cell._make(key): counts for key, counts in tally.cells.items()}
        self.scales = Scales(cells)
        self._results: dict[tuple[Run, int], Results] = {}
        self._categories: dict[tuple[str, int], Outcomes] = defaultdict(dict)
        self._add_scored(cells)
        for (run, group, reason), count in tally.unscored.items():
            self._results_for(Cell(run, "", None, group, None, None)).unscored[reason] += count
        for key, amounts in tally.usage.items():
            results = self._results_for(Cell._make(key))
            results.usage = list(map(add_known, results.usage, amounts))
        self._rows = {run.label: summary_row(run) for run in self._results.values()}
        self.runs = sorted(self._results.values(), key=self._rank)

    def label_of(self, cell: Cell) -> str:
        return self._results_for(cell).label

    def summary(self) -> dict[str, Any]:
        pooled = Results("pooled", outcomes=add_outcomes({}, (run.outcomes for run in self.runs)))
        for run in self.runs:
            pooled.attempts += run.attempts
            pooled.unscored += run.unscored
            pooled.usage = list(map(add_known, pooled.usage, run.usage))
        signatures = self.scales.signatures
        is_one_scale = len(signatures) < 2
        scenarios = breakdowns.by_scenario(self.runs)
        return {
            "format": SUMMARY_FORMAT,
            "signatures": signatures,
            "runs": [self._rows[run.label] | {"scale": run.scale + 1} for run in self.runs],
            "pooled": summary_row(pooled, is_averaged=is_one_scale) | {"scale": 1 if is_one_scale else None},
            "comparisons": breakdowns.comparisons(self.runs),
            "losses": breakdowns.losses(pooled.outcomes) if is_one_scale else [],
            "confusion": breakdowns.confusion(pooled.outcomes),
            "categories": [
                {"category": category, "scale": scale + 1, **headline(outcomes)}
                for (category, scale), outcomes in sorted(self._categories.items())
            ],
            "scenarios": scenarios,
            "missed_concepts": breakdowns.missed_concepts(self._missed, scenarios),
        }

    def _add_scored(self, cells: dict[Cell, dict[tuple[Any, ...], int]]) -> None:
        named: dict[tuple[Any, ...], Outcome] = {}
        merged: dict[str, dict[str, Outcomes]] = defaultdict(dict)
        by_category: dict[tuple[str, str, int], list[Outcomes]] = defaultdict(list)
        for cell, counts in cells.items():
            results = self._results_for(cell)
            outcomes = {
                named.get(key) or named.setdefault(key, Outcome._make(key)): n for key, n in counts.items()
            }
            by_category[results.label, cell.category or "uncategorised", results.scale].append(outcomes)
            earlier = merged[results.label].get(cell.scenario_id)
            merged[results.label][cell.scenario_id] = (
                add_outcomes({}, (earlier, outcomes)) if earlier else outcomes
            )
        by_label = {results.label: results for results in self._results.values()}
        for (label, category, scale), parts in by_category.items():
            total = add_outcomes({}, parts)
            add_outcomes(self._categories[category, scale], [total])
            add_outcomes(by_label[label].outcomes, [total])
        for label, scenarios in merged.items():
            by_label[label].attempts = [(name, Attempts.of(outcomes)) for name, outcomes in scenarios.items()]

    def _results_for(self, cell: Cell) -> Results:
        key = cell.run, self.scales.of(cell)
        if key not in self._results:
            self._results[key] = Results(self.scales.label(self._labels[cell.run], key[1]), key[1])
        return self._results[key]

    def _rank(self, run: Results) -> tuple[int, float, str]:
        mean = self._rows[run.label]["mean_score"]
        return run.scale, 1 if mean is None else -mean, run.label
