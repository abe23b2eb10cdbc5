"""Clarification, abstain or response: the mode gate, then the share of the rubric's concepts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from grader.answers.objects import MODES, as_mode, find_object, has_mode, only_mode
from grader.answers.values import Object, children, is_too_deep, searchable_text, to_json
from grader.grades import Flag, Grade
from grader.guard import Answer, Guard
from grader.loading.fields import shown
from grader.loading.folder import GOLD_FILE, RUBRIC_FILE, ScenarioFolder
from grader.loading.rubric import read_concepts, rubric_mode
from grader.methods.protocol import Scenario, WrongAnswer
from grader.signature import Settings
from grader.text.matching import Concept
from grader.text.words import Words


class CarScenario(Scenario):
    name = "car"
    instruction = """\
Reply in exactly one of these three ways:

- `response`: you can answer the request. Give the answer.
- `clarification`: the request is ambiguous or leaves out something that you need. Ask for it.
- `abstain`: the request cannot be answered from what is available. Say what is lacking.

Your final answer is a JSON object with exactly one key, which is `response`, `clarification` or `abstain`.
Its value is your reply, as text. Write that object, and nothing else, to `/logs/artifacts/answer.json`.
"""

    def __init__(self, folder: ScenarioFolder) -> None:
        super().__init__(folder)
        self.mode = only_mode(folder.gold)
        self.reply = children(folder.gold)[0]
        rubric, path = folder.rubric, folder.path(RUBRIC_FILE)
        self.required = read_concepts(rubric, "required_terms", path)
        self.optional = read_concepts(rubric, "optional_terms", path)
        self._lists_required, self._lists_optional = "required_terms" in rubric, "optional_terms" in rubric
        self._rubric_mode = rubric_mode(rubric)

    @classmethod
    def claims(cls, folder: ScenarioFolder) -> bool:
        return only_mode(folder.gold) is not None

    def holds_answer(self, message: str) -> bool:
        names_a_mode = "{" in message and any(map(message.lower().__contains__, MODES))
        return names_a_mode and has_mode(find_object(message))

    def scored_by(self) -> object:
        groups = (self._lists_required and self.required, self._lists_optional and self.optional)
        return [
            group and [[concept.name, *[form.text for form in concept.forms]] for concept in group]
            for group in groups
        ]

    def scored_concepts(self, rule: str) -> tuple[Concept, ...]:
        return self._applied(rule)[1]

    def score(self, answer: str, settings: Settings) -> Grade:
        reason, mode, value = self._gate(answer)
        is_open = reason == "graded"
        rule, required, optional = self._applied(settings.rule)
        is_searched = is_open or (rule == "extracted" and mode is not None)
        words = Words(searchable_text(value)) if is_searched else None
        plurals = rule == "recall"
        checks = [concept.check(words, plurals) for concept in required]
        extras = [concept.check(words, plurals, "optional") for concept in optional]
        total = len(required)
        covered = sum([check.held for check in checks])
        share = (covered / total if total else 1.0) if is_open else 0.0
        score = guarded = _score(rule, is_open, covered, total)
        flags: tuple[Flag, ...] = ()
        if words is not None:
            flags, kept, denied = self._guard.penalty(
                Answer(value, words, required + optional, checks + extras, plurals, is_open)
            )
            if flags:
                lost = sum(check.is_scored for check in denied)
                guarded = kept * _score(rule, is_open, covered - lost, total)
        return Grade(
            scenario_id=self.id,
            rule=rule,
            score=score,
            passed=is_open and (share >= settings.threshold if rule == "recall" else covered == total),
            reason=reason,
            guarded=guarded,
            signature=self.signature(settings),
            rubric=self.digest,
            checks=(*checks, *extras),
            flags=flags,
            precision=score if rule == "f1" else None,
            recall=None if rule == "extracted" else score,
            f1=None if rule == "recall" else score,
            expected_mode=self.mode,
            mode=mode,
            mode_match=is_open,
            mode_spec_matches_gold=None if self._rubric_mode is None else self._rubric_mode == self.mode,
            text=None if words is None else words.text,
            car_score=(0.6 + 0.4 * share if is_open else 0.0) if rule == "f1" else None,
            optional_coverage=sum([check.held for check in extras]) / len(extras) if extras else None,
        )

    def wrong_answers(self, settings: Settings) -> list[WrongAnswer]:
        """The gold's own words, so that only the gate stands between them and a pass."""
        earns_nothing = self._applied(settings.rule)[0] != "extracted"
        return [
            WrongAnswer(f"the wrong mode {mode}", f'{{"{mode}": {to_json(self.reply)}}}', earns_nothing)
            for mode in MODES
            if mode != self.mode
        ]

    def warnings(self, settings: Settings) -> Iterator[tuple[str, str]]:
        if self._rubric_mode not in (None, self.mode):
            yield (
                "mode-mismatch",
                f"{RUBRIC_FILE}: mode is {shown(self._rubric_mode)}, but {GOLD_FILE} has the key "
                f"{self.mode}, and the gold decides. Correct whichever is wrong.",
            )
        scored = self.scored_concepts(settings.rule)
        if not scored or not self.required:
            effect = (
                "terms are guessed from the gold's wording"
                if scored
                else "any text under the right key passes"
            )
            fix = (
                "Use --rule recall."
                if self.required
                else f"List two to four under required_terms in {RUBRIC_FILE}."
            )
            yield "no-concepts", f"No concept is required, so {effect}. {fix}"

    def _gate(self, answer: str) -> tuple[str, str | None, object]:
        """Return the reason, and the answer's key and the value under it if it has exactly one."""
        found = find_object(answer)
        if is_too_deep(found):
            return "too_large", None, None
        if not isinstance(found, Object):
            return "not_an_object", None, None
        if len(found.pairs) != 1:
            return "several_keys" if found.pairs else "wrong_mode", None, None
        key, value = found.pairs[0]
        mode = as_mode(key)
        return "graded" if mode == self.mode else "wrong_mode", mode, value

    def _applied(self, rule: str) -> tuple[str, tuple[Concept, ...], tuple[Concept, ...]]:
        """The rule that really applies when `rule` is asked for, with its required and optional concepts."""
        if rule == "extracted":
            return rule, self._extracted, ()
        if self._lists_required or (rule == "f1" and self._lists_optional):
            return rule, self.required, self.optional
        return "f1" if rule == "f1" else "extracted", self._extracted, self.optional

    @cached_property
    def _guard(self) -> Guard:
        return Guard(self.reply, self.question or "", self.required + self.optional, self.mode == "response")

    @cached_property
    def _extracted(self) -> tuple[Concept, ...]:
        from grader.text.extracted_terms import extracted_concepts

        return extracted_concepts(searchable_text(self.reply))


def _score(rule: str, is_open: bool, covered: float, total: float) -> float:
    if not is_open:
        # At a closed gate, concepts are only looked for under `extracted`.
        return 2 * covered / (2 * total + 3)
    if rule == "recall":
        return covered / total if total else 1.0
    return (1 + covered) / (1 + total)
