"""The tables that a scoring change is reviewed by."""

from collections.abc import Callable

from harbor_tasks.render.tables import Summary, Table, guarded, interval, number, percent


def pooled_change(summary: Summary) -> Table:
    pooled = summary["pooled"]
    headers = ["Scoring", "Pass rate", "Mean score"]
    if (before := pooled["before"]) is None:
        return Table("Before and after, pooled", headers, [])
    sides = {"Before": before, "After": before["after"]}
    rows = [[name, percent(side["pass_rate"]), number(side["mean_score"])] for name, side in sides.items()]
    rows.append(["Right mode, for reference", percent(pooled["mode_accuracy"]), ""])
    note = (
        f"{before['changed']:,} of {before['answers']:,} answers changed. The mean moved by "
        f"{number(before['difference'], '+')} (95% interval: {interval(before['difference_interval'], '+')})."
    )
    if left_out := pooled["answers"] - before["answers"]:
        note += f" {left_out:,} more have no earlier score, and are on neither side."
    return Table("Before and after, pooled", headers, rows, note)


def change_per_run(summary: Summary) -> Table:
    rows = [
        [
            run["run"],
            percent(run["mode_accuracy"]),
            _arrow(run["before"], "strict_pass_rate", percent),
            _arrow(run["before"], "half_score_rate", percent),
            _arrow(run["before"], "mean_score", number),
            guarded(run),
        ]
        for run in summary["runs"]
        if run["before"]
    ]
    headers = ["Run", "Right mode", "Strict pass", "Score ≥ 0.5", "Mean score", "Guarded"]
    return Table("Before → after, per run", headers, rows, "A strict pass has the mode and every concept.")


def changed_answers(summary: Summary) -> Table:
    rows = [
        [
            row["run"],
            row["scenario_id"],
            row["origin"],
            row["change"],
            f"{_graded(row['before'])} → {_graded(row)}",
        ]
        for row in summary["changes"]
    ]
    total = sum(run["before"]["changed"] for run in summary["runs"] if run["before"])
    note = f"{len(rows):,} of {total:,}; -o FILE has them all." if total > len(rows) else ""
    return Table("Answers that changed", ["Run", "Scenario", "From", "Because", "Score"], rows, note, 4)


def _arrow(before: Summary, name: str, show: Callable[[float], str]) -> str:
    return f"{show(before[name])} → {show(before['after'][name])}"


def _graded(side: Summary) -> str:
    return f"{number(side['score'])} {'pass' if side['passed'] else 'fail'}"
