"""Say whether an answer's score differs from its earlier one, and why."""

from grader.explain import check_label
from grader.grades import Grade
from grader.signature import Signature
from harbor_tasks.results.result import Before
from harbor_tasks.sources.saved import BareGrade

_MOST_CAUSES = 12


def compare(before: Grade | BareGrade, after: Grade) -> tuple[Before, str | None]:
    """The earlier score, and what changed it, if anything did."""
    score = _unrounded(before.score, after.score) if isinstance(before, BareGrade) else before.score
    reward = _unrounded(before.reward, after.reward) if isinstance(before, BareGrade) else before.reward
    is_same = (score, reward, before.passed) == (after.score, after.reward, after.passed)
    return Before(score, before.passed), None if is_same else _describe_change(before, after)


def _unrounded(recorded: float, exact: float) -> float:
    """Other scorers and spreadsheets keep three decimals, or a few more."""
    gap = abs(recorded - exact) - 1e-12
    return exact if gap <= 0.00005 or (gap <= 0.0005 and round(recorded, 3) == recorded) else recorded


def _describe_change(before: Grade | BareGrade, after: Grade) -> str:
    if before.signature is None:
        missed = [check_label(check) for check in after.checks if check.is_scored and not check.held]
        now = f"missed {_listed(missed, ', ')}" if missed and after.reason == "graded" else after.reason
        return f"recorded by another scorer; now {after.rule}: {now}"
    causes = _between_signatures(before.signature, after.signature)
    if isinstance(before, Grade):
        causes += _between_grades(before, after)
    if not causes:
        return "the guarded score" if before.rubric == after.rubric else "the ground truth was edited"
    return _listed(causes, "; ")


def _between_signatures(old: Signature, new: Signature) -> list[str]:
    causes = [f"scoring v{old.version} → v{new.version}"] if old.version != new.version else []
    if (old.settings is None) != (new.settings is None):
        return causes  # The first release named settings also where they played no part.
    return causes + [
        f"{name.replace('_', '-')} {_setting(was)} → {_setting(now)}"
        for name, was, now in zip(Signature._fields, old, new, strict=True)
        if was != now and name != "version"
    ]


def _setting(value: object) -> str:
    if isinstance(value, bool) or value is None:
        return "on" if value else "off"
    return str(value).removesuffix(".0")


def _between_grades(before: Grade, after: Grade) -> list[str]:
    if before.expected_mode != after.expected_mode:
        return [f"gold mode {before.expected_mode or 'none'} → {after.expected_mode or 'none'}"]
    if before.reason != after.reason:
        return [f"{before.reason} → {after.reason}"]
    if before.rule != after.rule and "extracted" in (before.rule, after.rule):
        is_same_asked = before.signature.rule == after.signature.rule
        return [f"rule applied {before.rule} → {after.rule}"] if is_same_asked else []
    old, new = _found(before), _found(after)
    causes = [f"{name} removed" for name in old if name not in new]
    for name, state in new.items():
        if name not in old:
            causes.append(f"{name} added ({state})")
        elif state != old[name]:
            causes.append(f"{name} now {state}")
    return causes


def _found(grade: Grade) -> dict[str, str]:
    """Whether each check that counts found what it looks for."""
    return {
        check_label(check): "found" if check.held != (check.role == "forbidden") else "missed"
        for check in grade.checks
        if check.is_scored
    }


def _listed(parts: list[str], separator: str) -> str:
    more = [f"and {len(parts) - _MOST_CAUSES:,} more"] if len(parts) > _MOST_CAUSES else []
    return separator.join(parts[:_MOST_CAUSES] + more)
