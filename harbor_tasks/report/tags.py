"""What an answer can be filtered by: pairs of a facet and a name, such as ("run", "careful")."""

from collections.abc import Iterator

from grader.answers.objects import MODES
from harbor_tasks.analysis.breakdowns import loss_reason
from harbor_tasks.results.rows import Row


def tags_of(row: Row) -> Iterator[tuple[str, str]]:
    """Each tag picks the very answers that a figure in the tables counts."""
    yield "run", row["run"]
    yield "scenario", row["scenario_id"]
    if row["score"] is None:
        yield "show", "unscored"
        yield "reason", row["reason"]
        return
    yield "show", "passed" if row["passed"] else "failed"
    yield "category", row["category"] or "uncategorised"
    if row["score"] < 1:
        yield "reason", loss_reason(row["reason"], row["expected_mode"])
    if row["change"]:
        yield "show", "changed"
    for flag in row["flags"] or ():
        yield "show", "flagged"
        yield "reason", flag["flag"]
    if row["expected_mode"]:
        yield "gold", row["expected_mode"]
        yield "chose", row["mode"] if row["mode"] in MODES else "none"
    if row["mode_match"]:
        for concept in row["concepts"] or ():
            if concept["required"] and not concept["covered"]:
                yield "missed", concept["concept"]
