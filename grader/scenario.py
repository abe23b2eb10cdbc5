"""Load a scenario's folder with the method that scores it, or refuse it."""

from __future__ import annotations

import os

from grader.errors import UnsupportedScenarioError
from grader.loading.fields import shown
from grader.loading.folder import META_FILE, ScenarioFolder
from grader.methods.protocol import Scenario


def load_scenario(folder: str | os.PathLike[str]) -> Scenario:
    """Read a scenario.

    Args:
        folder: A `scenario_<id>` folder, which holds `groundtruth.txt`.

    Raises:
        ScenarioError: It cannot be scored. The message names the file and the fix.

    Example:
        >>> scenario = load_scenario("harbor_tasks/examples/suite/scenario_105")
        >>> scenario.id, scenario.mode
        ('105', 'response')
    """
    from grader.methods.table import METHODS

    files = ScenarioFolder(folder)
    for method in map(method_named, METHODS.get(files.scoring_method, ())):
        if method.claims(files):
            return method(files)
    raise UnsupportedScenarioError(
        f"{files.path(META_FILE)}: scoring_method {shown(files.meta.get('scoring_method'))} is not "
        f"supported, only {', '.join(METHODS)}. Leave this scenario out."
    )


def method_named(dotted_name: str) -> type[Scenario]:
    """Import a method by the name that the table and a task's settings give it."""
    module, _, name = dotted_name.rpartition(".")
    method: type[Scenario] = getattr(__import__(module, fromlist=[name]), name)
    return method


def method_name(scenario: Scenario) -> str:
    return f"{type(scenario).__module__}.{type(scenario).__name__}"
