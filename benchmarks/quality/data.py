"""The public data sets and the example suite, as scenarios and answers."""

import json
from pathlib import Path
from typing import Any

from grader import Scenario, load_scenario
from grader.loading.folder import FOLDER_PREFIX, GOLD_FILE, QUESTION_FILE, RUBRIC_FILE
from grader.text.matching import Form
from harbor_tasks import examples

FILES = ("real-answers.jsonl", "negation.jsonl", "judged-answers.jsonl")
Row = dict[str, Any]


class Data:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.real, self.negation, self.judged = (_rows(folder / name) for name in FILES)
        self.examples = {one.id: one for one in map(load_scenario, sorted(examples.SUITE.glob("scenario_*")))}
        self.example_answers = _rows(examples.ANSWERS)
        self._folder = scratch / f"{FOLDER_PREFIX}1"
        self._folder.mkdir()

    def scenario(self, mode: str, forms: list[str], question: str = "") -> Scenario:
        """One concept, whose first form is the gold. With no form, the mode alone decides."""
        forms = [form for form in forms if Form(form).words]
        files = {
            QUESTION_FILE: question,
            GOLD_FILE: json.dumps({mode: forms[0] if forms else "The data does not say."}),
            RUBRIC_FILE: json.dumps({"required_terms": [{"any_of": forms}] if forms else []}),
        }
        for name, text in files.items():
            (self._folder / name).write_text(text, "utf-8")
        return load_scenario(self._folder)


def _rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
