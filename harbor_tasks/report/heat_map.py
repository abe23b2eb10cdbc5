"""Each run's mean score on each scenario, as the data that `scripts/heat-map.js` draws."""

from collections import defaultdict

from grader.text.printable import one_line, printable
from harbor_tasks.analysis.evaluation import Evaluation
from harbor_tasks.analysis.outcomes import Outcomes, count_of, headline, mean_score
from harbor_tasks.render.formatting import number, percent
from harbor_tasks.render.tables import guarded
from harbor_tasks.report.escaping import ScriptData, key
from harbor_tasks.report.headings import headings

_LONGEST_QUESTION = 160


class HeatColumn(ScriptData, frozen=True):
    """A run. `column` is its place among a row's cells."""

    column: int
    key: str
    name: str
    heading: list[str]


class HeatCell(ScriptData, frozen=True):
    mean: str
    answers: int
    is_gamed: bool = False


class HeatRow(ScriptData, frozen=True):
    """A scenario on one scale, which is named only where there are several."""

    key: str
    name: str
    scale: int | None
    question: str
    gold: str
    is_suspect: bool
    pass_rate: str
    mean: str
    guarded: str
    cells: list[HeatCell | None]


class HeatMap(ScriptData, frozen=True):
    runs: list[HeatColumn]
    rows: list[HeatRow]


def heat_map(evaluation: Evaluation) -> HeatMap:
    """It is drawn from the totals, so it counts the answers that the page leaves out too."""
    summary, runs = evaluation.summary, [run for run in evaluation.ranking.runs if run.by_scenario]
    cells: dict[tuple[str, int], list[HeatCell | None]] = defaultdict(lambda: [None] * len(runs))
    for column, run in enumerate(runs):
        for scenario_id, outcomes in run.by_scenario.items():
            cells[scenario_id, run.scale + 1][column] = _cell(outcomes)
    questions = {
        one.result.saved.scenario_id: question
        for one in evaluation.answers
        if (question := one.result.question)
    }
    names = [printable(run.label) for run in runs]
    columns = [
        HeatColumn(column, key(run.label), names[column], heading)
        for column, (run, heading) in enumerate(zip(runs, headings(names), strict=True))
    ]
    rows = [
        HeatRow(
            key=key(row.scenario_id),
            name=printable(row.scenario_id),
            scale=None if summary.is_one_scale else row.scale,
            question=one_line(questions.get(row.scenario_id, ""), _LONGEST_QUESTION),
            gold=printable(row.expected_mode or ""),
            is_suspect=bool(row.suspect),
            pass_rate=percent(row.pass_rate),
            mean=number(row.mean_score),
            guarded=guarded(row),
            cells=cells[row.scenario_id, row.scale],
        )
        for row in summary.scenarios
    ]
    return HeatMap(columns, rows)


def _cell(outcomes: Outcomes) -> HeatCell:
    is_gamed = any(outcome.flags for outcome in outcomes) and headline(outcomes).gaming
    return HeatCell(number(mean_score(outcomes)), count_of(outcomes), is_gamed)
