import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from grader import grade, load_scenario
from harbor_tasks.cli import main
from harbor_tasks.suggest.ranking.suggestions import suggest
from tests.grader.samples import write_scenario

RUBRIC = '{"required_terms": [{"any_of": ["misalignment"%s]}, {"any_of": ["realign"%s]}]}'
ANSWERS = ["Misaligned.", "Misaligned; get it realigned.", "Misalignment, so realign it.", "Unbalance."]


class Project:
    def __init__(self, folder):
        scenario = write_scenario(
            folder / "suite" / "scenario_1", '{"response": "x"}', json.loads(RUBRIC % ("", ""))
        )
        self.rubric = scenario / "groundtruth_eval.json"
        self.answers = folder / "answers.jsonl"
        self.arguments = ["suggest", str(self.answers), "-s", str(folder / "suite")]
        self.save(*ANSWERS)

    def save(self, *texts, scenario_id="1", extra=""):
        rows = [{"scenario_id": scenario_id, "answer": {"response": text}} for text in texts]
        self.answers.write_text("".join(f"{json.dumps(row)}\n" for row in rows) + extra)

    def run(self, *options, replies=None):
        return CliRunner().invoke(main, [*self.arguments, *options], input=replies)

    def start(self, *options, set_up=""):
        program = f"import os\n{set_up}\nfrom harbor_tasks.cli import main\nmain()"
        return subprocess.Popen(
            [sys.executable, "-c", program, *self.arguments, *options],
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
            bufsize=0,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def suggestions_for(tmp_path):
    """Suggest for one scenario. A text is an answer under the right key; an object is a whole answer."""

    def run(
        concepts,
        *answers,
        question="Tell me.",
        mode="response",
        gold="As follows.",
        rule="recall",
        meaning=None,
        forbidden=(),
    ):
        rubric = {"required_terms": concepts, "forbidden_terms": list(forbidden)}
        folder = write_scenario(tmp_path / "scenario_1", json.dumps({mode: gold}), rubric, question)
        scenario = load_scenario(folder)
        texts = [json.dumps({mode: answer} if isinstance(answer, str) else answer) for answer in answers]
        return suggest([(scenario, grade(scenario, text, rule)) for text in texts], meaning)

    return run
