"""Say what made an answer's score differ from its earlier one."""

from typing import Any

Row = dict[str, Any]


def describe_change(before: Row, after: Row) -> str:
    """Name the rule, threshold, concepts or gold behind a change."""
    if "signature" not in before:
        missed = ", ".join(_coverage(after, only_missed=True))
        now = f"missed {missed}" if missed and after["reason"] == "graded" else after["reason"]
        return f"recorded by another scorer; now {after['rule']}: {now}"
    causes = []
    old_scale, new_scale = before["signature"].split("|"), after["signature"].split("|")
    for name, old, new in zip(("rule", "threshold", "scoring"), old_scale, new_scale, strict=False):
        if old != new:
            causes.append(f"{name} {old.removeprefix('pass:')} → {new.removeprefix('pass:')}")
    if "rule" in before:
        causes += _within_the_grade(before, after, same_rule=old_scale[0] == new_scale[0])
    if not causes:
        causes.append(
            "the guarded score" if before.get("rubric") == after["rubric"] else "the ground truth was edited"
        )
    return "; ".join(causes)


def _within_the_grade(before: Row, after: Row, same_rule: bool) -> list[str]:
    if before["expected_mode"] != after["expected_mode"]:
        return [f"gold mode {before['expected_mode'] or 'none'} → {after['expected_mode'] or 'none'}"]
    if before["reason"] != after["reason"]:
        return [f"{before['reason']} → {after['reason']}"]
    if before["rule"] != after["rule"] and "extracted" in (before["rule"], after["rule"]):
        return [f"rule applied {before['rule']} → {after['rule']}"] if same_rule else []
    old, new = _coverage(before), _coverage(after)
    causes = [f"{name} removed" for name in old if name not in new]
    for name, covered in new.items():
        if name not in old:
            causes.append(f"{name} added ({'found' if covered else 'missed'})")
        elif covered != old[name]:
            causes.append(f"{name} now {'found' if covered else 'missed'}")
    return causes


def _coverage(grade: Row, only_missed: bool = False) -> dict[str, bool]:
    """Whether each required concept, or each value of a structured answer, was right."""
    checks = [(entry["concept"], entry["covered"]) for entry in grade["concepts"] or () if entry["required"]]
    checks += [(entry["path"] or "the value", entry["match"]) for entry in grade["fields"] or ()]
    return {name: right for name, right in checks if not (right and only_missed)}
