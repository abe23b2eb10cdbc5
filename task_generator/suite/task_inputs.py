"""What a scenario's task is made from. A scenario's faults are recorded, not raised."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from grader import Scenario, ScenarioError
from grader.errors import UnsupportedScenarioError
from grader.loading.fields import read_fields
from grader.loading.folder import (
    FOLDER_PREFIX,
    GOLD_FILE,
    META_FILE,
    QUESTION_FILE,
    RUBRIC_FIELDS,
    RUBRIC_FILE,
)
from task_generator.names import NAME_RULE, is_name
from task_generator.suite.agent_files import AgentFiles, DataFile
from task_generator.suite.manifest import MANIFEST_FILE
from task_generator.suite.scenarios import Suite, meta_category

_OWN_FILES = (QUESTION_FILE, GOLD_FILE, RUBRIC_FILE, META_FILE, MANIFEST_FILE)


class IncompleteScenarioError(ScenarioError):
    """A folder with no question or no gold, as where part of a suite is handed out separately."""


class TaskInput(NamedTuple):
    """One scenario. It can become a task if `error` is None, and then `scenario` and `question` are set.

    `error` is an UnsupportedScenarioError if the scenario is sound but needs another scorer.
    `files` are all that the agent is given beside the question. `warnings` are about those files, and
    `absent` are the paths that the manifest names in vain. `rubric` has the rubric's fields as they were
    written. `category` is the one in a task's name, unless a profile gives another.
    """

    id: str
    folder: Path
    scenario: Scenario | None = None
    error: ScenarioError | None = None
    question: str | None = None
    files: tuple[DataFile, ...] = ()
    warnings: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    rubric: Mapping[str, object] = {}
    category: str = ""


class TaskInputReader:
    """Without `with_shared`, the suite's `shared/` is left for the environment to mount."""

    def __init__(self, suite: Suite, with_shared: bool = True) -> None:
        self.suite, self.root = suite, suite.root
        self._agent_files = AgentFiles(suite.root, with_shared)
        self._spellings: dict[str, list[str]] = {}
        for name in sorted(suite.folder_names):
            self._spellings.setdefault(name.lower(), []).append(name)

    def read(self, scenario_id: str) -> TaskInput:
        """Read one of the suite's scenarios."""
        name = FOLDER_PREFIX + scenario_id
        folder = self.root / name
        given = TaskInput(scenario_id, folder)
        try:
            self._check_name(scenario_id)
            present = self._own_files(name)
            scenario = _load(self.suite, scenario_id, present)
            rubric = read_fields(f"{folder}/{RUBRIC_FILE}", RUBRIC_FIELDS) if RUBRIC_FILE in present else {}
            stated = meta_category(folder) if META_FILE in present else None
            given = given._replace(
                scenario=scenario, question=scenario.question, rubric=rubric, category=stated or scenario.name
            )
            _check_texts(scenario, folder)
            files, warnings, absent = self._agent_files.of(name, MANIFEST_FILE in present)
        except OSError as error:
            fault = ScenarioError(f"{error.filename or folder} cannot be read: {error.strerror}.")
            return given._replace(error=fault)
        except ScenarioError as error:
            return given._replace(error=error)
        return given._replace(files=files, warnings=warnings, absent=absent)

    def _check_name(self, scenario_id: str) -> None:
        name = FOLDER_PREFIX + scenario_id
        if len(spellings := self._spellings[name.lower()]) > 1:
            names = " and ".join(spellings)
            raise ScenarioError(
                f"{self.root}: {names} differ only in case, so their tasks would share a folder on macOS "
                "and Windows, and a name in Docker. Rename one."
            )
        if spellings != [name]:
            self.suite.scenario(scenario_id)  # Raises, and says how to spell it.
        if not is_name(scenario_id):
            raise ScenarioError(f'{self.root / name}: the id "{scenario_id}" makes no task name. {NAME_RULE}')
        if os.path.islink(f"{self.root}/{name}"):
            self._agent_files.resolve(name)

    def _own_files(self, name: str) -> set[str]:
        """Those of the files with a meaning that are there."""
        entries = {entry.name: entry for entry in os.scandir(f"{self.root}/{name}")}
        for found, entry in entries.items():
            if found in _OWN_FILES:
                if not entry.is_symlink():
                    continue
                if found in (QUESTION_FILE, MANIFEST_FILE):
                    self._agent_files.refuse_answers(f"{name}/{found}")
                else:
                    self._agent_files.resolve(f"{name}/{found}")
                continue
            # Notepad adds `.txt` to whatever it saves.
            for meant in (found.lower(), found.lower().removesuffix(".txt")):
                if meant in _OWN_FILES and meant not in entries:
                    raise ScenarioError(
                        f"{entry.path} would not be read under that name. Rename it to {meant}."
                    )
        return entries.keys() & _OWN_FILES


def _load(suite: Suite, scenario_id: str, present: set[str]) -> Scenario:
    try:
        return suite.scenario(scenario_id)
    except ScenarioError as error:
        if GOLD_FILE in present or isinstance(error, UnsupportedScenarioError):
            raise
        raise IncompleteScenarioError(
            f"{suite.folder(scenario_id) / GOLD_FILE} is missing. Write the gold answer in it."
        ) from error


def _check_texts(scenario: Scenario, folder: Path) -> None:
    if scenario.question is None:
        raise IncompleteScenarioError(
            f"{folder / QUESTION_FILE} is missing. Write the agent's question in it."
        )
    if not scenario.question.strip("\ufeff").strip():
        raise ScenarioError(f"{folder / QUESTION_FILE} is empty. Write the agent's question in it.")
    for name, text in (QUESTION_FILE, scenario.question), (GOLD_FILE, scenario.gold_text):
        if "\0" in text:
            raise ScenarioError(
                f"{folder / name} holds a NUL character, as when UTF-16 is added to UTF-8. "
                "Save it again as UTF-8."
            )
