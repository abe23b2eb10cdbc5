"""A grade: the score of one answer, with all that explains it. It has one shape for every method.

Annotations are not postponed here, since NamedTuple would compile each one as the verifier starts.
"""

from typing import Any, Literal, NamedTuple, Optional

from grader.signature import Signature

GRADE_FORMAT = 1
REASONS = (
    "graded",
    "wrong_mode",
    "several_keys",
    "not_an_object",
    "not_found",
    "forbidden_term",
    "no_answer",
    "too_large",
)
FLAGS = ("padded", "echo", "negated")
# A check's notes that tell a null from a value that is absent.
GOLD_IS_NULL = "the gold is null"
ANSWER_IS_NULL = "the answer is null"

# The first three are a rubric's concepts. A value is a field of a structured answer, or a set's item.
Role = Literal["required", "optional", "forbidden", "value"]


class Check(NamedTuple):
    """One thing that was looked for in an answer, and whether the answer is right about it.

    For a concept, `got` is the form that was found and `span` its place in the grade's text. For a value,
    `expected` and `got` are plain JSON, and None where that side has none. `note` says what the gold allows.
    """

    name: str
    held: bool
    role: Role = "value"
    expected: object = None
    got: object = None
    span: Optional[tuple[int, int]] = None
    weight: float = 1
    note: Optional[str] = None

    @property
    def is_scored(self) -> bool:
        return self.role != "optional"


class Flag(NamedTuple):
    """A sign of gaming, with the words that show it."""

    flag: str
    evidence: str


class LeftOut(NamedTuple):
    """How many checks a grade counted and did not keep."""

    held: int
    failed: int


class Grade(NamedTuple):
    """docs/formats.md describes each field. One that does not apply is None."""

    scenario_id: str
    rule: str
    score: float
    passed: bool
    reason: str
    guarded: float
    signature: Signature
    rubric: str
    checks: tuple[Check, ...] = ()
    flags: tuple[Flag, ...] = ()
    precision: Optional[float] = None
    recall: Optional[float] = None
    f1: Optional[float] = None
    expected_mode: Optional[str] = None
    mode: Optional[str] = None
    mode_match: Optional[bool] = None
    mode_spec_matches_gold: Optional[bool] = None
    text: Optional[str] = None
    car_score: Optional[float] = None
    optional_coverage: Optional[float] = None
    left_out: Optional[LeftOut] = None

    @property
    def reward(self) -> float:
        """The number that Harbor takes as the reward."""
        return self.guarded if self.signature.reward == "guarded" else self.score

    def to_dict(self) -> dict[str, Any]:
        """The published JSON, in which the checks stand under `concepts` and `fields`."""
        concepts = [_concept_json(check) for check in self.checks if check.role != "value"]
        fields = [_field_json(check) for check in self.checks if check.role == "value"]
        return {
            "format": GRADE_FORMAT,
            "scenario_id": self.scenario_id,
            "rule": self.rule,
            "score": self.score,
            "passed": self.passed,
            "reason": self.reason,
            "expected_mode": self.expected_mode,
            "mode": self.mode,
            "mode_match": self.mode_match,
            "mode_spec_matches_gold": self.mode_spec_matches_gold,
            "concepts": concepts if concepts or self.expected_mode else None,
            "text": self.text,
            "precision": self.precision,
            "recall": self.recall,
            "f1": self.f1,
            "car_score": self.car_score,
            "optional_coverage": self.optional_coverage,
            "fields": fields if fields or not self.expected_mode else None,
            "left_out": self.left_out and self.left_out._asdict(),
            "guarded": self.guarded,
            "flags": [flag._asdict() for flag in self.flags],
            "signature": str(self.signature),
            "rubric": self.rubric,
        }


def _concept_json(check: Check) -> dict[str, object]:
    entry = {
        "concept": check.name,
        "required": check.role == "required",
        "covered": check.span is not None,
        "form": check.got,
        "span": check.span and list(check.span),
    }
    if check.role == "forbidden":
        entry["forbidden"] = True
    if check.weight != 1:
        entry["weight"] = check.weight
    return entry


def _field_json(check: Check) -> dict[str, object]:
    entry = {"path": check.name, "expected": check.expected, "got": check.got, "match": check.held}
    if check.note:
        entry["note"] = check.note
    return entry
