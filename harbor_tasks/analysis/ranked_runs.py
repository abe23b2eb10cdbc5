"""Sort a tally into runs and scales, rank the runs, and summarise them."""

from collections import defaultdict
from collections.abc import Mapping

from harbor_tasks.analysis import breakdowns
from harbor_tasks.analysis.blind import BlindScore, RunOnScale
from harbor_tasks.analysis.judged import JudgedParts
from harbor_tasks.analysis.outcomes import Outcome, combined
from harbor_tasks.analysis.scales import Scales
from harbor_tasks.analysis.summary import ChangedAnswer, RunSummary, Summary
from harbor_tasks.analysis.tally import Cell, Tally
from harbor_tasks.analysis.totals import RunTotals, pooled_summary, run_summary
from harbor_tasks.results.result import UNCATEGORISED, Result
from harbor_tasks.sources.runs import Run
from harbor_tasks.verdicts.figures import VerdictFigures, pooled_figures, run_figures
from harbor_tasks.verdicts.ledger import Ledger
from harbor_tasks.verdicts.run_answers import RunAnswers


class Ranking:
    """`runs` holds each run's totals on each scale, best first. Partial runs come below the rest."""

    def __init__(
        self, tally: Tally, labels: Mapping[Run, str], blind: Mapping[RunOnScale, BlindScore]
    ) -> None:
        self._labels, self._missed = labels, tally.missed
        cells: dict[Cell, dict[Outcome, float]] = defaultdict(dict)
        for (cell, outcome), count in tally.scored.items():
            cells[cell][outcome] = count
        self.scales = Scales(cells)
        self._totals: dict[tuple[Run, int], RunTotals] = {}
        self._pooled_verdicts: VerdictFigures | None = None
        self._add_scored(cells)
        for cell in cells:
            if cell.signature and (score := blind.get((cell.run, cell.signature))):
                self._totals_for(cell).blind = score
        for (cell, reason), count in tally.unscored.items():
            self._totals_for(cell).unscored[cell.scenario_id, reason] += count
        for cell, usage in tally.usage.items():
            totals = self._totals_for(cell)
            totals.usage = totals.usage.plus(usage)
        scenarios = len({cell.scenario_id for cell in cells})
        self._rows = {run.label: run_summary(run, scenarios) for run in self._totals.values()}
        self.runs = sorted(self._totals.values(), key=lambda run: _rank(self._rows[run.label]))

    def add_verdicts(self, parts: JudgedParts, ledger: Ledger) -> None:
        runs: dict[str, RunAnswers] = defaultdict(RunAnswers)
        for cell, answers in parts:
            runs[self._totals_for(cell).label].merge(answers)
        for label, answers in runs.items():
            self._rows[label].verdicts = run_figures(answers, ledger)
        self._pooled_verdicts = pooled_figures([runs[label] for label in sorted(runs)], ledger)

    def label_of(self, result: Result) -> str:
        """The label of the answer's run, with its scale where there are several."""
        return self._totals_for(Cell.of(result)).label

    def summary(self, changes: list[ChangedAnswer], notes: list[str]) -> Summary:
        signatures = [str(signature) if signature else None for signature in self.scales.signatures]
        is_one_scale = len(signatures) < 2
        outcomes = combined(part for run in self.runs for part in run.by_scenario.values())
        pooled = pooled_summary(self.runs, is_one_scale)
        pooled.verdicts = self._pooled_verdicts if is_one_scale else None
        judged = {
            label: row.verdicts.pass_rate if row.verdicts else None for label, row in self._rows.items()
        }
        return Summary(
            signatures=signatures,
            runs=[self._rows[run.label] for run in self.runs],
            pooled=pooled,
            comparisons=breakdowns.comparisons(self.runs, judged),
            losses=breakdowns.losses(outcomes) if is_one_scale else [],
            confusion=breakdowns.confusion(outcomes),
            categories=breakdowns.by_category(self.runs),
            scenarios=breakdowns.by_scenario(self.runs),
            missed_concepts=breakdowns.missed_concepts(self._missed, self.runs),
            changes=changes,
            notes=[*notes, *filter(None, [self.scales.warning()])],
        )

    def _add_scored(self, cells: Mapping[Cell, dict[Outcome, float]]) -> None:
        """A run may have answered a scenario in several jobs, and under several categories."""
        parts: dict[tuple[Run, int, str, str], list[dict[Outcome, float]]] = defaultdict(list)
        for cell, outcomes in cells.items():
            scale = self._totals_for(cell).scale
            parts[cell.run, scale, cell.scenario_id, cell.category or UNCATEGORISED].append(outcomes)
        for (run, scale, scenario_id, category), per_job in parts.items():
            totals, merged = self._totals[run, scale], combined(per_job)
            totals.by_category[category].append(merged)
            others = totals.by_scenario.get(scenario_id)
            totals.by_scenario[scenario_id] = combined((others, merged)) if others else merged

    def _totals_for(self, cell: Cell) -> RunTotals:
        run, scale = cell.run, self.scales.of(cell)
        if (run, scale) not in self._totals:
            self._totals[run, scale] = RunTotals(run, self.scales.label(self._labels[run], scale), scale)
        return self._totals[run, scale]


def _rank(row: RunSummary) -> tuple[bool, int | None, float, str]:
    mean = -1 if row.mean_score is None else round(row.mean_score, breakdowns.DECIMALS_COMPARED)
    return row.partial, row.scale, -mean, row.run
