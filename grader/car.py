"""Score a clarification, abstain or response answer: the mode gate, then the concepts."""

from __future__ import annotations

from grader.finding import as_mode, find_object
from grader.guard import guard
from grader.matching import Concept
from grader.result import Grade
from grader.scenario import Scenario
from grader.values import Object, is_too_deep, searchable_text
from grader.words import Words


def gate(answer: str, expected_mode: str | None) -> tuple[str, str | None, object]:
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
    return "graded" if mode == expected_mode else "wrong_mode", mode, value


def concepts_for(scenario: Scenario, rule: str) -> tuple[str, tuple[Concept, ...], tuple[Concept, ...]]:
    """The rule that really applies to a scenario, with its required and optional concepts."""
    optional = () if rule == "extracted" else scenario.optional or ()
    if rule != "extracted" and scenario.required is not None:
        return rule, scenario.required, optional
    if rule == "f1" and scenario.optional is not None:
        return rule, (), optional
    from grader.extracted import extracted_concepts

    return "f1" if rule == "f1" else "extracted", extracted_concepts(scenario), optional


def _score(rule: str, is_open: bool, covered: int, total: int) -> float:
    if not is_open:
        # At a closed gate, concepts are only looked for under `extracted`.
        return 2 * covered / (2 * total + 3)
    if rule == "recall":
        return covered / total if total else 1.0
    return (1 + covered) / (1 + total)


def grade_car(
    scenario: Scenario, answer: str, refusal: str | None, rule: str, threshold: float, scale: str
) -> Grade:
    reason, mode, value = (refusal, None, None) if refusal else gate(answer, scenario.mode)
    is_open = reason == "graded"
    rule, required, optional = concepts_for(scenario, rule)
    words = Words(searchable_text(value)) if is_open or (rule == "extracted" and mode is not None) else None
    plurals = rule == "recall"
    concepts = [concept.match(words, plurals, True) for concept in required]
    total = len(required)
    covered = [entry["covered"] for entry in concepts].count(True)
    optional_coverage = None
    if optional:
        extras = [concept.match(words, plurals, False) for concept in optional]
        optional_coverage = [entry["covered"] for entry in extras].count(True) / len(optional)
        concepts += extras

    share = (covered / total if total else 1.0) if is_open else 0.0
    score = guarded = _score(rule, is_open, covered, total)
    passed = is_open and (share >= threshold if rule == "recall" else covered == total)
    flags: list[dict[str, str]] = []
    if words is not None:
        flags, kept, lost = guard(scenario, value, words, required + optional, concepts, plurals, is_open)
        if flags:
            guarded = kept * _score(rule, is_open, covered - lost, total)
    return Grade(
        scenario_id=scenario.id,
        rule=rule,
        score=score,
        passed=passed,
        reason=reason,
        expected_mode=scenario.mode,
        mode=mode,
        mode_match=is_open,
        mode_spec_matches_gold=None
        if scenario.rubric_mode is None
        else scenario.rubric_mode == scenario.mode,
        concepts=concepts,
        text=None if words is None else words.text,
        precision=score if rule == "f1" else None,
        recall=None if rule == "extracted" else score,
        f1=None if rule == "recall" else score,
        car_score=(0.6 + 0.4 * share if is_open else 0.0) if rule == "f1" else None,
        optional_coverage=optional_coverage,
        guarded=guarded,
        flags=flags,
        signature=scale,
        rubric=scenario.digest,
    )
