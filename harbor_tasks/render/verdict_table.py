"""The grader against people's verdicts, as a table."""

from harbor_tasks.analysis.summary import RunSummary, Summary
from harbor_tasks.render.formatting import NOT_KNOWN, number, percent
from harbor_tasks.render.plain_table import Table
from harbor_tasks.render.tables import with_pooled
from harbor_tasks.verdicts.figures import VerdictFigures

_HEADERS = [
    "Run",
    "Verdicts",
    "Grader",
    "Judged",
    "95% interval",
    "Agreement",
    "Kappa",
    "False passes",
    "False fails",
]


def against_people(summary: Summary) -> Table:
    """It has no rows unless some run has a verdict."""
    runs = with_pooled(summary) if any(run.verdicts for run in summary.runs) else []
    note = " ".join(verdict_notes(runs))
    spare = ("Kappa", "False passes", "False fails", "Agreement", "Verdicts")
    return Table("Pass rates, checked against verdicts", _HEADERS, list(map(_row, runs)), note, spare=spare)


def verdict_notes(runs: list[RunSummary]) -> list[str]:
    """What must be said beside these runs' judged pass rates."""
    figures = [run.verdicts for run in runs]
    notes = []
    if any(one and one.model_labelled for one in figures):
        notes.append("Verdicts here are model-labelled.")
    if any(one and one.interval for one in figures):
        notes.append("An interval covers the run's own answers, not other scenarios.")
    if not all(one and one.interval for one in figures):
        notes.append("A run has no judged rate until `harbor-tasks review` has sampled its present answers.")
    if any(one and one.fitted for one in figures):
        notes.append(
            "* Rubrics were edited after the verdicts, which flatters agreement: get fresh verdicts."
        )
    return notes


def judged_interval(figures: VerdictFigures) -> str:
    if figures.interval is None:
        return NOT_KNOWN
    low, high = figures.interval
    return "exact" if low == high else f"{percent(low)} to {percent(high)}"


def _row(run: RunSummary) -> list[str]:
    figures = run.verdicts
    if figures is None:
        return [run.run, "0", percent(run.pass_rate), *[NOT_KNOWN] * 6]
    return [
        *(run.run, f"{figures.count:,}", percent(run.pass_rate), percent(figures.pass_rate)),
        *(
            judged_interval(figures),
            "* " * figures.fitted + percent(figures.agreement),
            number(figures.kappa),
        ),
        *(f"{figures.false_passes:,}", f"{figures.false_fails:,}"),
    ]
