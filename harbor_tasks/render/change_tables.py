"""The tables that a scoring change is reviewed by."""

from harbor_tasks.analysis.summary import Summary
from harbor_tasks.render.formatting import interval, number, percent
from harbor_tasks.render.plain_table import Table
from harbor_tasks.render.tables import cut_note, guarded, scaled


def pooled_change(summary: Summary) -> Table:
    pooled = summary.pooled
    headers = ["Scoring", "Pass rate", "Mean score"]
    if (before := pooled.before) is None:
        return Table("Before and after, pooled", headers, [])
    sides = {"Before": before, "After": before.after}
    rows = [[name, percent(side.pass_rate), number(side.mean_score)] for name, side in sides.items()]
    rows.append(["Right mode, for reference", percent(pooled.mode_accuracy), ""])
    note = (
        f"{before.changed:,} of {before.answers:,} answers changed. The mean moved by "
        f"{number(before.difference, '+')} (95% interval: {interval(before.difference_interval, '+')})."
    )
    if left_out := pooled.answers - before.answers:
        note += f" {left_out:,} more have no earlier score, and are on neither side."
    return Table("Before and after, pooled", headers, rows, note)


def change_per_run(summary: Summary) -> Table:
    rows = [
        [
            run.run,
            percent(run.mode_accuracy),
            f"{percent(before.strict_pass_rate)} → {percent(before.after.strict_pass_rate)}",
            f"{percent(before.half_score_rate)} → {percent(before.after.half_score_rate)}",
            f"{number(before.mean_score)} → {number(before.after.mean_score)}",
            f"{percent(before.pass_rate)} → {percent(before.after.pass_rate)}",
            guarded(run),
        ]
        for run in summary.runs
        if (before := run.before)
    ]
    headers = ["Run", "Right mode", "Strict pass", "Score ≥ 0.5", "Mean score", "Pass rate", "Guarded"]
    note = "A strict pass has the mode and every concept."
    spare = ("Score ≥ 0.5", "Right mode", "Guarded", "Strict pass")
    return Table("Before → after, per run", headers, rows, note, spare=spare)


def changed_scenarios(summary: Summary) -> Table:
    """The largest changes first. It gives no level, which other tables could match to a gold mode."""
    changed = sorted(
        (row for row in summary.scenarios if row.changed), key=lambda row: -abs(row.difference or 0)
    )
    rows = [
        [
            scaled(summary, row.scenario_id, row.scale),
            f"{row.changed:,} of {row.answers:,}",
            number(row.difference, "+"),
        ]
        for row in changed
    ]
    return Table("Scenarios that changed", ["Scenario", "Answers changed", "Change in mean score"], rows)


def changed_answers(summary: Summary, most: int | None = None) -> Table:
    rows = [
        [
            row.run,
            row.scenario_id,
            row.origin,
            row.change,
            f"{_graded(row.before.score, row.before.passed)} → {_graded(row.score, row.passed)}",
        ]
        for row in summary.changes[:most]
    ]
    total = sum(run.before.changed for run in summary.runs if run.before)
    note = cut_note(len(rows), total, "-o FILE")
    headers = ["Run", "Scenario", "From", "Because", "Score"]
    return Table("Answers that changed", headers, rows, note, 4, ("From",), total=total)


def _graded(score: float, passed: bool) -> str:
    return f"{number(score)} {'pass' if passed else 'fail'}"
