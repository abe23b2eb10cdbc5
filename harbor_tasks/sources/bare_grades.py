"""The earlier score of a trial or a record that carries no whole grade."""

from contextlib import suppress

from grader.signature import DEFAULT_THRESHOLD, Signature
from harbor_tasks.sources.saved import BareGrade
from harbor_tasks.sources.typed_numbers import as_number

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def bare_grade(score: object, passed: object) -> BareGrade | None:
    """All that is known of a grade from another scorer."""
    value = as_number(score)
    if value is None or not 0 <= value <= 1:
        return None
    if isinstance(passed, str):
        passed = _TRUTH.get(passed.strip().lower())
    return BareGrade(float(value), value >= DEFAULT_THRESHOLD if passed is None else bool(passed))


def with_scale(bare: BareGrade, signature: object, rubric: object, guarded: object) -> BareGrade:
    """Add what a CSV row of ours says beside the score."""
    with suppress(ValueError):
        return bare._replace(
            signature=Signature.parse(str(signature)),
            rubric=str(rubric),
            guarded=(bare_grade(guarded, None) or bare).score,
        )
    return bare
