"""A scoring method is one module and one line in the table."""

import json
import subprocess
import sys
import tomllib

import pytest

from grader.methods.table import METHODS
from tests.grader.samples import write_files
from tests.harbor_tasks.support import cli, rows_of, summary_of, write_lines

TOY = '''
from grader import Scenario
from grader.checklist import Checklist
from grader.loading.folder import META_FILE
from grader.loading.settings import number_setting
from grader.methods.protocol import IdleAnswer


class Spelling(Scenario):
    """The share of the gold's letters that are in their place."""

    name = "spelling"
    answer_format = "Spell the word."

    def __init__(self, folder):
        super().__init__(folder)
        self.pass_mark = number_setting(folder.meta, "enough", folder.path(META_FILE), most=1)

    def scored_by(self):
        return self.pass_mark

    def holds_answer(self, message):
        return message.isalpha()

    def score(self, answer, settings):
        letters = Checklist()
        for place, (wanted, got) in enumerate(zip(self.gold, answer.strip().ljust(len(self.gold))), 1):
            letters.add(f"letter {place}", wanted, got, wanted == got)
        return self.grade_of(settings, letters, score=letters.recall, pass_mark=self.pass_mark)

    def idle_answers(self):
        return [IdleAnswer("?", "any-word-passes", "Any word passes. Raise enough.")]
'''
WRONG_LETTER = 'expected "m", got "l"'


@pytest.fixture
def suite(tmp_path, monkeypatch):
    write_files(tmp_path, {"spelling_method.py": TOY})
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(METHODS, "spelling", ["spelling_method.Spelling"])
    for number, enough in (1, 0.75), (2, 0):
        files = {
            "question.txt": "What moves water?",
            "groundtruth.txt": "pump",
            "scenario_meta.json": json.dumps({"scoring_method": "spelling", "enough": enough}),
        }
        write_files(tmp_path / "suite" / f"scenario_{number}", files)
    yield tmp_path / "suite"
    sys.modules.pop("spelling_method", None)


@pytest.fixture
def answers(tmp_path):
    return write_lines(tmp_path / "answers.jsonl", {"scenario_id": 1, "model": "m", "answer": "pulp"})


def test_it_is_graded_and_explained(suite):
    shown = cli("grade", suite / "scenario_1", input="pulp").stdout
    assert "score 0.750, passed (spelling|v2)" in shown
    assert f"- letter 3: {WRONG_LETTER}" in shown


def test_it_is_audited(suite):
    findings = json.loads(cli("check", "-s", suite, "--json").stdout)["findings"]
    assert [(one["scenario_id"], one["code"]) for one in findings] == [("2", "any-word-passes")]


def test_it_is_generated_and_its_task_pays(suite, tmp_path):
    cli("generate", "-s", suite, "-o", tmp_path / "tasks")
    task, logs = (
        tmp_path / "tasks" / "spelling-1",
        write_files(tmp_path / "logs", {"artifacts/answer.json": "pulp"}),
    )
    assert "Spell the word." in (task / "instruction.md").read_text()
    assert tomllib.loads((task / "task.toml").read_text())["metadata"]["scoring_method"] == "spelling"
    subprocess.run([task / "tests" / "test.sh", logs], check=True, capture_output=True)
    assert json.loads((logs / "verifier" / "reward.json").read_bytes()) == {"reward": 0.75}


def test_it_is_rescored_and_its_rows_open_again(suite, answers, tmp_path):
    [row] = rows_of(tmp_path, "rescore", answers, "-s", suite)
    assert (row["rule"], row["category"], row["score"], row["passed"]) == ("spelling", "spelling", 0.75, True)
    assert summary_of("inspect", tmp_path / "rows.jsonl")["pooled"]["mean_score"] == 0.75


def test_it_is_drawn_in_the_report(suite, answers, report_of):
    page = report_of("rescore", answers, "-s", suite)
    page.locator("#answers summary").first.click()
    assert WRONG_LETTER in page.locator("#answers").text_content()
