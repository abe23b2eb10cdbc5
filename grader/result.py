"""A grade: the score of one answer, with all that explains it."""

from __future__ import annotations

from grader.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GRADE_FORMAT = 1
REASONS = ("graded", "wrong_mode", "several_keys", "not_an_object", "no_answer", "too_large")
FLAGS = ("padded", "echo", "negated")


class Grade(Record):
    """A field that does not apply is None."""

    scenario_id: str
    rule: str
    score: float
    passed: bool
    reason: str
    expected_mode: str | None = None
    mode: str | None = None
    mode_match: bool | None = None
    mode_spec_matches_gold: bool | None = None
    concepts: list[dict[str, Any]] | None = None
    text: str | None = None
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None
    car_score: float | None = None
    optional_coverage: float | None = None
    fields: list[dict[str, Any]] | None = None
    guarded: float
    flags: list[dict[str, str]]
    signature: str
    rubric: str

    def to_dict(self) -> dict[str, Any]:
        return {**BLANK_GRADE, **self.__dict__}


BLANK_GRADE: dict[str, Any] = {"format": GRADE_FORMAT, **dict.fromkeys(Grade.__annotations__)}
