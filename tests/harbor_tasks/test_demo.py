from pathlib import Path

import pytest

from harbor_tasks import demo, examples
from tests.harbor_tasks.support import cli


@pytest.fixture(autouse=True)
def few_answers(tmp_path, monkeypatch):
    """tests/test_install.py runs the demo on all of them."""
    (tmp_path / "few.jsonl").write_text("".join(examples.ANSWERS.read_text().splitlines(True)[::21]))
    monkeypatch.setattr(examples, "ANSWERS", tmp_path / "few.jsonl")


def test_a_second_run_keeps_edits(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A long path would take lines of the screen from the tables.
    folder = Path("my démo")
    shown = cli("demo", "-o", folder).stdout
    assert " tasks and scored " in shown
    assert "Concepts most often missed" in shown
    assert len(shown.splitlines()) <= 45
    (folder / "suite/scenario_105/question.txt").write_text("Edited?")
    cli("demo", "-o", folder)
    assert "Edited?" in (folder / "tasks/car-105/instruction.md").read_text()


def test_someone_elses_files_are_left_alone(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    assert "not the demo's" in cli("demo", "-o", tmp_path, status=1).stderr
    assert (tmp_path / "report.html").read_text() == "mine"


def test_a_verifier_that_disagrees_fails_the_demo(tmp_path, monkeypatch):
    monkeypatch.setattr(demo, "_reward", lambda *_: 0.123)
    assert "test.sh gave" in cli("demo", "-o", tmp_path / "out", status=1).stderr
