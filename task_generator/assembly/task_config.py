"""A task's `task.toml`: our defaults, the template's settings over them, and our wiring over both."""

import re
import tomllib
from functools import cache, partial
from pathlib import Path
from typing import Any

import tomli_w

from grader import ScenarioError
from grader.errors import InputError
from task_generator.templating.placeholders import (
    QUESTION,
    Filler,
    Placeholders,
    filler,
    in_quotes,
    unsafe_question,
)
from task_generator.templating.template import BUILT_IN, CONFIG, Template

Toml = dict[str, Any]

_VERSION = "<version>"
# These would swap the verifier's image, or keep the grader from starting in it.
_WIRING = ("docker_image", "workdir", "os", "healthcheck")
_COMMANDS = ("command", "headers")
_HOST_VARIABLE = re.compile(r"\s*\$\{.*\}\s*")


class TaskConfig:
    """The whole file; and, for the version, the settings of the agent's `run` and those of `grading`."""

    def __init__(self, template: Template, org: str) -> None:
        path = template.folder / CONFIG
        settings = _wired(template, org, path)
        self._question_keys = _question_keys(settings, ())
        for keys in self._question_keys:
            if set(keys).intersection(_COMMANDS):
                raise unsafe_question(f"{path}: {'.'.join(keys)}")
        verifier = dict(settings["verifier"])
        rest = ("task", "metadata", "solution", "source", "schema_version", "version", "verifier")
        run = {key: settings[key] for key in settings if key not in rest}
        # A re-score cannot collect again, so a template's hooks count as part of the agent's run. Ours counts
        # as it read in version 0.1.0, so that mending it makes nobody run their agents again.
        *their_hooks, our_hook = verifier.pop("collect")
        run["collect"] = [*their_hooks, our_hook | {"command": _built_in("major-version.salt")}]
        self.run_text = tomli_w.dumps(_sorted(run))
        self.run = filler(self.run_text, in_quotes)
        self.grading = filler(tomli_w.dumps(_sorted(verifier)), in_quotes)
        self._halves = cache(partial(_halves, settings))

    def around_version(self, values: Placeholders, scoring_method: str) -> tuple[str, str]:
        """The file's text before and after the version, which is derived from it."""
        if any("env" in keys for keys in self._question_keys) and _HOST_VARIABLE.fullmatch(values.question):
            raise ScenarioError(
                f"The question of scenario {values.id} would be read by Harbor as a variable of the host. "
                "Reword it."
            )
        before, after = self._halves(scoring_method)
        return before(values), after(values)


def _halves(settings: Toml, scoring_method: str) -> tuple[Filler, Filler]:
    metadata = settings["metadata"] | {"scoring_method": scoring_method}
    text = tomli_w.dumps(settings | {"metadata": metadata}, multiline_strings=True)
    before, _, after = text.partition(f'"{_VERSION}"')
    return filler(before, in_quotes), filler(after, in_quotes)


def _built_in(name: str) -> str:
    return (BUILT_IN / name).read_text("utf-8")


def _wired(template: Template, org: str, path: Path) -> Toml:
    defaults = tomllib.loads(_built_in(f"default/{CONFIG}"))
    if template.uses_our_image:
        defaults["agent"]["user"] = "agent"
    settings = _merged(defaults, template.settings, f"{path}: ")
    verifier = settings["verifier"]
    for name in ("environment", "verifier", "solution"):
        _refuse_other_than_text(settings.get(name), f"{path}: {name}")
    if "steps" in settings:
        raise InputError(f"{path}: a scenario is one step. Remove [[steps]].")
    if not isinstance(hooks := verifier.get("collect", []), list):
        raise InputError(f"{path}: verifier.collect must be a list. Write it as [[verifier.collect]].")
    ours = {"name": f"{org}/{{{{ category }}}}-{{{{ id }}}}", "version": _VERSION}
    settings["task"] = {**ours, **settings["task"], **ours}
    settings["metadata"]["scenario_id"] = "{{ id }}"
    verifier.pop("user", None)
    verifier["environment_mode"] = "separate"
    verifier["environment"] = {
        key: value for key, value in verifier["environment"].items() if key not in _WIRING
    }
    verifier["collect"] = [*hooks, {"command": _built_in("collect.sh"), "user": "root", "timeout_sec": 120.0}]
    return settings


def _merged(ours: Toml, theirs: Toml, where: str) -> Toml:
    merged = ours | theirs
    for key in ours.keys() & theirs.keys():
        if isinstance(ours[key], dict):
            if not isinstance(theirs[key], dict):
                raise InputError(f"{where}{key} must be a table. Write it as [{key}].")
            merged[key] = _merged(ours[key], theirs[key], f"{where}{key}.")
        elif isinstance(ours[key], float) and type(theirs[key]) not in (int, float):
            raise InputError(f"{where}{key} must be a number of seconds, without quotes.")
    return merged


def _refuse_other_than_text(section: object, where: str) -> None:
    """Harbor passes over a task with `PORT = 5984` among its variables, and does not say why."""
    variables = section.get("env") if isinstance(section, dict) else None
    for name, value in variables.items() if isinstance(variables, dict) else ():
        if not isinstance(value, str):
            raise InputError(f"{where}.env.{name} must be text. Put it in quotes.")


def _question_keys(value: object, keys: tuple[str, ...]) -> list[tuple[str, ...]]:
    if isinstance(value, dict):
        return [found for key, child in value.items() for found in _question_keys(child, (*keys, key))]
    if isinstance(value, list):
        return [found for child in value for found in _question_keys(child, keys)]
    return [keys] if isinstance(value, str) and QUESTION.search(value) else []


def _sorted(table: Toml) -> Toml:
    """Reordering a template's settings must not cost a run of the agent."""
    return {key: _sorted(value) if isinstance(value, dict) else value for key, value in sorted(table.items())}
