"""A result as it is published: a grade, with whose answer it is and where that came from."""

from typing import Any

from grader.grades import GRADE_FORMAT, Grade
from harbor_tasks.results.result import Before, Result
from harbor_tasks.sources.grade_json import GradeDetails, Rate


class Row(GradeDetails):
    """A line of `-o FILE.jsonl`. An unscored answer has a null score."""

    run: str
    scenario_id: str
    origin: str
    format: int = GRADE_FORMAT
    rule: str | None = None
    score: Rate | None = None
    passed: bool | None = None
    reason: str | None = None
    guarded: Rate | None = None
    signature: str | None = None
    rubric: str | None = None
    reward: Rate | None = None
    answer: str | None = None
    category: str | None = None
    source: str | None = None
    detail: str | None = None
    before: Before | None = None
    change: str | None = None
    input_tokens: float | None = None
    output_tokens: float | None = None
    cost_usd: float | None = None


def row_of(result: Result, run: str) -> Row:
    saved, scored = result.saved, result.scored
    published: dict[str, Any] = scored.to_dict() if isinstance(scored, Grade) else {"scenario_id": ""}
    row = Row(run, origin=saved.origin, **published)
    row.scenario_id, row.answer, row.source = saved.scenario_id, saved.text, saved.source
    row.reason, row.detail, row.category = result.reason, result.detail, result.category
    row.before, row.change = result.before, result.change
    if scored:
        row.score, row.passed, row.guarded = scored.score, scored.passed, scored.guarded
        row.reward, row.rubric = scored.reward, scored.rubric
        row.signature = row.signature or (str(scored.signature) if scored.signature else None)
    if saved.usage:
        row.input_tokens, row.output_tokens, row.cost_usd = saved.usage
    return row
