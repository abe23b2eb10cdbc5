"""The warnings: a scenario that can be scored, but not as its author meant."""

from collections.abc import Iterator

from grader import Scenario, grade
from grader.loading.folder import GOLD_FILE, QUESTION_FILE, RUBRIC_FILE
from grader.signature import Settings
from grader.text.matching import Concept
from grader.text.words import Words
from task_generator.audit.findings import CodeAndMessage, quoted
from task_generator.audit.forms import loses_symbols, shared_forms
from task_generator.audit.lazy_answers import STOCK, under

_GENERIC = (Words(STOCK["clarification"]), Words(STOCK["abstain"]))
_ANY_GENERIC = Words(" ".join(words.text for words in _GENERIC))


def rubric_warnings(scenario: Scenario, rule: str, threshold: float) -> Iterator[CodeAndMessage]:
    yield from scenario.warnings(Settings(rule, threshold))
    gold = grade(scenario, scenario.right_answer, rule, threshold)
    missed = [check.name for check in gold.checks if check.role == "required" and not check.held]
    for name in missed:
        yield (
            "gold-misses-concept",
            f"{GOLD_FILE} does not cover the concept {quoted(name)}. For the oracle to get 1.0, add the "
            f"gold's wording to its forms in {RUBRIC_FILE}, or say it in the gold.",
        )
    if gold.score < 1 and not missed:
        yield (
            "gold-misses-concept",
            f"{GOLD_FILE} scores {gold.score:.3g} as an answer, not 1. Keep only the bare answer in it.",
        )
    plurals = gold.rule == "recall"
    if concepts := scenario.scored_concepts(rule):
        yield from _lazy_passes(scenario, concepts, plurals, rule, threshold)
    if rule != "extracted":
        yield from _loose_forms(scenario.required, scenario.optional, plurals)


def _lazy_passes(
    scenario: Scenario, concepts: tuple[Concept, ...], plurals: bool, rule: str, threshold: float
) -> Iterator[CodeAndMessage]:
    def forms_in(words: Words) -> list[str]:
        return [form.text for concept in concepts for form in concept.forms if form.find(words, plurals)]

    def why_it_passes(words: Words) -> str | None:
        forms = forms_in(words)
        # Most texts hold too few forms to be worth a whole grade.
        if len(forms) / len(concepts) < (threshold if plurals else 1):
            return None
        if not grade(scenario, under(scenario.mode or "", words.text), rule, threshold).passed:
            return None
        if plurals and not threshold:
            return "at a threshold of 0, any text does. Raise the threshold."
        return (
            f"it holds {', '.join(map(quoted, forms[:10]))}. In {RUBRIC_FILE}, "
            "require concepts and forms that only a right answer would use."
        )

    if scenario.question and (why := why_it_passes(Words(scenario.question))):
        yield "echo-passes", f"{QUESTION_FILE}, handed back, passes: {why}"
    if not threshold or forms_in(_ANY_GENERIC):
        for words in _GENERIC:
            if why := why_it_passes(words):
                yield "generic-passes", f"The stock answer {quoted(words.text, 40)} passes: {why}"
                break


def _loose_forms(
    required: tuple[Concept, ...], optional: tuple[Concept, ...], plurals: bool
) -> Iterator[CodeAndMessage]:
    for form, own, other in shared_forms(required, plurals):
        yield (
            "shared-form",
            f"{RUBRIC_FILE}: {quoted(form.text)} covers both {quoted(own.name)} and {quoted(other.name)}. "
            "Give each concept forms of its own, or merge the two, so that no word is paid twice.",
        )
    forms = [form for concept in required + optional for form in concept.forms]
    if loses_symbols("\n".join([form.text for form in forms])):
        for form in forms:
            if loses_symbols(form.text):
                yield (
                    "symbols-dropped",
                    f"{RUBRIC_FILE}: {quoted(form.text)} is matched as {quoted(' '.join(form.words))}. "
                    "Symbols do not count, so spell this one out, or remove it if that match is right.",
                )
