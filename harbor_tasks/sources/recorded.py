"""The earlier grade that a trial or a record carries."""

from typing import Any

from grader.result import GRADE_FORMAT
from grader.settings import DEFAULT_THRESHOLD
from harbor_tasks.sources.saved import as_score

_NUMBERS = ("guarded", "f1", "car_score", "optional_coverage")
_TEXTS = ("signature", "rubric", "reason", "scenario_id", "rule")
_LISTS = {
    "concepts": {"concept", "required", "covered", "form", "span"},
    "fields": {"path", "expected", "got", "match"},
    "flags": {"flag", "evidence"},
}


def bare_grade(score: object, passed: object) -> dict[str, Any] | None:
    """All that is known of a grade from another scorer."""
    if (value := as_score(score)) is None:
        return None
    return {"score": value, "passed": value >= DEFAULT_THRESHOLD if passed is None else bool(passed)}


def is_whole_grade(document: dict[str, Any]) -> bool:
    """Whether this is a grade of ours, such as a grade.json or a row of `-o FILE.jsonl`, and undamaged."""
    get = document.get
    if get("format") != GRADE_FORMAT or as_score(get("score")) is None or type(get("passed")) is not bool:
        return False
    try:
        return (
            all(type(document[name]) is str for name in _TEXTS)
            and all(document[name] is None or 0 <= document[name] <= 1 for name in _NUMBERS)
            and all(entry.keys() >= keys for name, keys in _LISTS.items() for entry in document[name] or ())
        )
    except (KeyError, TypeError, AttributeError):
        return False


def reward_of(grade: dict[str, Any]) -> float:
    """The number that Harbor takes as the reward."""
    reward: float = grade["guarded" if (grade.get("signature") or "").endswith("reward:guarded") else "score"]
    return reward
