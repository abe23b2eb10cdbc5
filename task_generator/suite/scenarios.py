"""Read a suite into one record per scenario. A scenario's faults are recorded, not raised."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader import Scenario, ScenarioError, load_scenario
from grader.errors import InputError, UnsupportedScenarioError
from grader.loading.folder import FOLDER_PREFIX, GOLD_FILE, META_FILE, QUESTION_FILE, RUBRIC_FILE
from task_generator.suite.agent_files import AgentFiles, DataFile
from task_generator.suite.manifest import MANIFEST_FILE
from task_generator.suite.names import NAME_RULE, is_name

__all__ = ["DataFile", "IncompleteScenarioError", "Source", "Suite", "read_suite"]

_OWN_FILES = (QUESTION_FILE, GOLD_FILE, RUBRIC_FILE, META_FILE, MANIFEST_FILE)
_DIGITS = re.compile("([0-9]+)")


class IncompleteScenarioError(ScenarioError):
    """A folder with no question or no gold, as where part of a suite is handed out separately."""


class Source(NamedTuple):
    """One scenario. It can become a task if `error` is None, and then `scenario` and `question` are set.

    `error` is an UnsupportedScenarioError if the scenario is sound but needs another scorer.
    `files` are all that the agent is given beside the question. `warnings` are about those files.
    """

    id: str
    folder: Path
    scenario: Scenario | None = None
    error: ScenarioError | None = None
    question: str | None = None
    files: tuple[DataFile, ...] = ()
    warnings: tuple[str, ...] = ()


class Suite:
    """A folder of `scenario_<id>` folders. `ids` are in natural order: 2 comes before 10."""

    def __init__(self, root: str | os.PathLike[str], with_shared: bool = True) -> None:
        self.root = Path(root)
        if not self.root.is_dir():
            raise InputError(f"{root} is not a folder. Name the folder that holds the scenario_<id> folders.")
        self._agent_files = AgentFiles(root, with_shared)
        self._folders: dict[str, list[os.DirEntry[str]]] = {}
        ids = set()
        for entry in os.scandir(root):
            if entry.name.lower().startswith(FOLDER_PREFIX) and not entry.is_file():
                self._folders.setdefault(entry.name.lower(), []).append(entry)
                ids.add(entry.name[len(FOLDER_PREFIX) :])
        if not ids:
            hint = "the folder above it" if (self.root / GOLD_FILE).exists() else "the folder that holds them"
            raise InputError(f"{root} has no scenario_<id> folders. Name {hint}.")
        self.ids = sorted(ids, key=natural_order)

    def read(self, scenario_id: str) -> Source:
        """Read one of `ids`."""
        name = FOLDER_PREFIX + scenario_id
        folder = self.root / name
        source = Source(scenario_id, folder)
        try:
            self._check_name(scenario_id)
            present = self._own_files(name)
            scenario = _load(folder, present)
            source = Source(scenario_id, folder, scenario, None, scenario.question)
            _check_texts(scenario, folder)
            files, warnings = self._agent_files.of(name, MANIFEST_FILE in present)
        except OSError as error:
            fault = ScenarioError(f"{error.filename or folder} cannot be read: {error.strerror}.")
            return source._replace(error=fault)
        except ScenarioError as error:
            return source._replace(error=error)
        return source._replace(files=files, warnings=warnings)

    def _check_name(self, scenario_id: str) -> None:
        name = FOLDER_PREFIX + scenario_id
        entry, *twins = self._folders[name.lower()]
        if twins:
            names = " and ".join(sorted(twin.name for twin in (entry, *twins)))
            raise ScenarioError(
                f"{self.root}: {names} differ only in case, so their tasks would share a folder on macOS "
                "and Windows, and a name in Docker. Rename one."
            )
        if entry.name != name:
            raise ScenarioError(f"{entry.path} must start in lower case. Rename it to {name}.")
        if not is_name(scenario_id):
            raise ScenarioError(f'{entry.path}: the id "{scenario_id}" makes no task name. {NAME_RULE}')
        if entry.is_symlink():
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


def _load(folder: Path, present: set[str]) -> Scenario:
    try:
        return load_scenario(folder)
    except ScenarioError as error:
        if GOLD_FILE in present or isinstance(error, UnsupportedScenarioError):
            raise
        raise IncompleteScenarioError(
            f"{folder / GOLD_FILE} is missing. Write the gold answer in it."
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


def read_suite(root: str | os.PathLike[str], ids: Iterable[str] | None = None) -> list[Source]:
    """Every scenario of a suite, or those with `ids`. Raise InputError if `root` is no suite."""
    suite = Suite(root)
    return [suite.read(scenario_id) for scenario_id in (suite.ids if ids is None else ids)]


def natural_order(name: str) -> tuple[list[str], str]:
    return [part.zfill(20) if part.isdigit() else part for part in _DIGITS.split(name)], name
