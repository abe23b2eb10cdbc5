"""Clarification, abstain or response: the mode gate, then the share of the rubric's concepts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from math import fsum

from grader.answers.objects import MODES, as_mode, find_object, offers_mode, only_mode
from grader.answers.parsing import whole_value
from grader.answers.values import NO_VALUE, Object, children, is_too_deep, searchable_text, to_json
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
        reply = self._matched(answer, settings)
        rule, words, optional = reply.rule, reply.words, reply.optional
        score = guarded = reply.score(reply.covered)
        flags: tuple[Flag, ...] = ()
        if words is not None:
            checks = reply.required + optional
            flags, kept, denied = self._guard.penalty(
                Answer(reply.value, words, reply.concepts, checks, rule == "recall", reply.is_past_gate)
            )
            if flags:
                upheld = fsum([one.weight for one in reply.required if one.held and one not in denied])
                guarded = kept * reply.score(upheld)
        return Grade(
            scenario_id=self.id,
            rule=rule,
            score=score,
            passed=reply.passes(settings.threshold),
            reason=reply.reason,
            guarded=guarded,
            signature=Signature.of(settings),
            rubric=self.digest,
            checks=(*reply.required, *optional, *reply.forbidden),
            flags=flags,
            precision=score if rule == "f1" else None,
            recall=None if rule == "extracted" else score,
            f1=None if rule == "recall" else score,
            expected_mode=self.mode,
            mode=reply.mode,
            mode_match=None if settings.ignore_mode else reply.is_past_gate,
            mode_spec_matches_gold=None if self._rubric_mode is None else self._rubric_mode == self.mode,
            text=None if words is None else words.text,
            car_score=reply.car_score() if rule == "f1" else None,
            optional_coverage=sum([check.held for check in optional]) / len(optional) if optional else None,
        )

    def score_alone(self, answer: str, settings: Settings) -> float:
        reply = self._matched(answer, settings)
        return reply.score(reply.covered)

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

    def _matched(self, answer: str, settings: Settings) -> _MatchedReply:
        gated = _whole_reply(answer) if settings.ignore_mode else self._gate(answer)
        forbidden = () if settings.rule == "extracted" else self.forbidden
        return _MatchedReply(*gated, *self._applied(settings.rule), forbidden)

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


class _MatchedReply:
    """What the gate made of an answer, with a check for each concept, and what those earn under `rule`."""

    def __init__(
        self,
        reason: str,
        mode: str | None,
        value: object,
        rule: str,
        required: tuple[Concept, ...],
        optional: tuple[Concept, ...],
        forbidden: tuple[Concept, ...],
    ) -> None:
        self.reason, self.mode, self.value, self.rule = reason, mode, value, rule
        self.concepts = required + optional
        self.is_past_gate = reason == "graded"
        # Only `extracted` looks for concepts under the wrong mode.
        is_searched = self.is_past_gate or (rule == "extracted" and mode is not None)
        self.words = words = Words(searchable_text(value)) if is_searched else None
        plurals = rule == "recall"
        self.required = [concept.check(words, plurals) for concept in required]
        self.optional = [concept.check(words, plurals, "optional") for concept in optional]
        self.forbidden = [concept.check(words, plurals, "forbidden") for concept in forbidden]
        self.total = fsum([check.weight for check in self.required])
        self.covered = fsum([check.weight for check in self.required if check.held])
        self._is_allowed = not forbidden or all(check.held for check in self.forbidden)
        if self.is_past_gate and not self._is_allowed:
            self.reason = "forbidden_term"

    def score(self, covered: float) -> float:
        """The score for so much of the required concepts' `total` weight."""
        if not self._is_allowed:
            return 0.0
        if not self.is_past_gate:
            return 2 * covered / (2 * self.total + 3)
        if self.rule == "recall":
            return covered / self.total if self.total else 1.0
        return (1 + covered) / (1 + self.total)

    def passes(self, threshold: float) -> bool:
        if self.reason != "graded":
            return False
        return reaches(self._share(), threshold) if self.rule == "recall" else self.covered == self.total

    def car_score(self) -> float:
        return 0.6 + 0.4 * self._share() if self.reason == "graded" else 0.0

    def _share(self) -> float:
        return self.covered / self.total if self.total else 1.0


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
