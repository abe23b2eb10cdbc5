"""How well rubrics agree with people's judgements, as written and with every suggestion accepted."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from benchmarks.quality.data import Data
from grader import Grade, Scenario, grade
from harbor_tasks.suggest.editing.rubric_file import add_form
from harbor_tasks.suggest.kinds import RANK, Kind
from harbor_tasks.suggest.proposers.meaning import Meaning, by_meaning
from harbor_tasks.suggest.ranking.suggestions import Suggestion, suggest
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


def measure(data: Data, seed: int) -> Iterator[tuple[str, str]]:
    """Each question of judged-answers.jsonl is a response scenario with one concept."""
    suite = Suite(data.judged_suite())
    judged = _judged(data, suite)
    yield from _by_share("as written", _grade_all(suite, judged), judged)
    yield from _accepting_all("with every suggestion", suite, judged, None)


def measure_semantic(data: Data, seed: int) -> Iterator[tuple[str, str]]:
    """The same, as under `suggest --semantic`."""
    suite = Suite(data.judged_suite())
    with by_meaning() as meaning:
        yield from _accepting_all("with --semantic", suite, _judged(data, suite), meaning)


def _judged(data: Data, suite: Suite) -> list[Judged]:
    return [
        Judged(number, json.dumps({"response": answer["text"]}), answer["correct"])
        for number, question in enumerate(data.judged)
        if str(number) in suite
        for answer in question["answers"]
    ]


def _accepting_all(
    state: str, suite: Suite, judged: Sequence[Judged], meaning: Meaning | None
) -> Iterator[tuple[str, str]]:
    suggestions = suggest(_grade_all(suite, judged), meaning)
    for suggestion in suggestions:
        add_form(suite.folder(suggestion.scenario_id), suggestion)
    yield from _by_share(state, _grade_all(Suite(suite.root), judged), judged)
    for kind in sorted({one.kind for one in suggestions}, key=RANK.__getitem__):
        yield f"Suggestions of kind {kind}", _gains(kind, suggestions, judged)


def _by_share(
    state: str, graded: Sequence[tuple[Scenario, Grade]], judged: Sequence[Judged]
) -> Iterator[tuple[str, str]]:
    for label, remainders in _SHARES.items():
        outcomes = [
            (result.passed, one.is_correct)
            for one, (_, result) in zip(judged, graded, strict=True)
            if one.question % 4 in remainders
        ]
        yield f"Rubrics {state}, {label}", _figures(outcomes)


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
