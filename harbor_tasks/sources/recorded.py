"""The earlier grade that a trial or a record carries."""

from types import UnionType
from typing import Any

from grader.finding import MODES
from grader.result import BLANK_GRADE, GRADE_FORMAT, REASONS
from grader.settings import DEFAULT_THRESHOLD
from harbor_tasks.sources.saved import as_number

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_Types = dict[str, type | UnionType]
_RATES = ("score", "guarded", "precision", "recall", "f1", "car_score", "optional_coverage")
_FIELDS: _Types = {
    **dict.fromkeys(("scenario_id", "rule", "signature", "rubric"), str),
    **dict.fromkeys(("score", "guarded"), int | float),
    **dict.fromkeys(("mode", "text", "answer", "source", "question"), str | None),
    **dict.fromkeys(("mode_match", "mode_spec_matches_gold"), bool | None),
    **dict.fromkeys(("concepts", "fields"), list | None),
    "passed": bool,
    "flags": list,
}
_ENTRIES: dict[str, _Types] = {
    "concepts": {"concept": str, "required": bool, "covered": bool, "form": str | None},
    "fields": {"path": str, "expected": object, "got": object, "match": bool},
    "flags": {"flag": str, "evidence": str},
}


def bare_grade(score: object, passed: object) -> dict[str, Any] | None:
    """All that is known of a grade from another scorer."""
    value = as_number(score)
    if value is None or not 0 <= value <= 1:
        return None
    if isinstance(passed, str):
        passed = _TRUTH.get(passed.strip().lower())
    return {"score": float(value), "passed": value >= DEFAULT_THRESHOLD if passed is None else bool(passed)}


def is_whole_grade(document: dict[str, Any]) -> bool:
    """Whether this is a grade of ours, such as a grade.json or a row of `-o FILE.jsonl`, and undamaged."""
    if document.get("format") != GRADE_FORMAT or not document.keys() >= BLANK_GRADE.keys():
        return False
    try:
        return (
            all(map(isinstance, map(document.get, _FIELDS), _FIELDS.values()))
            and all(0 <= (document[name] or 0) <= 1 for name in _RATES)
            and document["reason"] in REASONS
            and document["expected_mode"] in (*MODES, None)
            and (document["concepts"] is None) == (document["expected_mode"] is None)
            and (document["concepts"] is not None or not document["mode_match"])
            and all(
                all(map(isinstance, map(entry.__getitem__, types), types.values()))
                for name, types in _ENTRIES.items()
                for entry in document[name] or ()
            )
            and all(map(_has_its_span, document["concepts"] or ()))
        )
    except (KeyError, TypeError, AttributeError):
        return False


def _has_its_span(concept: dict[str, Any]) -> bool:
    span = concept["span"]
    return list(map(type, span)) == [int, int] if concept["covered"] else span is None


def reward_of(grade: dict[str, Any]) -> float:
    """The number that Harbor takes as the reward."""
    reward: float = grade["guarded" if (grade.get("signature") or "").endswith("reward:guarded") else "score"]
    return reward
