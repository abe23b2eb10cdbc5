"""Load a scenario folder, or refuse it."""

from __future__ import annotations

import os
from zlib import crc32

from grader.errors import ScenarioError, UnsupportedScenarioError
from grader.files import read_text
from grader.finding import MODES, as_mode, without_fence
from grader.matching import Concept
from grader.record import Record
from grader.rubric import read_concepts, read_rubric, refuse_other_scorers, syntax_fault
from grader.values import MAX_DEPTH, NO_VALUE, Object, children, is_too_deep, to_json, whole_value

__all__ = ["MODES", "Scenario", "load_scenario"]

FOLDER_PREFIX = "scenario_"
QUESTION_FILE = "question.txt"
GOLD_FILE = "groundtruth.txt"
RUBRIC_FILE = "groundtruth_eval.json"
META_FILE = "scenario_meta.json"


class Scenario(Record):
    """A gold answer and its rubric. `mode` is None for a structured scenario."""

    id: str
    question: str | None
    mode: str | None
    gold: object
    gold_text: str
    required: tuple[Concept, ...] | None
    optional: tuple[Concept, ...] | None
    rubric_mode: str | None
    digest: str

    # Each load is its own key for caches of what is derived from it.
    __hash__ = object.__hash__
    __eq__ = object.__eq__


def load_scenario(folder: str | os.PathLike[str]) -> Scenario:
    """Read a `scenario_<id>` folder. Raise ScenarioError if it cannot be scored."""
    if not os.path.isdir(folder):
        raise ScenarioError(f"{folder} is not a folder. Name a scenario's folder, which holds {GOLD_FILE}.")
    inside = os.path.join(folder, "")
    gold_path, rubric_path, question_path = inside + GOLD_FILE, inside + RUBRIC_FILE, inside + QUESTION_FILE
    refuse_other_scorers(inside + META_FILE)
    if os.path.isdir(inside + "turns"):
        raise UnsupportedScenarioError(
            f"{inside}turns/: scenarios with several turns are not supported. Leave this one out."
        )
    rubric = read_rubric(rubric_path)
    gold_text = without_fence(read_text(gold_path).lstrip("\ufeff"))
    gold = _parse_gold(gold_text, gold_path)
    key = as_mode(gold.pairs[0][0]) if isinstance(gold, Object) and len(gold.pairs) == 1 else None
    required = read_concepts(rubric, "required_terms", rubric_path)
    optional = read_concepts(rubric, "optional_terms", rubric_path)
    if required is not None and key not in MODES:
        raise ScenarioError(
            f"{gold_path} is not an object with exactly one of the keys {', '.join(MODES)}, but "
            f"{RUBRIC_FILE} has required_terms. Correct the gold's key, or remove required_terms."
        )
    return Scenario(
        id=os.path.basename(os.path.abspath(folder)).removeprefix(FOLDER_PREFIX),
        question=read_text(question_path) if os.path.lexists(question_path) else None,
        mode=key if key in MODES else None,
        gold=gold,
        gold_text=gold_text,
        required=required,
        optional=optional,
        rubric_mode=None if rubric.get("mode") is None else as_mode(to_json(rubric["mode"]).strip('"')),
        digest=_digest(gold, required, optional),
    )


def _parse_gold(text: str, path: str) -> object:
    gold = whole_value(text, join_strings=False)
    if gold is NO_VALUE:
        if text.startswith(("```", "~~~")):
            raise ScenarioError(
                f"{path} has a code fence that does not enclose all of it. Keep only the answer."
            )
        if text.startswith(("{", "[")) or (text.startswith("(") and text.count("(") > text.count(")")):
            raise ScenarioError(f"{path} opens like an object or a list but {syntax_fault(text)}")
        gold = text
    if isinstance(gold, str) and not gold.strip():
        raise ScenarioError(f"{path} is empty. Write the gold answer in it.")
    if is_too_deep(gold):
        raise ScenarioError(f"{path} is more than {MAX_DEPTH} levels deep. Flatten it.")
    pending = [gold]
    while pending:
        value = pending.pop()
        if isinstance(value, Object) and len(dict(value.pairs)) < len(value.pairs):
            raise ScenarioError(f"{path} has the same key twice in one object. Keep one.")
        pending += children(value)
    return gold


def _digest(gold: object, *groups: tuple[Concept, ...] | None) -> str:
    """Of what is scored, not of the files: reformatting them or editing a note changes nothing."""
    terms = [
        group and [[concept.name, *[form.text for form in concept.forms]] for concept in group]
        for group in groups
    ]
    return f"{crc32(ascii((to_json(gold), terms)).encode()):08x}"
