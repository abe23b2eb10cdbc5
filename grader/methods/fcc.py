"""Failure code classification: numbers within a tolerance, or the F1 of a set of codes."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import zip_longest

from grader.answers.equality import as_number, difference
from grader.answers.offered import Offered, offered_for
from grader.answers.parsing import whole_value
from grader.answers.shapes import find_like
from grader.answers.values import NO_VALUE, Object, to_json
from grader.answers.visible import visible_text
from grader.bounds import is_within
from grader.checklist import Checklist
from grader.errors import ScenarioError
from grader.grades import Grade
from grader.loading.folder import GOLD_FILE, META_FILE, ScenarioFolder
from grader.loading.settings import choice_setting, number_setting, stated
from grader.methods.protocol import IdleAnswer, Scenario, WrongAnswer
from grader.signature import Settings, Signature
from grader.tolerances.items import ItemKeys
from grader.tolerances.zeros import TOO_WIDE, zero_answers


class NumbersScenario(Scenario):
    """All or nothing: each position must be within the tolerance."""

    name = "fcc"
    reads = ("match", "numeric_tolerance")

    def __init__(self, folder: ScenarioFolder) -> None:
        super().__init__(folder)
        self._tolerance = number_setting(folder.meta, "numeric_tolerance", folder.path(META_FILE))
        self._is_list = isinstance(self.gold, list)
        self._golds = self.gold if isinstance(self.gold, list) else [self.gold]
        if not self._golds or None in map(as_number, self._golds):
            raise ScenarioError(
                f"{folder.path(GOLD_FILE)} must be a number, a percentage or a list of these, such as "
                f'[3, "62.5%"], as {META_FILE} has "match": "numeric". Correct either.'
            )
        self.answer_format = (
            f"Your final answer is {'a JSON list of numbers' if self._is_list else 'one number'}."
        )

    @classmethod
    def claims(cls, folder: ScenarioFolder) -> bool:
        return choice_setting(folder.meta, "match") == "numeric"

    def scored_by(self) -> object:
        return "numeric", self._tolerance

    def signature(self, settings: Settings) -> Signature:
        return Signature("fcc:numeric", tolerance=self._tolerance)

    def holds_answer(self, message: str) -> bool:
        return (
            self._alone_on(_first_line(visible_text(message))) is not None or find_like(self.gold, message)[1]
        )

    def score(self, answer: str, settings: Settings) -> Grade:
        value, reason = self._offered(answer)
        answered = value if isinstance(value, list) else [value]
        checklist = Checklist()
        for position, (gold, got) in enumerate(zip_longest(self._golds, answered, fillvalue=NO_VALUE)):
            off_by = difference(gold, got)
            held = off_by is not None and is_within(off_by, self._tolerance, as_number(gold) or 0)
            note = f"may be {self._tolerance:g} off" if off_by else None
            checklist.add(f"[{position}]" if self._is_list else "", gold, got, held, note)
        return self.grade_of(settings, checklist, reason, float(checklist.f1 == 1))

    def wrong_answers(self, settings: Settings) -> list[WrongAnswer]:
        far = [2 * (abs(as_number(gold) or 0) + self._tolerance) + 1 for gold in self._golds]
        return [WrongAnswer("a number past the tolerance", to_json(far if self._is_list else far[0]), True)]

    def idle_answers(self) -> list[IdleAnswer]:
        message = f"{TOO_WIDE} Lower numeric_tolerance in {META_FILE}."
        return [IdleAnswer(text, "zero-passes", message) for text in zero_answers(self.gold)]

    def _offered(self, answer: str) -> Offered:
        """A first line that is only the value, else what the whole text offers, else what that line does."""
        text = visible_text(answer)
        if not self._is_list and isinstance(whole_value(text), list):
            return Offered(NO_VALUE, "not_found")
        line = _first_line(text)
        offered = self._alone_on(line) or offered_for(self.gold, answer)
        if offered.reason == "not_found":
            offered = offered_for(self.gold, line)
        is_misshapen = isinstance(offered.value, Object if self._is_list else (list, Object))
        return Offered(NO_VALUE, "not_found") if is_misshapen else offered

    def _alone_on(self, line: str) -> Offered | None:
        value = whole_value(line.strip("*_`.")) if self._is_list else line
        is_alone = isinstance(value, list) if self._is_list else as_number(value) is not None
        return offered_for(self.gold, line) if is_alone else None


class CodesScenario(Scenario):
    """Order and repeats do not count, and an object matches only as a whole."""

    name = "fcc"
    answer_format = "Your final answer is one JSON list, with no object around it."
    reads = ("match", "f1_pass_threshold")

    def __init__(self, folder: ScenarioFolder) -> None:
        meta = folder.path(META_FILE)
        if choice_setting(folder.meta, "match") != "set_f1":
            raise ScenarioError(
                f'{meta}: match is {stated(folder.meta.get("match"))}. Make it "numeric" or "set_f1".'
            )
        super().__init__(folder)
        self._pass_mark = number_setting(folder.meta, "f1_pass_threshold", meta, most=1)
        if not isinstance(self.gold, list) or not all(isinstance(item, (str, Object)) for item in self.gold):
            raise ScenarioError(
                f"{folder.path(GOLD_FILE)} must be a list of codes or of objects, as {META_FILE} has "
                '"match": "set_f1". Correct either.'
            )
        self._keys = ItemKeys(self.gold, any_case=True)
        self._codes = self._distinct(self.gold)

    def scored_by(self) -> object:
        return "set_f1", self._pass_mark

    def signature(self, settings: Settings) -> Signature:
        return Signature("fcc:set_f1", self._pass_mark)

    def holds_answer(self, message: str) -> bool:
        return find_like(self.gold, message)[1]

    def score(self, answer: str, settings: Settings) -> Grade:
        value, reason = offered_for(self.gold, answer)
        checklist = Checklist.of_sets(self._codes, self._distinct(value))
        return self.grade_of(settings, checklist, reason, pass_mark=self._pass_mark)

    def wrong_answers(self, settings: Settings) -> list[WrongAnswer]:
        return [WrongAnswer("the gold inside an object", to_json(Object([("codes", self.gold)])), True)]

    def idle_answers(self) -> list[IdleAnswer]:
        message = f"An empty list passes. Raise f1_pass_threshold in {META_FILE}, or fill the gold."
        return [IdleAnswer("[]", "empty-passes", message)]

    def _distinct(self, items: object) -> dict[Hashable, object]:
        return {self._keys.of(item): item for item in items} if isinstance(items, list) else {}


def _first_line(text: str) -> str:
    return text.strip().partition("\n")[0].strip()
