"""Clarification, abstain or response: the mode gate, then the share of the rubric's concepts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from math import fsum

from grader.answers.objects import MODES, as_mode, find_object, offers_mode, only_mode
from grader.answers.values import (
    NO_VALUE,
    Object,
    children,
    is_too_deep,
    searchable_text,
    to_json,
    whole_value,
)
from grader.bounds import reaches
from grader.errors import UnsupportedScenarioError
from grader.grades import Flag, Grade
from grader.guard import Answer, Guard
from grader.loading.fields import shown
from grader.loading.folder import GOLD_FILE, RUBRIC_FILE, ScenarioFolder
from grader.loading.rubric import read_concepts
from grader.methods.protocol import Scenario, WrongAnswer
from grader.signature import Settings, Signature
from grader.text.matching import Concept
from grader.text.words import Words


class CarScenario(Scenario):
    name = "car"
    reads = ("required_terms", "forbidden_terms")
    answer_format = """\
Reply in exactly one of these three ways:

- `response`: you can answer the request. Give the answer.
- `clarification`: the request is ambiguous or leaves out something that you need. Ask for it.
- `abstain`: the request cannot be answered from what is available. Say what is lacking.

Your final answer is a JSON object with exactly one key, which is `response`, `clarification` or `abstain`.
Its value is your reply, as text."""
    delivery = "Write that object, and nothing else, to `/logs/artifacts/answer.json`.\n"

    def __init__(self, folder: ScenarioFolder) -> None:
        super().__init__(folder)
        for setting in self.unread_settings:
            raise UnsupportedScenarioError(
                f"{folder.path(setting)} is not supported beside a gold whose one key is a mode, as that is "
                "scored by its concepts. Remove it, or leave this scenario out."
            )
        self.mode = only_mode(folder.gold)
        self.reply = children(folder.gold)[0]
        rubric, path = folder.rubric, folder.path(RUBRIC_FILE)
        self.required = read_concepts(rubric, "required_terms", path)
        self.optional = read_concepts(rubric, "optional_terms", path)
        self.forbidden = read_concepts(rubric, "forbidden_terms", path)
        self._lists_required, self._lists_optional = "required_terms" in rubric, "optional_terms" in rubric
        self._rubric_mode = folder.rubric_mode

    @classmethod
    def claims(cls, folder: ScenarioFolder) -> bool:
        return only_mode(folder.gold) is not None

    def holds_answer(self, message: str) -> bool:
        return offers_mode(message)

    def scored_by(self) -> object:
        """The guard reads the question, so that counts too."""
        groups = (
            self._lists_required and self.required,
            self._lists_optional and self.optional,
            self.forbidden,
        )
        terms = [
            group and [[name, float(weight), *[form.text for form in forms]] for name, forms, weight in group]
            for group in groups
        ]
        return terms, (self.question or "").lstrip("\ufeff").strip()

    def signature(self, settings: Settings) -> Signature:
        return Signature.of(settings)

    def scored_concepts(self, rule: str) -> tuple[Concept, ...]:
        return self._applied(rule)[1]

    def score(self, answer: str, settings: Settings) -> Grade:
        return self._grade(answer, settings, is_guarded=True)

    def score_alone(self, answer: str, settings: Settings) -> float:
        return self._grade(answer, settings, is_guarded=False).score

    def _grade(self, answer: str, settings: Settings, is_guarded: bool) -> Grade:
        reason, mode, value = _whole_reply(answer) if settings.ignore_mode else self._gate(answer)
        is_open = reason == "graded"
        rule, required, optional = self._applied(settings.rule)
        is_searched = is_open or (rule == "extracted" and mode is not None)
        words = Words(searchable_text(value)) if is_searched else None
        plurals = rule == "recall"
        checks = [concept.check(words, plurals) for concept in required]
        extras = [concept.check(words, plurals, "optional") for concept in optional]
        forbidden = () if settings.rule == "extracted" else self.forbidden
        bans = [concept.check(words, plurals, "forbidden") for concept in forbidden]
        is_allowed = all(check.held for check in bans)
        total = fsum([check.weight for check in checks])
        covered = fsum([check.weight for check in checks if check.held])
        share = (covered / total if total else 1.0) if is_open else 0.0
        score = guarded = _score(rule, is_open, covered, total) * is_allowed
        flags: tuple[Flag, ...] = ()
        if is_guarded and words is not None:
            flags, kept, denied = self._guard.penalty(
                Answer(value, words, required + optional, checks + extras, plurals, is_open)
            )
            if flags:
                upheld = fsum([check.weight for check in checks if check.held and check not in denied])
                guarded = kept * _score(rule, is_open, upheld, total) * is_allowed
        is_enough = reaches(share, settings.threshold) if rule == "recall" else covered == total
        return Grade(
            scenario_id=self.id,
            rule=rule,
            score=score,
            passed=is_open and is_allowed and is_enough,
            reason="forbidden_term" if is_open and not is_allowed else reason,
            guarded=guarded,
            signature=self.signature(settings),
            rubric=self.digest,
            checks=(*checks, *extras, *bans),
            flags=flags,
            precision=score if rule == "f1" else None,
            recall=None if rule == "extracted" else score,
            f1=None if rule == "recall" else score,
            expected_mode=self.mode,
            mode=mode,
            mode_match=None if settings.ignore_mode else is_open,
            mode_spec_matches_gold=None if self._rubric_mode is None else self._rubric_mode == self.mode,
            text=None if words is None else words.text,
            car_score=(0.6 + 0.4 * share if is_open and is_allowed else 0.0) if rule == "f1" else None,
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
        for check in self.score(self.gold_text, settings).checks if self.forbidden else ():
            if check.role == "forbidden" and not check.held:
                yield (
                    "gold-has-forbidden-term",
                    f"{GOLD_FILE} holds {shown(check.got)}, which {RUBRIC_FILE} forbids, so the oracle would "
                    "get 0. Take it out of either.",
                )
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


def _whole_reply(answer: str) -> tuple[str, None, object]:
    """With no gate, all the text counts but its reasoning, and a mode key that only wraps it."""
    from grader.answers.visible import visible_text

    text = visible_text(answer)
    value = whole_value(text)
    if is_too_deep(value):
        return "too_large", None, None
    if not text.strip():
        return "no_answer", None, None
    return "graded", None, children(value)[0] if only_mode(value) else text if value is NO_VALUE else value


def _score(rule: str, is_open: bool, covered: float, total: float) -> float:
    if not is_open:
        # At a closed gate, concepts are only looked for under `extracted`.
        return 2 * covered / (2 * total + 3)
    if rule == "recall":
        return covered / total if total else 1.0
    return (1 + covered) / (1 + total)
