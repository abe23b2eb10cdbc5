"""Grade one answer by its scenario's method."""

from __future__ import annotations

from grader.grades import Grade
from grader.methods.protocol import Scenario
from grader.signature import DEFAULT_REWARD, DEFAULT_RULE, DEFAULT_THRESHOLD, Settings
from grader.text.files import is_too_long


def grade(
    scenario: Scenario,
    answer: object,
    rule: str = DEFAULT_RULE,
    threshold: float = DEFAULT_THRESHOLD,
    *,
    reward: str = DEFAULT_REWARD,
    ignore_mode: bool = False,
) -> Grade:
    """Score an answer. No answer makes this raise.

    Args:
        scenario: What `load_scenario` gave.
        answer: The agent's text, a value that is already parsed, or a list of chat messages.
        rule: How a CAR answer's concepts are counted: `recall`, `f1` or `extracted`.
        threshold: The lowest recall that passes, from 0 to 1.
        reward: Whether the grade's `reward` is its `score` or its `guarded` score.
        ignore_mode: Look for a CAR scenario's concepts in the whole text, under any key or none.

    Raises:
        ValueError: The rule, threshold or reward does not exist.

    Example:
        >>> from grader import load_scenario
        >>> scenario = load_scenario("harbor_tasks/examples/suite/scenario_105")
        >>> result = grade(scenario, '{"response": "Shaft misalignment."}')
        >>> result.score, result.passed, result.reason
        (0.5, True, 'graded')
    """
    settings = Settings(rule, threshold, reward, ignore_mode)
    settings.validate()
    if not isinstance(answer, str):
        from grader.trial.run_records import value_as_answer

        answer = value_as_answer(answer)
    return grade_text(scenario, answer, settings)


def grade_text(scenario: Scenario, answer: str | None, settings: Settings, too_large: bool = False) -> Grade:
    """`grade`, for settings that are known to be valid. `too_large`: the answer could not even be read."""
    answer = (answer or "").lstrip("\ufeff")
    if too_large or is_too_long(answer):
        return scenario.score("", settings)._replace(reason="too_large")
    if answer.lstrip().startswith("[") and "role" in answer:
        from grader.answers.chat import reply_in

        answer = reply_in(answer, scenario.gold)
    if not answer or answer.isspace():
        return scenario.score("", settings)._replace(reason="no_answer")
    return scenario.score(answer, settings)
