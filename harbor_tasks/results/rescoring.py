"""Score saved answers again, and set each new score against an earlier one."""

import os
from dataclasses import dataclass
from functools import lru_cache

from grader import Scenario, ScenarioError, load_scenario
from grader.errors import InputError, UnsupportedScenarioError
from grader.grading import grade_text
from grader.loading.folder import FOLDER_PREFIX
from grader.signature import DEFAULT_REWARD, Settings, Signature
from harbor_tasks.results.changes import describe_change
from harbor_tasks.results.rows import REWORDED, Row, scored_row, unscored_row
from harbor_tasks.sources.saved import SavedAnswer


class UnknownScenarioError(ScenarioError):
    """An id that the suite lacks."""


class Suite:
    """A folder of scenarios, each loaded once, when it is first needed."""

    def __init__(self, root: str | os.PathLike[str]) -> None:
        self.root = os.fspath(root)
        names = os.listdir(root) if os.path.isdir(root) else []
        self.ids = {name.removeprefix(FOLDER_PREFIX) for name in names if name.startswith(FOLDER_PREFIX)}
        if not self.ids:
            raise InputError(f"{root} holds no {FOLDER_PREFIX}<id> folder. Name the suite's root folder.")
        self._loaded: dict[str, Scenario | ScenarioError] = {}

    def folder(self, scenario_id: str) -> str:
        return os.path.join(self.root, FOLDER_PREFIX + scenario_id)

    def scenario(self, scenario_id: str) -> Scenario:
        """Raises ScenarioError for one that is unknown, unsupported or invalid."""
        loaded = self._loaded.get(scenario_id)
        if loaded is None:
            if scenario_id not in self.ids:
                raise UnknownScenarioError(f"{self.root} has no scenario of this id.")
            try:
                loaded = load_scenario(self.folder(scenario_id))
            except ScenarioError as error:
                loaded = error
            self._loaded[scenario_id] = loaded
        if isinstance(loaded, ScenarioError):
            raise loaded.with_traceback(None)
        return loaded


@dataclass(frozen=True)
class Rescorer:
    """Turns a saved answer into a row. A setting left as None is the one recorded, else the default.

    With no `before_` field set, the new score is compared with the recorded one.
    """

    suite: Suite
    rule: str | None = None
    threshold: float | None = None
    before_suite: Suite | None = None
    before_rule: str | None = None
    before_threshold: float | None = None

    def __call__(self, saved: SavedAnswer) -> Row:
        if saved.unscored:
            return unscored_row(saved, saved.unscored, saved.detail)
        try:
            scenario = self.suite.scenario(saved.scenario_id)
            text = saved.answer_to(scenario)
        except ScenarioError as error:
            return unscored_row(saved, _reason_for(error), str(error))
        except OSError as error:
            return unscored_row(saved, "unreadable_record", f"{error.filename}: {error.strerror}")
        before = saved.recorded
        rule, threshold, reward = settings_for(
            before.get("signature") if before else None, self.rule, self.threshold
        )
        row = scored_row(
            saved, grade_text(scenario, text, Settings(rule, threshold, reward), saved.too_large).to_dict()
        )
        if before and before.get("question") not in (None, scenario.question) and scenario.question:
            row["detail"] = REWORDED
        if self.before_suite or self.before_rule or self.before_threshold is not None:
            before = self._grade_before(saved, rule, threshold)
        if before:
            _compare(row, before)
        return row

    def _grade_before(self, saved: SavedAnswer, rule: str, threshold: float) -> Row | None:
        try:
            scenario = (self.before_suite or self.suite).scenario(saved.scenario_id)
        except ScenarioError:
            return None  # The summary counts the answers that have a "before".
        threshold = threshold if self.before_threshold is None else self.before_threshold
        text = saved.answer_to(scenario) if self.before_suite else saved.text
        return grade_text(
            scenario, text, Settings(self.before_rule or rule, threshold), saved.too_large
        ).to_dict()


@lru_cache
def settings_for(recorded: str | None, rule: str | None, threshold: float | None) -> tuple[str, float, str]:
    """Fill in what was not asked for from a recorded signature."""
    try:
        old = Signature.parse(recorded or "").settings or Settings()
    except ValueError:
        old = Settings()
    reward = old[2] if rule is None and threshold is None else DEFAULT_REWARD
    return rule or old[0], old[1] if threshold is None else threshold, reward


def _reason_for(error: ScenarioError) -> str:
    if isinstance(error, UnknownScenarioError):
        return "unknown_scenario"
    return "unsupported_scenario" if isinstance(error, UnsupportedScenarioError) else "invalid_scenario"


def _compare(row: Row, before: Row) -> None:
    score = before["score"]
    if "rule" not in before and _is_rounded_from(score, row["score"]):
        score = row["score"]
    row["before"] = {"score": score, "passed": before["passed"]}
    is_guarded = row["signature"].endswith("guarded") and before.get("guarded") != row["guarded"]
    if score != row["score"] or before["passed"] != row["passed"] or is_guarded:
        row["change"] = describe_change(before, row)


def _is_rounded_from(recorded: float, exact: float) -> bool:
    """Other scorers and spreadsheets keep three decimals, or a few more."""
    gap = abs(recorded - exact) - 1e-12
    return gap <= 0.00005 or (gap <= 0.0005 and round(recorded, 3) == recorded)
