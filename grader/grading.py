"""Grade one answer by the rules for its kind of scenario."""

from __future__ import annotations

from grader.car import grade_car
from grader.files import is_too_long
from grader.result import Grade
from grader.scenario import Scenario
from grader.settings import DEFAULT_REWARD, DEFAULT_RULE, DEFAULT_THRESHOLD, signature


def grade(
    scenario: Scenario,
    answer: str | None,
    rule: str = DEFAULT_RULE,
    threshold: float = DEFAULT_THRESHOLD,
    *,
    reward: str = DEFAULT_REWARD,
    too_large: bool = False,
) -> Grade:
    """Score an answer's text. No answer makes this raise; a rule or threshold that does not exist does.

    `reward` only shows in the signature. `too_large` stands for an answer that could not be read at all.
    """
    scale = signature(rule, threshold, reward)
    if not isinstance(answer, str):
        from grader.records import value_as_answer

        answer = value_as_answer(answer)
    answer = answer.lstrip("\ufeff")
    refusal = None
    if too_large or is_too_long(answer):
        refusal = "too_large"
    elif not answer or answer.isspace():
        refusal = "no_answer"
    if scenario.mode is not None:
        return grade_car(scenario, answer, refusal, rule, threshold, scale)
    from grader.structured import grade_structured

    return grade_structured(scenario, answer, refusal, scale)
