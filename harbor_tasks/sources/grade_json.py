"""A grade as JSON, and the one reader that turns it back into a `Grade`."""

from typing import Annotated, Any, NotRequired, TypedDict

import msgspec
from msgspec import Meta, Struct

from grader.grades import GRADE_FORMAT, Check, Flag, Grade, LeftOut, Role
from grader.signature import Signature

Rate = Annotated[float, Meta(ge=0, le=1)]


class ConceptJson(TypedDict):
    """A concept that was looked for. Its span counts code points of the grade's text."""

    concept: str
    required: bool
    covered: bool
    form: str | None
    span: tuple[int, int] | None
    forbidden: NotRequired[bool]
    weight: NotRequired[float]


class FieldJson(TypedDict):
    path: str
    expected: Any
    got: Any
    match: bool
    note: NotRequired[str]


class FlagJson(TypedDict):
    flag: str
    evidence: str


class LeftOutJson(TypedDict):
    held: int
    failed: int


class GradeDetails(Struct, kw_only=True, gc=False):
    """What a grade may lack: it does not apply, or an older release did not write it."""

    expected_mode: str | None = None
    mode: str | None = None
    mode_match: bool | None = None
    mode_spec_matches_gold: bool | None = None
    concepts: list[ConceptJson] | None = None
    text: str | None = None
    precision: Rate | None = None
    recall: Rate | None = None
    f1: Rate | None = None
    car_score: Rate | None = None
    optional_coverage: Rate | None = None
    fields: list[FieldJson] | None = None
    left_out: LeftOutJson | None = None
    flags: list[FlagJson] | None = None


class GradeJson(GradeDetails):
    """A grade: `to_dict()` and `grade --json`. verifier/grade.json adds the answer, source and question."""

    format: Annotated[int, Meta(ge=GRADE_FORMAT, le=GRADE_FORMAT)]
    scenario_id: str
    rule: str
    score: Rate
    passed: bool
    reason: str
    guarded: Rate
    signature: str
    rubric: str
    answer: str | None = None
    source: str | None = None
    question: str | None = None


def read_grade(document: object) -> tuple[Grade, GradeJson] | None:
    """Read a grade.json or a row of any release. None if it is no grade of ours, or is damaged.

    Args:
        document: Parsed JSON.

    Example:
        grade, stored = read_grade(json.loads(Path("verifier/grade.json").read_text()))
        print(grade.checks, stored.answer)
    """
    try:
        stored = msgspec.convert(document, GradeJson, strict=False)  # A data frame saves 1 as 1.0.
        return as_grade(stored), stored
    except ValueError:
        return None


def as_grade(stored: GradeJson) -> Grade:
    """Raises ValueError if it is damaged."""
    return Grade(
        scenario_id=stored.scenario_id,
        rule=stored.rule,
        score=stored.score,
        passed=stored.passed,
        reason=stored.reason,
        guarded=stored.guarded,
        signature=Signature.parse(stored.signature),
        rubric=stored.rubric,
        checks=(*map(_concept_check, stored.concepts or ()), *map(_value_check, stored.fields or ())),
        flags=tuple([Flag(**flag) for flag in stored.flags or ()]),
        precision=stored.precision,
        recall=stored.recall,
        f1=stored.f1,
        expected_mode=stored.expected_mode,
        mode=stored.mode,
        mode_match=stored.mode_match,
        mode_spec_matches_gold=stored.mode_spec_matches_gold,
        text=stored.text,
        car_score=stored.car_score,
        optional_coverage=stored.optional_coverage,
        left_out=LeftOut(**stored.left_out) if stored.left_out else None,
    )


def _concept_check(concept: ConceptJson) -> Check:
    if concept["covered"] != (concept["span"] is not None):
        raise ValueError("A concept has a span if, and only if, it is covered.")
    is_forbidden = concept.get("forbidden", False)
    role: Role = "forbidden" if is_forbidden else "required" if concept["required"] else "optional"
    held = concept["covered"] != is_forbidden
    weight = concept.get("weight", 1)
    return Check(concept["concept"], held, role, None, concept["form"], concept["span"], weight)


def _value_check(field: FieldJson) -> Check:
    return Check(
        field["path"], field["match"], "value", field["expected"], field["got"], note=field.get("note")
    )
