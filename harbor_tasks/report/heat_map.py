"""Each run's mean score on each scenario, as the data that `scripts/heat-map.js` draws."""

from collections import defaultdict
from functools import cache
from typing import Any

from grader.text.printable import one_line
from harbor_tasks.analysis.totals import headline
from harbor_tasks.render.tables import guarded, is_gamed, number, percent
from harbor_tasks.report.text import key, visible
from harbor_tasks.results.pipeline import Review


def heat_map(review: Review) -> dict[str, Any]:
    """It is drawn from the totals, so it counts the answers that the page leaves out too."""
    runs = [run for run in review.analysis.runs if run.attempts]
    shown = cache(number)
    cells: dict[tuple[str, int], list[Any]] = defaultdict(list)
    for column, run in enumerate(runs):
        for scenario_id, cell in run.attempts:
            is_flagged = any(outcome.flags for outcome in cell.outcomes)
            stands_out = is_flagged and is_gamed(headline(cell.outcomes))
            cells[scenario_id, run.scale + 1].append(
                [column, shown(cell.score / cell.answers), cell.answers, int(stands_out)]
            )
    questions = {row["scenario_id"]: row["question"] for row in review.answers if row["question"]}
    is_mixed = len(review.summary["signatures"]) > 1
    return {
        "runs": [[key(run.label), visible(run.label)] for run in runs],
        "rows": [
            {
                "key": key(row["scenario_id"]),
                "name": visible(row["scenario_id"]),
                "scale": row["scale"] if is_mixed else None,
                "question": one_line(str(questions.get(row["scenario_id"], "")), 160),
                "gold": visible(row["expected_mode"] or ""),
                "isSuspect": bool(row["suspect"]),
                "passRate": percent(row["pass_rate"]),
                "mean": number(row["mean_score"]),
                "guarded": guarded(row),
                "cells": cells[row["scenario_id"], row["scale"]],
            }
            for row in review.summary["scenarios"]
        ],
    }
