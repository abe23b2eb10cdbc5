"""How well rubrics agree with people's judgements, as written and with every suggestion accepted."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.quality.data import Data
from grader import Grade, Scenario, grade
from grader.text.matching import Form
from harbor_tasks.suggest import Kind, Suggestion, suggest
from harbor_tasks.suggest.editing.rubric_file import add_form
from task_generator.suite.scenarios import Suite

# By the question's place in the file, from 0, modulo 4.
_SHARES = {
    "all questions": (0, 1, 2, 3),
    "even questions": (0, 2),
    "odd questions": (1, 3),
    "every fourth question": (3,),
}


class Judged(NamedTuple):
    question: int
    answer: str
    is_correct: bool


def measure(data: Data, seed: int) -> list[tuple[str, str]]:
    """Each question of judged-answers.jsonl is a response scenario with one concept."""
    judged = [
        Judged(number, json.dumps({"response": answer["text"]}), answer["correct"])
        for number, question in enumerate(data.judged)
        if any(Form(form).words for form in question["forms"])
        for answer in question["answers"]
    ]
    root = data.judged_suite()
    suite = Suite(root)
    before = _grade_all(suite, judged)
    suggestions = suggest(before)
    for suggestion in suggestions:
        add_form(suite.folder(suggestion.scenario_id), suggestion)
    after = _grade_all(Suite(root), judged)
    rows = []
    for label, remainders in _SHARES.items():
        for state, grades in (("as written", before), ("with every suggestion", after)):
            outcomes = [
                (result.passed, one.is_correct)
                for one, (_, result) in zip(judged, grades, strict=True)
                if one.question % 4 in remainders
            ]
            rows.append((f"Rubrics {state}, {label}", _figures(outcomes)))
    return rows + [(f"Suggestions of kind {kind}", _gains(kind, suggestions, judged)) for kind in Kind]


def _grade_all(suite: Suite, judged: Sequence[Judged]) -> list[tuple[Scenario, Grade]]:
    scenarios = [suite.scenario(str(one.question)) for one in judged]
    return [(scenario, grade(scenario, one.answer)) for scenario, one in zip(scenarios, judged, strict=True)]


def _figures(outcomes: list[tuple[bool, bool]]) -> str:
    agreed = sum(passed == is_correct for passed, is_correct in outcomes)
    passes = [is_correct for passed, is_correct in outcomes if passed]
    return (
        f"agreement {agreed / max(len(outcomes), 1):.2%}, "
        f"precision {sum(passes) / max(len(passes), 1):.2%} ({len(outcomes):,} answers)"
    )


def _gains(kind: Kind, suggestions: list[Suggestion], judged: Sequence[Judged]) -> str:
    changed = {change.answer for one in suggestions if one.kind is kind for change in one.changes}
    right = sum(judged[answer].is_correct for answer in changed)
    return f"{right} right and {len(changed) - right} wrong answers now pass"
