"""A suite: a folder of scenarios, each loaded when it is first needed."""

import os
import re
from functools import cache, cached_property
from pathlib import Path

from grader import Scenario, ScenarioError, load_scenario
from grader.errors import InputError
from grader.loading.fields import read_fields, shown
from grader.loading.folder import FOLDER_PREFIX, GOLD_FILE, META_FIELDS, META_FILE
from grader.methods.table import METHODS
from grader.scenario import method_named
from task_generator.names import NAME_RULE, category_name, is_name

_DIGITS = re.compile("([0-9]+)")


class UnknownScenarioError(ScenarioError):
    """An id that the suite lacks."""


class Suite:
    """A folder of `scenario_<id>` folders. Making one only lists that folder, and it can be pickled.

    Args:
        root: The folder.
        profile: A profile that gives scenarios their categories. It leaves none of them out.

    Raises:
        InputError: `root` is no suite, or `profile` is no profile.

    Example:
        >>> suite = Suite("harbor_tasks/examples/suite")
        >>> suite.ids[:2], suite.scenario("105").mode, suite.category("105")
        (['101', '102'], 'response', 'car')
    """

    def __init__(self, root: str | os.PathLike[str], profile: str | os.PathLike[str] | None = None) -> None:
        self.root = Path(root)
        if not self.root.is_dir():
            raise InputError(f"{root} is not a folder. Name the folder that holds the scenario_<id> folders.")
        self.folder_names = {
            entry.name
            for entry in os.scandir(root)
            if entry.name.lower().startswith(FOLDER_PREFIX) and not entry.is_file()
        }
        self._ids = {name[len(FOLDER_PREFIX) :]: name for name in sorted(self.folder_names)}
        if not self._ids:
            hint = "the folder above it" if (self.root / GOLD_FILE).exists() else "the folder that holds them"
            raise InputError(f"{root} has no scenario_<id> folders. Name {hint}.")
        self._profile_categories = self._read_categories(Path(profile)) if profile else {}
        self._stated_categories: dict[str, str | None] = {}
        self._loaded: dict[str, Scenario | ScenarioError] = {}

    def __contains__(self, scenario_id: object) -> bool:
        return scenario_id in self._ids

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_loaded": {}}

    @cached_property
    def ids(self) -> list[str]:
        """In natural order: 2 comes before 10."""
        return sorted(self._ids, key=natural_order)

    def id_for(self, typed: str) -> str:
        """The id that a person means by `151` or `scenario_151`."""
        return typed if typed in self else typed.removeprefix(FOLDER_PREFIX)

    def folder(self, scenario_id: str) -> Path:
        return self.root / (FOLDER_PREFIX + scenario_id)

    def scenario(self, scenario_id: str) -> Scenario:
        """Load a scenario, once. It needs no question, and no data file is looked at.

        Raises:
            ScenarioError: It is invalid, or else an UnknownScenarioError or an UnsupportedScenarioError.
        """
        loaded = self._loaded.get(scenario_id)
        if loaded is None:
            try:
                loaded = self._load(scenario_id)
            except ScenarioError as error:
                loaded = error
            self._loaded[scenario_id] = loaded
        if isinstance(loaded, ScenarioError):
            raise loaded.with_traceback(None)
        return loaded

    def category(self, scenario_id: str) -> str | None:
        """The stated category, or else the method's name. None if the scenario then cannot be loaded."""
        try:
            return self.stated_category(scenario_id) or self.scenario(scenario_id).name
        except ScenarioError:
            return None

    def stated_category(self, scenario_id: str) -> str | None:
        """The first category that the profile gives a scenario, or else the one in its meta file."""
        if scenario_id not in self._stated_categories:
            stated = self._profile_categories.get(scenario_id) or self._meta_category(scenario_id)
            self._stated_categories[scenario_id] = stated
        return self._stated_categories[scenario_id]

    def _load(self, scenario_id: str) -> Scenario:
        if scenario_id not in self:
            raise UnknownScenarioError(f"{self.root} has no scenario of this id.")
        if (name := self._ids[scenario_id]) != FOLDER_PREFIX + scenario_id:
            raise ScenarioError(
                f"{self.root / name} must start in lower case. Rename it to {FOLDER_PREFIX}{scenario_id}."
            )
        return load_scenario(self.folder(scenario_id))

    def _meta_category(self, scenario_id: str) -> str | None:
        if scenario_id not in self:
            return None
        try:
            return meta_category(self.folder(scenario_id))
        except ScenarioError:
            return None  # `check` says what is wrong.

    def _read_categories(self, profile: Path) -> dict[str, str]:
        from task_generator.suite.profile import read_profile

        entries = reversed(read_profile(profile).entries)
        return {self.id_for(entry.id): entry.category for entry in entries if entry.category}


def meta_category(folder: Path) -> str | None:
    """The category in a scenario's meta file, as a task's name spells it."""
    typed = read_fields(f"{folder}/{META_FILE}", META_FIELDS).get("category")
    if typed is None or (isinstance(typed, str) and not typed.strip()):
        return None
    if not isinstance(typed, str) or not is_name(name := category_name(typed)):
        raise ScenarioError(f"{folder / META_FILE}: category {shown(typed)} makes no task name. {NAME_RULE}")
    return name


@cache
def default_categories() -> tuple[str, ...]:
    """The methods' names, one of which is the category of a scenario that states none."""
    return tuple(dict.fromkeys(method_named(name).name for names in METHODS.values() for name in names))


def natural_order(name: str) -> tuple[list[str], str]:
    """A key to sort by, in which `2` comes before `10`."""
    return [part.zfill(20) if index % 2 else part for index, part in enumerate(_DIGITS.split(name))], name
