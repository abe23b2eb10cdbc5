"""A scenario's files, parsed: what a scoring method is loaded from."""

from __future__ import annotations

import os
from collections.abc import Container
from functools import cached_property

from grader.answers.objects import as_mode
from grader.answers.parsing import whole_value, without_fence
from grader.answers.values import MAX_DEPTH, NO_VALUE, Object, children, is_too_deep, to_json
from grader.errors import ScenarioError, UnsupportedScenarioError
from grader.loading.fields import read_fields, syntax_fault
from grader.text.files import read_text

FOLDER_PREFIX = "scenario_"
QUESTION_FILE = "question.txt"
GOLD_FILE = "groundtruth.txt"
RUBRIC_FILE = "groundtruth_eval.json"
META_FILE = "scenario_meta.json"
DEFAULT_SCORING_METHOD = "static_json"
META_FIELDS = ("scoring_method",)
RUBRIC_FIELDS = ("required_terms", "optional_terms", "forbidden_terms", "mode")
# Settings that change a score under some method. One that a method does not read is worth a word.
_META_SETTINGS = ("match", "numeric_tolerance", "relative_tolerance", "f1_pass_threshold")
_RUBRIC_SETTINGS = ("keys", "required_terms", "forbidden_terms")


class ScenarioFolder:
    """Each file is read when it is first asked for, so an unsupported scenario needs no gold."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        if not os.path.isdir(folder):
            raise ScenarioError(
                f"{folder} is not a folder. Name a scenario's folder, which holds {GOLD_FILE}."
            )
        self._inside = os.path.join(folder, "")
        self.id = os.path.basename(os.path.abspath(folder)).removeprefix(FOLDER_PREFIX)
        self.meta = read_fields(self.path(META_FILE), META_FIELDS)
        method = self.meta.get("scoring_method")
        self.scoring_method = DEFAULT_SCORING_METHOD if method is None else str(method).strip().lower()
        if os.path.isdir(self.path("turns")):
            raise UnsupportedScenarioError(
                f"{self.path('turns')}/: scenarios with several turns are not supported. Leave this one out."
            )

    def path(self, name: str) -> str:
        return self._inside + name

    def settings_beyond(self, read: Container[str]) -> list[str]:
        """The scoring settings that are given here and are not in `read`, each after its file's name."""
        given = [(META_FILE, name) for name in _META_SETTINGS if self.meta.get(name) is not None]
        given += [(RUBRIC_FILE, name) for name in _RUBRIC_SETTINGS if self.rubric.get(name) is not None]
        return [f"{file}: {name}" for file, name in given if name not in read]

    @cached_property
    def question(self) -> str | None:
        path = self.path(QUESTION_FILE)
        return read_text(path) if os.path.lexists(path) else None

    @cached_property
    def rubric(self) -> dict[str, object]:
        return read_fields(self.path(RUBRIC_FILE), RUBRIC_FIELDS)

    @property
    def rubric_mode(self) -> str | None:
        """The mode that the rubric's author expects."""
        mode = self.rubric.get("mode")
        return None if mode is None else as_mode(to_json(mode).strip('"'))

    @cached_property
    def gold_text(self) -> str:
        return without_fence(read_text(self.path(GOLD_FILE)).lstrip("\ufeff"))

    @cached_property
    def gold(self) -> object:
        return _parse_gold(self.gold_text, self.path(GOLD_FILE))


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
