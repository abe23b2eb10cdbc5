"""A result row: a grade, with whose answer it is and where that came from."""

from typing import Any

from harbor_tasks.sources.recorded import BLANK_GRADE, reward_of
from harbor_tasks.sources.saved import USAGE_FIELDS, SavedAnswer

Row = dict[str, Any]
REWORDED = "The question has been edited since this answer was given."

# All of a row but `run`, whose label is known only when every run has been seen.
BLANK_ROW: Row = BLANK_GRADE | dict.fromkeys(
    ("answer", "reward", "category", "origin", "source", "detail", "before", "change", *USAGE_FIELDS)
)


def scored_row(saved: SavedAnswer, grade: Row) -> Row:
    row = _row(saved, grade)
    row["reward"] = reward_of(grade)
    row["category"] = saved.category or (row["rule"] and ("car" if row["expected_mode"] else "structured"))
    return row


def unscored_row(saved: SavedAnswer, reason: str, detail: str | None) -> Row:
    return _row(saved, {"reason": reason, "detail": detail, "category": saved.category})


def recorded_row(saved: SavedAnswer) -> Row:
    """The row for the reward that was recorded, with no scoring."""
    if saved.unscored:
        return unscored_row(saved, saved.unscored, saved.detail)
    if saved.recorded is None:
        return unscored_row(saved, "no_recorded_reward", "No reward from 0 to 1 is recorded. Use `rescore`.")
    recorded = saved.recorded
    if saved.logs is not None:
        saved.text, saved.source = recorded.get("answer"), recorded.get("source")
    return scored_row(saved, {name: recorded[name] for name in recorded.keys() & BLANK_GRADE.keys()})


def _row(saved: SavedAnswer, fields: Row) -> Row:
    row = BLANK_ROW | fields
    row["scenario_id"] = saved.scenario_id
    row["answer"] = saved.text
    row["origin"] = saved.origin
    row["source"] = saved.source
    if saved.usage:
        row.update(zip(USAGE_FIELDS, saved.usage, strict=True))
    return row
