"""A structured answer whose rubric relaxes some of its keys: timestamps, measures and sets."""

from __future__ import annotations

from collections.abc import Iterator

from grader.answers.offered import Offered, offered_for
from grader.answers.shapes import find_like
from grader.answers.values import NO_VALUE, Number, Object, children, to_json
from grader.checklist import Checklist
from grader.errors import ScenarioError
from grader.grades import Grade
from grader.loading.fields import named_fields, refuse_misspellings, shown
from grader.loading.folder import RUBRIC_FILE, ScenarioFolder
from grader.loading.settings import choice_setting, stated
from grader.methods.protocol import IdleAnswer
from grader.methods.relative import RelativeScenario
from grader.signature import Settings, Signature
from grader.tolerances.key_rules import KEY_RULES, Declaration, KeyRule
from grader.tolerances.ranges import range_in

# The name by which a rubric addresses a gold that is no object.
_WHOLE_GOLD = "answer"
_ZERO = Number("0")


class ByKeyScenario(RelativeScenario):
    reads = (*RelativeScenario.reads, "keys")

    def __init__(self, folder: ScenarioFolder) -> None:
        super().__init__(folder)
        self._has_keys = isinstance(self.gold, Object) and bool(self.gold.pairs)
        self._golds = self._by_key(self.gold)
        self._rules: dict[str, KeyRule] = {}
        self._idle_rules: list[str] = []
        where = f"{folder.path(RUBRIC_FILE)}: keys"
        for key, fields in _object_fields(folder.rubric["keys"], (), where).items():
            place = f"{where}.{key}"
            self._declare(key, _object_fields(fields, ("mode",), place), place)
        if any(rule.right_value is not rule.gold for rule in self._rules.values()):
            right = self._golds | {key: rule.right_value for key, rule in self._rules.items()}
            self.right_answer = to_json(Object(list(right.items())) if self._has_keys else right[_WHOLE_GOLD])
        self._takes_a_number = not self._has_keys and bool(self._rules) and range_in(self.gold) is not None

    @classmethod
    def claims(cls, folder: ScenarioFolder) -> bool:
        return folder.rubric.get("keys") is not None

    def scored_by(self) -> object:
        return self.tolerance, sorted((key, str(rule)) for key, rule in self._rules.items())

    def signature(self, settings: Settings) -> Signature:
        return Signature("structured:keys", tolerance=self.tolerance)

    def holds_answer(self, message: str) -> bool:
        return super().holds_answer(message) or (self._takes_a_number and find_like(_ZERO, message)[1])

    def score(self, answer: str, settings: Settings) -> Grade:
        value, reason = self._offered(answer)
        answered = self._by_key(value)
        checklist = Checklist()
        for key in self._golds | answered:
            path = key if self._has_keys else ""
            gold, got = self._golds.get(key, NO_VALUE), answered.get(key, NO_VALUE)
            rule = self._rules.get(key)
            if rule and rule.is_for_sets:
                held = rule.holds(got)
                checklist.add(path, gold, NO_VALUE if got is None else got, held, _note(rule, got, held))
            elif rule and got is not NO_VALUE and not children(got):
                held = self.agrees(gold, got) or rule.holds(got)
                checklist.add(path, gold, got, held, _note(rule, got, held))
            else:
                self.compare(path, gold, got, checklist)
        score = 2 * checklist.held / (checklist.wanted + max(checklist.wanted, checklist.answered))
        return self.grade_of(settings, checklist, reason, score)

    def idle_answers(self) -> list[IdleAnswer]:
        return super().idle_answers() if self.tolerance else []

    def warnings(self, settings: Settings) -> Iterator[tuple[str, str]]:
        yield from super().warnings(settings)
        for why in self._idle_rules:
            yield "relaxes-nothing", f"{RUBRIC_FILE}: {why}, so it relaxes nothing. Correct or remove it."
        for key, rule in self._rules.items():
            where = f"{RUBRIC_FILE}: under keys.{key}"
            if rule.holds(_ZERO) and not self.agrees(rule.gold, _ZERO):
                yield "zero-passes", f"{where}, an answer of 0 is right. Narrow the gold, or drop the rule."
            if rule.holds([]):
                yield "empty-passes", f"{where}, an empty list is right. Ask about data that has such items."

    def _declare(self, key: str, fields: dict[str, object], where: str) -> None:
        rule = KEY_RULES.get(choice_setting(fields, "mode") or "")
        gold = self._golds.get(key, NO_VALUE)
        if gold is NO_VALUE:
            self._idle_rules.append(f"keys.{key} names no top-level key of the gold")
        elif rule is None:
            modes = ", ".join(KEY_RULES)
            self._idle_rules.append(
                f"the mode of keys.{key} is {stated(fields.get('mode'))}, not one of {modes}"
            )
        elif children(gold) and not rule.is_for_sets:
            self._idle_rules.append(f"keys.{key} is for one value, where the gold has {shown(gold)}")
        elif gold is not None or not rule.is_for_sets:
            refuse_misspellings(fields, rule.settings, f"{where}:")
            self._rules[key] = rule(Declaration(key, fields, where, gold, self._golds))
            self._idle_rules += [
                f"the mode of keys.{key} has no setting {shown(name)}"
                for name, value in fields.items()
                if value is not None and name not in ("mode", *rule.settings) and not _is_remark(name)
            ]

    def _by_key(self, value: object) -> dict[str, object]:
        if not self._has_keys:
            return {_WHOLE_GOLD: value}
        return dict(value.pairs) if isinstance(value, Object) else {}

    def _offered(self, answer: str) -> Offered:
        """A gold that is a range is answered by that range, or by a number."""
        offered = offered_for(self.gold, answer)
        if self._takes_a_number and not self.agrees(self.gold, offered.value):
            number = offered_for(_ZERO, answer)
            return number if number.reason == "graded" else offered
        return offered


def _is_remark(name: str) -> bool:
    return name in ("notes", "description") or name.startswith(("$", "_"))


def _note(rule: KeyRule, got: object, held: bool) -> str:
    return "; ".join([*([] if held else rule.faults(got)), str(rule)])


def _object_fields(value: object, known: tuple[str, ...], where: str) -> dict[str, object]:
    if not isinstance(value, Object):
        example = '{"mode": "measure"}' if known else '{"hours": {"mode": "measure"}}'
        raise ScenarioError(f"{where} is {shown(value)}. Make it an object, such as {example}.")
    return named_fields(value, known, f"{where}:")
