"""One answer as the data that `scripts/card.js` draws."""

from collections import defaultdict
from typing import Literal

from grader import Grade, Scenario
from grader.explain import check_in_words, check_label, reason_in_words
from grader.grades import Check
from grader.text.printable import one_line, printable
from harbor_tasks.analysis.excerpts import Excerpt
from harbor_tasks.render.formatting import number
from harbor_tasks.render.highlight import segments
from harbor_tasks.report.escaping import ScriptData
from harbor_tasks.results.result import Result

MOST_CHECKS_SHOWN = 200
_LONGEST_VALUE = 300
_LONGEST_GOLD = 5000


class CheckLine(ScriptData, frozen=True):
    """A check of any method, in words. `concept` is a key of the scenario's `forms`."""

    label: str
    state: Literal["passed", "failed", "neither"]
    result: str
    concept: str | None = None


class Explanation(ScriptData, frozen=True):
    """Why an answer has its score. Many answers share one."""

    reason: str
    checks: tuple[CheckLine, ...]
    signature: str | None = None


class ScenarioCard(ScriptData, frozen=True):
    """What the answers to a scenario share. Without the suite, only the question is known."""

    question: str
    forms: dict[str, list[str]]
    gold: str | None = None


class EarlierScore(ScriptData, frozen=True):
    was: str
    sentence: str


class VerdictCard(ScriptData, frozen=True):
    badge: str
    agrees: bool
    sentence: str
    note: str


class Card(ScriptData, frozen=True):
    """`tags`, `explanation` and `scenario` are places in the page's lists of these.

    `text` is the graded text with its matches at the odd places, and `answer` is what the agent wrote.
    """

    tags: list[int]
    explanation: int
    scenario: int
    score: float | None
    shown: str
    origin: str
    text: list[str] | None = None
    answer: str = ""
    is_cut: bool = False
    guarded: str | None = None
    flags: list[tuple[str, str]] | None = None
    suggested: list[str] | None = None
    before: EarlierScore | None = None
    verdict: VerdictCard | None = None


def card(excerpt: Excerpt, suggested: list[str], tags: list[int], explanation: int, scenario: int) -> Card:
    """`suggested` are the forms that would mend this answer."""
    result = excerpt.result
    saved, grade = result.saved, result.grade
    text, score = grade.text if grade else None, result.scored.score if result.scored else None
    return Card(
        tags,
        explanation,
        scenario,
        score,
        shown=number(score),
        origin=printable(saved.origin + (f" ({saved.source})" if saved.source else "")),
        text=[printable(part) for part, _ in segments(text, result.checks)] if text else None,
        answer=printable(saved.text or ""),
        is_cut=excerpt.is_cut,
        guarded=number(grade.guarded) if grade and grade.flags else None,
        flags=[(printable(flag), printable(evidence)) for flag, evidence in result.flags] or None,
        suggested=list(map(printable, suggested)) or None,
        before=_earlier_score(result),
        verdict=_verdict_card(result),
    )


def explanation_of(result: Result) -> Explanation:
    """The reason for a score, or for having none, and each check."""
    if result.scored is None:
        return Explanation(printable(f"Unscored: {result.reason}. {result.detail or ''}"), ())
    if (grade := result.grade) is None:
        return Explanation("Only the reward is recorded. The rescore command gives the reasons.", ())
    reason, checks = reason_in_words(grade), grade.checks
    if len(checks) > MOST_CHECKS_SHOWN:
        checks = tuple(sorted(checks, key=lambda check: check.held)[:MOST_CHECKS_SHOWN])
        reason += f" {MOST_CHECKS_SHOWN} are shown, wrong ones first."
    if grade.rule == "extracted":
        reason += " The terms were extracted from the gold."
    lines = tuple([_check_line(check, grade) for check in checks])
    return Explanation(printable(reason), lines, printable(str(grade.signature)))


def scenario_card(question: str, scenario: Scenario | None) -> ScenarioCard:
    """The question, the gold, and the forms of each concept in the rubric."""
    question = printable(question.strip())
    if scenario is None:
        return ScenarioCard(question, {})
    roles = {"required": scenario.required, "optional": scenario.optional, "forbidden": scenario.forbidden}
    forms: dict[str, list[str]] = defaultdict(list)
    for role, concepts in roles.items():
        for concept in concepts:
            forms[_concept_key(role, concept.name)] += [printable(form.text) for form in concept.forms]
    return ScenarioCard(question, forms, one_line(scenario.gold_text, _LONGEST_GOLD))


def _check_line(check: Check, grade: Grade) -> CheckLine:
    is_concept = check.role != "value"
    has_no_say = (is_concept and grade.text is None) or not (check.held or check.is_scored)
    return CheckLine(
        check_label(check, _LONGEST_VALUE),
        "neither" if has_no_say else "passed" if check.held else "failed",
        check_in_words(check, grade, _LONGEST_VALUE),
        _concept_key(check.role, check.name) if is_concept and grade.rule != "extracted" else None,
    )


def _concept_key(role: str, name: str) -> str:
    return f"{role} {printable(name)}"


def _earlier_score(result: Result) -> EarlierScore | None:
    if not (result.before and result.change):
        return None
    was, outcome = number(result.before.score), "passed" if result.before.passed else "failed"
    return EarlierScore(was, printable(f"{was}, {outcome}: {result.change}"))


def _verdict_card(result: Result) -> VerdictCard | None:
    if not (result.verdict and result.scored):
        return None
    verdict, agrees = result.verdict, result.disagreement is None
    judgement = f"judged {'right' if verdict.correct else 'wrong'}"
    grader = "agrees" if agrees else "passed it" if result.scored.passed else "failed it"
    sentence = f"{judgement.capitalize()} ({verdict.by}, {verdict.when:%Y-%m-%d}). The grader {grader}."
    return VerdictCard(judgement, agrees, printable(sentence), printable(verdict.note))
