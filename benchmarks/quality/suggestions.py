"""How well rubrics agree with people's judgements, as written and with every suggestion accepted."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from grader import Grade, Scenario, grade
from grader.loading.folder import FOLDER_PREFIX, GOLD_FILE, QUESTION_FILE, RUBRIC_FILE
from grader.text.matching import Form
from harbor_tasks.results.rescoring import Suite
from harbor_tasks.suggest import Kind, Suggestion, suggest
from harbor_tasks.suggest.rubric_file import add_form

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


def measure(data_dir: str | os.PathLike[str]) -> list[tuple[str, str]]:
    """Each question of judged-answers.jsonl is a response scenario with one concept."""
    with Path(data_dir, "judged-answers.jsonl").open("rb") as lines:
        questions = [json.loads(line) for line in lines if line.strip()]
    judged = [
        Judged(number, json.dumps({"response": answer["text"]}), answer["correct"])
        for number, question in enumerate(questions)
        if any(Form(form).words for form in question["forms"])
        for answer in question["answers"]
    ]
    with TemporaryDirectory() as root:
        for number in {one.question for one in judged}:
            _write_scenario(Path(root, f"{FOLDER_PREFIX}{number}"), questions[number])
        suite = Suite(root)
        before = _grade_all(suite, judged)
        suggestions = suggest(before)
        for suggestion in suggestions:
            add_form(suite.folder(suggestion.scenario_id), suggestion)
        after = _grade_all(Suite(root), judged)
    rows = []
    for label, remainders in _SHARES.items():
        for state, grades in (("as written", before), ("with every suggestion", after)):
            verdicts = [
                (result.passed, one.is_correct)
                for one, (_, result) in zip(judged, grades, strict=True)
                if one.question % 4 in remainders
            ]
            rows.append((f"Rubrics {state}, {label}", _figures(verdicts)))
    return rows + [(f"Suggestions of kind {kind}", _gains(kind, suggestions, judged)) for kind in Kind]


def _write_scenario(folder: Path, question: dict[str, Any]) -> None:
    forms = [form for form in question["forms"] if Form(form).words]
    folder.mkdir()
    (folder / QUESTION_FILE).write_text(question["question"], "utf-8")
    (folder / GOLD_FILE).write_text(json.dumps({"response": forms[0]}))
    (folder / RUBRIC_FILE).write_text(json.dumps({"required_terms": [{"any_of": forms}]}))


def _grade_all(suite: Suite, judged: Sequence[Judged]) -> list[tuple[Scenario, Grade]]:
    scenarios = [suite.scenario(str(one.question)) for one in judged]
    return [(scenario, grade(scenario, one.answer)) for scenario, one in zip(scenarios, judged, strict=True)]


def _figures(verdicts: list[tuple[bool, bool]]) -> str:
    agreed = sum(passed == is_correct for passed, is_correct in verdicts)
    passes = [is_correct for passed, is_correct in verdicts if passed]
    return (
        f"agreement {agreed / max(len(verdicts), 1):.2%}, "
        f"precision {sum(passes) / max(len(passes), 1):.2%} ({len(verdicts):,} answers)"
    )


def _gains(kind: Kind, suggestions: list[Suggestion], judged: Sequence[Judged]) -> str:
    changed = {change.answer for one in suggestions if one.kind is kind for change in one.changes}
    right = sum(judged[answer].is_correct for answer in changed)
    return f"{right} right and {len(changed) - right} wrong answers now pass"
