"""A structured answer in which every number may be off by a share of the gold's."""

from __future__ import annotations

from grader.answers.equality import as_number, difference
from grader.bounds import is_within
from grader.errors import ScenarioError
from grader.loading.folder import META_FILE, ScenarioFolder
from grader.loading.settings import choice_setting, number_setting, stated
from grader.methods.protocol import IdleAnswer
from grader.methods.structured import StructuredScenario
from grader.signature import Settings, Signature
from grader.tolerances.zeros import TOO_WIDE, zero_answers


class RelativeScenario(StructuredScenario):
    reads: tuple[str, ...] = ("match", "relative_tolerance")

    def __init__(self, folder: ScenarioFolder) -> None:
        super().__init__(folder)
        self.tolerance = _relative_tolerance(folder) if _asks_for_tolerance(folder) else None

    @classmethod
    def claims(cls, folder: ScenarioFolder) -> bool:
        return _asks_for_tolerance(folder)

    def scored_by(self) -> object:
        return self.tolerance

    def signature(self, settings: Settings) -> Signature:
        return Signature("structured:relative", tolerance=self.tolerance)

    def idle_answers(self) -> list[IdleAnswer]:
        message = f"{TOO_WIDE} Lower relative_tolerance in {META_FILE}: 0.1 means 10%."
        return [IdleAnswer(text, "zero-passes", message) for text in zero_answers(self.gold)]

    def agrees(self, gold: object, got: object) -> bool:
        if super().agrees(gold, got):
            return True
        number, off_by = as_number(gold), difference(gold, got)
        if self.tolerance is None or number is None or off_by is None:
            return False
        return is_within(off_by, self.tolerance * abs(number), number)


def _asks_for_tolerance(folder: ScenarioFolder) -> bool:
    return any(
        folder.meta.get(name) is not None for name in ("match", "relative_tolerance", "numeric_tolerance")
    )


def _relative_tolerance(folder: ScenarioFolder) -> float:
    path = folder.path(META_FILE)
    if choice_setting(folder.meta, "match") != "numeric":
        raise ScenarioError(
            f"{path}: match is {stated(folder.meta.get('match'))}. Under static_json, write a tolerance as "
            '"match": "numeric", "relative_tolerance": 0.1.'
        )
    if folder.meta.get("relative_tolerance") is None and "numeric_tolerance" in folder.meta:
        raise ScenarioError(
            f'{path}: numeric_tolerance needs "scoring_method": "fcc". Add that, or use relative_tolerance.'
        )
    return number_setting(folder.meta, "relative_tolerance", path)
