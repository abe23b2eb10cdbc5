"""The earlier grade that a trial or a record carries."""

from types import UnionType
from typing import Any

from grader.answers.objects import MODES
from grader.grades import GRADE_FORMAT, REASONS, Check, Flag, Grade, LeftOut
from grader.signature import DEFAULT_THRESHOLD, Signature
from harbor_tasks.sources.saved import as_number

BLANK_GRADE: dict[str, Any] = {
    **dict.fromkeys(Grade("", "", 0, False, "", 0, Signature(""), "").to_dict()),
    "format": GRADE_FORMAT,
}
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
    if document.get("format") != GRADE_FORMAT or not document.keys() >= BLANK_GRADE.keys() - {"left_out"}:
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


def grade_from_json(document: dict[str, Any]) -> Grade:
    concepts = [
        Check(
            one["concept"],
            one["covered"],
            "required" if one["required"] else "optional",
            None,
            one["form"],
            one["span"] and tuple(one["span"]),
        )
        for one in document["concepts"] or ()
    ]
    values = [
        Check(one["path"], one["match"], "value", one["expected"], one["got"])
        for one in document["fields"] or ()
    ]
    return Grade(**{name: document.get(name) for name in Grade._fields})._replace(  # type: ignore[arg-type]
        signature=Signature.parse(document["signature"]),
        checks=(*concepts, *values),
        flags=tuple(Flag(**flag) for flag in document["flags"]),
        left_out=LeftOut(**document["left_out"]) if document.get("left_out") else None,
    )


def _has_its_span(concept: dict[str, Any]) -> bool:
    span = concept["span"]
    return list(map(type, span)) == [int, int] if concept["covered"] else span is None


def reward_of(grade: dict[str, Any]) -> float:
    """The number that Harbor takes as the reward."""
    reward: float = grade["guarded" if (grade.get("signature") or "").endswith("reward:guarded") else "score"]
    return reward
