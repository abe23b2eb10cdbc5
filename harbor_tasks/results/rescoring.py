"""Score a saved answer again, and set the new score against an earlier one."""

import os
from functools import lru_cache
from typing import NamedTuple

from grader import Grade, ScenarioError
from grader.errors import UnsupportedScenarioError
from grader.grading import grade_text
from grader.signature import Settings, Signature
from harbor_tasks.results.changes import compare
from harbor_tasks.results.result import REWORDED, Result
from harbor_tasks.sources.saved import SavedAnswer
from task_generator.suite.scenarios import Suite, UnknownScenarioError


class Overrides(NamedTuple):
    """The settings that were asked for. Each changes only what it names; None leaves a setting as it was."""

    rule: str | None = None
    threshold: float | None = None
    reward: str | None = None
    ignore_mode: bool | None = None

    def over(self, settings: Settings) -> Settings:
        return settings._replace(**{name: new for name, new in self._asdict().items() if new is not None})


AS_RECORDED = Overrides()


class Earlier(NamedTuple):
    """A scoring to compare with, by how it differs from the new one."""

    suite: Suite | None = None
    settings: Overrides = AS_RECORDED

    @staticmethod
    def of(
        suite: str | os.PathLike[str] | None, rule: str | None, threshold: float | None
    ) -> "Earlier | None":
        """None if nothing differs."""
        if suite is None and rule is None and threshold is None:
            return None
        return Earlier(None if suite is None else Suite(suite), Overrides(rule, threshold))


def rescored(
    saved: SavedAnswer, group: str, suite: Suite, overrides: Overrides, earlier: Earlier | None
) -> Result:
    settings = _settings(saved.recorded.signature if saved.recorded else saved.job_signature, overrides)
    try:
        before = _grade_earlier(saved, suite, settings, earlier) if earlier else saved.recorded
        scenario = suite.scenario(saved.scenario_id)
        text = saved.answer_to(scenario)
    except ScenarioError as error:
        return unscored(saved, group, _reason_for(error), str(error))
    except OSError as error:
        return unscored(saved, group, "unreadable_record", f"{error.filename}: {error.strerror}")
    if saved.unscored:
        return unscored(saved, group, saved.unscored, saved.detail)
    grade = grade_text(scenario, text, settings, saved.too_large)
    category = suite.stated_category(scenario.id) or saved.category or scenario.name
    result = Result(saved, group, grade, grade.reason, category, scenario.question)
    if saved.question is not None and scenario.question and saved.question != scenario.question:
        result.detail = REWORDED
    if before:
        result.before, result.change = compare(before, grade)
    return result


def unscored(saved: SavedAnswer, group: str, reason: str, detail: str | None) -> Result:
    return Result(saved, group, None, reason, saved.category, saved.question, detail)


@lru_cache
def _settings(recorded: Signature | None, overrides: Overrides) -> Settings:
    return overrides.over((recorded.settings if recorded else None) or Settings())


def _grade_earlier(saved: SavedAnswer, suite: Suite, settings: Settings, earlier: Earlier) -> Grade | None:
    try:
        scenario = (earlier.suite or suite).scenario(saved.scenario_id)
    except ScenarioError:
        return None  # The summary counts the answers that have a "before".
    return grade_text(scenario, saved.answer_to(scenario), earlier.settings.over(settings), saved.too_large)


def _reason_for(error: ScenarioError) -> str:
    if isinstance(error, UnknownScenarioError):
        return "unknown_scenario"
    return "unsupported_scenario" if isinstance(error, UnsupportedScenarioError) else "invalid_scenario"
