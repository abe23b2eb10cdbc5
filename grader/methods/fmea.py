"""Failure mode and effects analysis: the F1 of the failure modes named, or of an object's facts."""

from __future__ import annotations

from grader.answers.objects import find_object
from grader.answers.values import Object, is_too_deep
from grader.checklist import Checklist
from grader.errors import ScenarioError, UnsupportedScenarioError
from grader.grades import Grade
from grader.loading.fields import refuse_misspellings
from grader.loading.folder import GOLD_FILE, META_FILE, ScenarioFolder
from grader.loading.settings import choice_setting, number_setting
from grader.methods.protocol import IdleAnswer
from grader.methods.structured import StructuredScenario
from grader.signature import Settings, Signature

_MODES_KEY = "failure_modes"
_DEFAULT_PASS_MARK = 0.8


class FactsScenario(StructuredScenario):
    """The structured score, with a pass mark of its own."""

    name = "fmea"
    answer_format = "Your final answer is one JSON object."
    reads = ("f1_pass_threshold",)

    def __init__(self, folder: ScenarioFolder) -> None:
        meta = folder.path(META_FILE)
        if _is_of_family(folder, "asset_locations", "failure_locations"):
            raise UnsupportedScenarioError(
                f"{meta}: fmea's failure_locations (asset_locations) are not supported, as they need an "
                "embedding model in the verifier. Leave this scenario out."
            )
        super().__init__(folder)
        if not isinstance(self.gold, Object):
            raise ScenarioError(f"{folder.path(GOLD_FILE)} is no object, which fmea needs. Write one.")
        refuse_misspellings(folder.meta, self.reads, f"{meta}:")
        self.pass_mark = number_setting(folder.meta, "f1_pass_threshold", meta, 1, _DEFAULT_PASS_MARK)

    def scored_by(self) -> object:
        return self.signature(Settings())[:2]

    def signature(self, settings: Settings) -> Signature:
        return Signature("fmea:facts", self.pass_mark)

    def idle_answers(self) -> list[IdleAnswer]:
        message = f"An empty object passes. Raise f1_pass_threshold in {META_FILE}, or fill the gold."
        return [IdleAnswer("{}", "empty-passes", message)]


class FailureModesScenario(FactsScenario):
    """Only the names under `failure_modes` count, compared exactly."""

    answer_format = (
        f"Your final answer is one JSON object. Its key `{_MODES_KEY}` holds an object whose keys are the "
        "names of the failure modes, spelt exactly as in the source."
    )

    def __init__(self, folder: ScenarioFolder) -> None:
        super().__init__(folder)
        names = _keys_under(self.gold, _MODES_KEY)
        if names is None:
            raise ScenarioError(
                f"{folder.path(GOLD_FILE)} has no object under {_MODES_KEY}, which the tag asset_modes in "
                f"{META_FILE} asks for. Add it, or change the tag."
            )
        self._names = names

    @classmethod
    def claims(cls, folder: ScenarioFolder) -> bool:
        return _is_of_family(folder, "asset_modes", _MODES_KEY)

    def signature(self, settings: Settings) -> Signature:
        return Signature("fmea:modes", self.pass_mark)

    def holds_answer(self, message: str) -> bool:
        return _MODES_KEY in message and _has_modes(find_object(message, _has_modes))

    def score(self, answer: str, settings: Settings) -> Grade:
        found = find_object(answer, _has_modes)
        names = _keys_under(found, _MODES_KEY)
        reason = "too_large" if is_too_deep(found) else "not_found" if names is None else "graded"
        checklist = Checklist.of_sets(self._names, names if names and reason == "graded" else {})
        return self.grade_of(settings, checklist, reason, pass_mark=self.pass_mark)

    def idle_answers(self) -> list[IdleAnswer]:
        return [idle._replace(text=f'{{"{_MODES_KEY}": {{}}}}') for idle in super().idle_answers()]


def _is_of_family(folder: ScenarioFolder, tag: str, key: str) -> bool:
    """By the meta file's tag or, unless that names the other family, by the gold's shape."""
    stated = choice_setting(folder.meta, "tag")
    if stated == tag or stated == "asset_locations":
        return stated == tag
    gold = folder.gold
    return (
        isinstance(gold, Object)
        and dict(gold.pairs).keys() == {"asset", key}
        and _keys_under(gold, key) is not None
    )


def _keys_under(value: object, key: str) -> dict[object, object] | None:
    child = dict(value.pairs).get(key) if isinstance(value, Object) else None
    return {name: name for name, _ in child.pairs} if isinstance(child, Object) else None


def _has_modes(value: object) -> bool:
    return _keys_under(value, _MODES_KEY) is not None
