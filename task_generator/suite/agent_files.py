"""Choose the files of a suite that an agent is given, and refuse those that would leak."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from grader import ScenarioError
from grader.loading.folder import FOLDER_PREFIX, QUESTION_FILE
from grader.text.counting import first_few
from task_generator.suite.manifest import MANIFEST_FILE, named_paths
from task_generator.suite.saved_options import OPTIONS_FILE
from task_generator.suite.withheld import VERDICTS_FILE, holds_answers, is_hidden, is_notes, looks_like_data

SHARED_FOLDER = "shared"
DATA_FOLDER = "data"
# At a suite's root. Verdicts hold right answers.
_PRIVATE_FILES = (VERDICTS_FILE, OPTIONS_FILE)
_MOST_NAMED = 20
_DRIVE = re.compile("[A-Za-z]:/")


class DataFile(NamedTuple):
    """`source` is a real, absolute path. `destination` is under the task's `environment/scenario_<id>/`."""

    source: str
    destination: str


class GivenFiles(NamedTuple):
    files: tuple[DataFile, ...] = ()
    warnings: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()


class AgentFiles:
    """One suite's view for agents. Without `with_shared`, `shared/` is left for the environment to mount."""

    def __init__(self, root: str | os.PathLike[str], with_shared: bool) -> None:
        self._shown_root = os.path.join(root, "")
        self._root = os.path.join(os.path.realpath(root), "")
        self._with_shared = with_shared
        self._named: dict[tuple[str, str], GivenFiles] = {}

    def of(self, folder: str, has_manifest: bool) -> GivenFiles:
        """The files for the scenario in `folder`, which like all paths here is from the suite's root."""
        return self._named_by_manifest(folder) if has_manifest else self._data_folder(folder)

    def resolve(self, path: str) -> str:
        """Where `path` really is, once links are followed."""
        real = os.path.realpath(self._root + path)
        if not (real + "/").startswith(self._root):
            raise ScenarioError(
                f"{self._shown_root}{path} leads out of the suite, to {real}. Put a copy inside the suite."
            )
        if not os.path.exists(real):
            raise ScenarioError(f"{self._shown_root}{path} is a broken link. Mend or remove it.")
        return real[len(self._root) :]

    def refuse_answers(self, path: str) -> str:
        """Resolve a path that the agent is to see."""
        real = self.resolve(path)
        if self._is_answer(path) or self._is_answer(real) or self._is_in_a_task(real):
            link = "" if real == path else f" leads to {real}, which"
            raise ScenarioError(
                f"{self._shown_root}{path}{link} holds answers, or is named as if it did, and the agent must "
                "not see those. Leave it out or, if it is data, rename it."
            )
        return real

    def _data_folder(self, folder: str) -> GivenFiles:
        """All of `data/`. A file outside it may be a solution, or data that was meant to be given."""
        real = self.resolve(folder)
        loose = sorted(self._loose_files(real, ""))
        if DATA_FOLDER in loose and os.path.isdir(f"{self._root}{real}/{DATA_FOLDER}"):
            loose.remove(DATA_FOLDER)
            files, warnings, _ = self._gather(f"{folder}/{DATA_FOLDER}", DATA_FOLDER, whole=True)
            left_out = [
                f"{self._shown_root}{folder}/{name} is outside {DATA_FOLDER}/, so the agent does not get it. "
                f"If it is data, move it into {DATA_FOLDER}/, and if not, out of the scenario."
                for name in loose
            ]
            return GivenFiles(files, (*warnings, *left_out))
        if loose:
            raise ScenarioError(
                f"{self._shown_root}{folder} has files that may or may not be for the agent: "
                f"{first_few(loose, _MOST_NAMED)}. Move the agent's files into {DATA_FOLDER}/, or "
                f"name them in {MANIFEST_FILE}, which may be {{}} to give none."
            )
        return GivenFiles()

    def _loose_files(self, folder: str, inside: str) -> Iterator[str]:
        """What a scenario's folder holds that could be data. Links and `data/` are listed, not entered."""
        for entry in list(os.scandir(f"{self._root}{folder}/{inside}")):
            name = inside + entry.name
            if name != DATA_FOLDER and self._is_passed_over(f"{folder}/{name}", entry, whole=False):
                continue
            if name != DATA_FOLDER and entry.is_dir(follow_symlinks=False):
                yield from self._loose_files(folder, f"{name}/")
            else:
                yield name

    def _named_by_manifest(self, folder: str) -> GivenFiles:
        manifest = f"{self._shown_root}{folder}/{MANIFEST_FILE}"
        files: dict[str, DataFile] = {}
        warnings: list[str] = []
        absent = []
        for name in named_paths(manifest):
            try:
                chosen = self._find(folder, name)
            except ScenarioError as error:
                raise ScenarioError(f'{manifest} names "{name}", but {error}') from error
            if chosen is None:
                warnings.append(f'{manifest} names "{name}", which is absent. Add it, or correct the path.')
                absent.append(name)
                continue
            warnings += chosen.warnings
            for file in chosen.files:
                if files.setdefault(file.destination, file) != file:
                    raise ScenarioError(
                        f'{manifest} names two files called "{file.destination}". Rename one.'
                    )
        return GivenFiles(tuple([files[name] for name in sorted(files)]), tuple(warnings), tuple(absent))

    def _find(self, folder: str, name: str) -> GivenFiles | None:
        """Look in the scenario's folder, then from the suite's root."""
        if name.startswith(("/", "~/")) or _DRIVE.match(name):
            raise ScenarioError("an absolute path leads out of the suite. Write it from the suite's root.")
        paths = [os.path.normpath(f"{folder}/{name}"), os.path.normpath(name)]
        if not name.isascii():  # macOS and Linux spell accents differently.
            paths = [
                form for path in paths for form in (path, normalize("NFC", path), normalize("NFD", path))
            ]
        inside = [path for path in paths if path.partition("/")[0] != ".."]
        for path in map(os.fsdecode, map(str.encode, inside)):  # The same bytes in any locale.
            top, _, rest = path.partition("/")
            if top == SHARED_FOLDER and not self._with_shared and not holds_answers(path):
                return GivenFiles()
            key = (path, rest if top == folder else "" if path == "." else path)
            if key not in self._named and os.path.lexists(self._root + path):
                self._named[key] = self._gather(*key)
            if key in self._named:
                return self._named[key]
        if inside != paths and not any(path.startswith(f"{SHARED_FOLDER}/") for path in inside):
            raise ScenarioError("that leads out of the suite. Put a copy inside the suite.")
        return None

    def _gather(self, path: str, destination: str, whole: bool = False) -> GivenFiles:
        """With `whole`, as for `data/`, notes are given too, and a task that is left out is named."""
        warnings: list[str] = []
        # With no destination, it is a scenario's own folder or the suite: its contents are judged one by one.
        real = self.refuse_answers(path) if destination else self.resolve(path)
        files = self._walk(real, destination, (), whole, warnings)
        return GivenFiles(tuple(sorted(files, key=lambda file: file.destination)), tuple(sorted(warnings)))

    def _walk(
        self, real: str, destination: str, above: tuple[str, ...], whole: bool, warnings: list[str]
    ) -> Iterator[DataFile]:
        if os.path.isfile(self._root + real):
            yield DataFile(self._root + real, destination)
            return
        if real in above:
            raise ScenarioError(
                f"{self._shown_root}{above[-1]} has a link to a folder above it. Remove the link."
            )
        if not os.path.isdir(self._root + real):
            raise ScenarioError(f"{self._shown_root}{real} is a pipe or a device, not a file. Remove it.")
        for entry in list(os.scandir(self._root + real)):
            path = os.path.join(real, entry.name)
            if not self._is_passed_over(path, entry, whole):
                is_second_name = entry.is_symlink() or self._is_private(path)
                child = self.refuse_answers(path) if is_second_name else path
                inner = os.path.join(destination, entry.name)
                yield from self._walk(child, inner, (*above, real), whole, warnings)
            elif looks_like_data(entry.name) and not _is_private_name(path):
                warnings.append(
                    f"{self._shown_root}{path} is kept from the agent because of its name. "
                    "If it is data, rename it."
                )
            elif whole and _is_task(entry.path):
                warnings.append(
                    f"{self._shown_root}{path} is a Harbor task, so it is kept from the agent. "
                    "If it is data, rename its task.toml."
                )

    def _is_passed_over(self, path: str, entry: os.DirEntry[str], whole: bool) -> bool:
        """Whether a folder is given without this entry."""
        name, depth = entry.name, path.count("/")
        return (
            (depth <= 1 and name.lower().startswith((QUESTION_FILE, MANIFEST_FILE)))
            or _is_private_name(path)
            or holds_answers(name)
            or is_hidden(name)
            or (not whole and is_notes(name))
            or path in self._linked_answers
            or (entry.is_dir() and _is_task(entry.path))
        )

    def _is_answer(self, path: str) -> bool:
        top, _, rest = path.partition("/")
        return (
            holds_answers(rest if rest and top.startswith(FOLDER_PREFIX) else path)
            or path in self._linked_answers
            or self._is_private(path)
        )

    def _is_private(self, path: str) -> bool:
        """One of the suite's own files, under its name or through a link of either kind."""
        return _is_private_name(path) or any(
            os.path.exists(self._root + path) and os.path.samefile(self._root + path, private)
            for private in self._private_files
        )

    @cached_property
    def _private_files(self) -> list[str]:
        return list(filter(os.path.isfile, [self._root + name for name in _PRIVATE_FILES]))

    def _is_in_a_task(self, path: str) -> bool:
        while path:
            if _is_task(self._root + path):
                return True
            path = os.path.dirname(path)
        return False

    @cached_property
    def _linked_answers(self) -> set[str]:
        """Files with harmless names that some scenario's gold or rubric is a link to."""
        return {
            os.path.realpath(entry.path).removeprefix(self._root)
            for folder in os.scandir(self._root)
            if folder.name.startswith(FOLDER_PREFIX) and folder.is_dir() and os.access(folder.path, os.R_OK)
            for entry in os.scandir(folder.path)
            if entry.is_symlink() and holds_answers(entry.name)
        }


def _is_private_name(path: str) -> bool:
    """Backups count too, such as `verdicts.jsonl.orig`."""
    return "/" not in path and any(name in path.lower() for name in _PRIVATE_FILES)


def _is_task(folder: str) -> bool:
    """A Harbor task carries its answer in `solution/` and `tests/`."""
    return os.path.exists(folder + "/task.toml") and os.path.isdir(folder + "/tests")
