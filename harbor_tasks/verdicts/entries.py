"""The lines of `verdicts.jsonl`. They are only ever appended, and their order in the file means nothing."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

# The `by` of a verdict that no person gave. Every output says so beside the figures.
MODEL_LABELLED = "model-labelled"

Moment = Annotated[datetime, Meta(tz=True)]
# The draws in which it was an answer's turn, starting with the one that asked about it. For each, the answers
# next to it that had a verdict already.
Turns = dict[str, list[str]]


class _Entry(Struct, tag_field="kind", kw_only=True):
    format: Literal[1] = 1


class Verdict(_Entry, tag="verdict", kw_only=True):
    """A person's judgement of one answer. With no `draws`, the answer was picked by hand.

    `basis` is a digest of the question and the gold. `passed`, `signature` and `rubric` are of the answer's
    grade at that time.
    """

    answer_id: str
    scenario_id: str
    answer: str
    correct: bool
    note: str = ""
    by: str
    when: Moment
    basis: str
    passed: bool
    signature: str
    rubric: str
    draws: Turns = {}


class Undo(_Entry, tag="undo"):
    """Takes back the verdict that was given on this answer at this moment."""

    answer_id: str
    when: Moment


class Exported(_Entry, tag="exported"):
    """A row of an exported sheet, kept here because a spreadsheet may change any cell but the answer's id."""

    answer_id: str
    scenario_id: str
    answer: str
    when: Moment
    basis: str
    signature: str
    draws: Turns


class Group(Struct, frozen=True):
    """Answers in a random order, with an id once for each attempt that gave it. `weight` is in scenarios."""

    ids: list[str]
    weight: float


class Draw(_Entry, tag="draw"):
    """A run's answers, split by whether they passed at the time. `run` is the digest of their ids."""

    id: str
    run: str
    passed: Group
    failed: Group


Entry = Verdict | Undo | Exported | Draw
