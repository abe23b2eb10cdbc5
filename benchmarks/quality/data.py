"""The public data sets and the example suite, as scenarios and answers."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from grader import Scenario, load_scenario
from grader.loading.folder import FOLDER_PREFIX, GOLD_FILE, QUESTION_FILE, RUBRIC_FILE
from grader.text.matching import Form
from harbor_tasks import examples

Row = dict[str, Any]


class Data:
    """Reads each data set when it is first asked for. `scratch` is an empty folder to work in."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self.scratch = scratch
        self.examples = {one.id: one for one in map(load_scenario, sorted(examples.SUITE.glob("scenario_*")))}
        self.example_answers = _rows(examples.ANSWERS)

    def rows(self, name: str) -> list[Row]:
        if not (self.folder / name).is_file():
            raise click.ClickException(f"{self.folder} lacks {name}, which the manual describes.")
        return _rows(self.folder / name)

    @cached_property
    def real(self) -> list[Row]:
        return self.rows("real-answers.jsonl")

    @cached_property
    def negation(self) -> list[Row]:
        return self.rows("negation.jsonl")

    @cached_property
    def judged(self) -> list[Row]:
        return self.rows("judged-answers.jsonl")

    def scenario(self, mode: str, forms: list[str], question: str = "") -> Scenario:
        """One concept, whose first form is the gold. With no form, the mode alone decides."""
        return load_scenario(_write(self.scratch / f"{FOLDER_PREFIX}1", mode, forms, question))

    def judged_suite(self) -> Path:
        """Write a suite in which scenario N is line N of `judged`, from 0: a response with one concept."""
        root = self.scratch / "judged"
        for number, row in enumerate(self.judged):
            if any(Form(form).words for form in row["forms"]):
                _write(root / f"{FOLDER_PREFIX}{number}", "response", row["forms"], row["question"])
        return root


def _write(folder: Path, mode: str, forms: list[str], question: str) -> Path:
    forms = [form for form in forms if Form(form).words]
    files = {
        QUESTION_FILE: question,
        GOLD_FILE: json.dumps({mode: forms[0] if forms else "The data does not say."}),
        RUBRIC_FILE: json.dumps({"required_terms": [{"any_of": forms}] if forms else []}),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def _rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
