"""Each run's mean score on each scenario, as the data that `scripts/heat-map.js` draws."""

from collections import defaultdict
from functools import cache
from typing import Any

from grader.text.printable import one_line
from harbor_tasks.analysis.evaluation import Evaluation
from harbor_tasks.analysis.outcomes import count_of, headline, mean_score
from harbor_tasks.render.tables import guarded, number, percent
from harbor_tasks.report.text import key, visible


def heat_map(evaluation: Evaluation) -> dict[str, Any]:
    """It is drawn from the totals, so it counts the answers that the page leaves out too."""
    runs = [run for run in evaluation.ranking.runs if run.by_scenario]
    shown = cache(number)
    cells: dict[tuple[str, int], list[Any]] = defaultdict(list)
    for column, run in enumerate(runs):
        for scenario_id, outcomes in run.by_scenario.items():
            is_flagged = any(outcome.flags for outcome in outcomes)
            stands_out = is_flagged and headline(outcomes).gaming
            cells[scenario_id, run.scale + 1].append(
                [column, shown(mean_score(outcomes)), count_of(outcomes), int(stands_out)]
            )
    questions = {one.saved.scenario_id: one.question for one, _, _ in evaluation.answers if one.question}
    is_mixed = not evaluation.summary.is_one_scale
    return {
        "runs": [[key(run.label), visible(run.label)] for run in runs],
        "rows": [
            {
                "key": key(row.scenario_id),
                "name": visible(row.scenario_id),
                "scale": row.scale if is_mixed else None,
                "question": one_line(str(questions.get(row.scenario_id, "")), 160),
                "gold": visible(row.expected_mode or ""),
                "isSuspect": bool(row.suspect),
                "passRate": percent(row.pass_rate),
                "mean": number(row.mean_score),
                "guarded": guarded(row),
                "cells": cells[row.scenario_id, row.scale],
            }
            for row in evaluation.summary.scenarios
        ],
    }
