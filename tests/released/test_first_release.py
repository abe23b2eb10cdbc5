"""What version 0.1.0 stored opens whole.

The archive was made with that version and Harbor 0.26, less the logs. It holds a suite of one CAR and one
structured scenario, their tasks, a job of the oracle and of an agent that is half right, and what `inspect`
wrote of that job. Never make it again with a later version: add an archive instead.
"""

import json
import tarfile
import tomllib
from pathlib import Path

import pytest

from tests.harbor_tasks.support import cli, rows_of, summary_of, valid

SOURCES = ["job", "rows.jsonl", "rows.csv"]
SCORES = [
    ("oracle", "1", 1, True),
    ("half", "1", 0.5, True),
    ("oracle", "2", 1, True),
    ("half", "2", 0.5, False),
]


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).with_name("0.1.0.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    (tmp_path / "new").mkdir()
    monkeypatch.chdir(tmp_path)


def stored_rows():
    return [json.loads(line) for line in Path("rows.jsonl").read_bytes().splitlines()]


def holds(new, old):
    """Whether `new` has all that `old` has. It may have more fields."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(name in new and holds(new[name], old[name]) for name in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("command", [["inspect"], ["rescore", "-s", "suite"]], ids=["inspect", "rescore"])
def test_every_answer_keeps_its_run_and_its_score(command, source):
    rows = rows_of(Path("new"), *command, source)
    assert [(row["run"], row["scenario_id"], row["score"], row["passed"]) for row in rows] == SCORES
    assert [row["answer"] for row in rows] == [row["answer"] for row in stored_rows()]
    assert [row["category"] for row in rows] == ["car", "car", "structured", "structured"]
    assert [row["change"] for row in rows] == [None] * 4


@pytest.mark.parametrize("source", ["job", "rows.jsonl"])
def test_a_grade_keeps_every_field(source):
    for row, old in zip(rows_of(Path("new"), "inspect", source), stored_rows(), strict=True):
        assert [name for name in old if not holds(row[name], old[name])] == []


@pytest.mark.parametrize("field", ["left_out", "optional_coverage", "car_score", "flags", "question"])
def test_a_grade_that_lacks_a_field_keeps_its_concepts(field):
    for path in Path("job").glob("*/verifier/grade.json"):
        grade = json.loads(path.read_bytes())
        grade.pop(field, None)
        path.write_text(json.dumps(grade))
    for row, old in zip(rows_of(Path("new"), "inspect", "job"), stored_rows(), strict=True):
        assert holds(row["concepts"], old["concepts"])
        assert holds(row["fields"], old["fields"])


@pytest.mark.parametrize("source", ["job", "rows.jsonl"])
def test_the_report_and_the_terminal_show_the_concepts(source):
    shown = cli("inspect", source, "--run", "half", "--html", "new/report.html").stdout
    assert "the upper limit" in shown
    assert "the upper limit" in Path("new/report.html").read_text(encoding="utf-8")


def test_a_summary_keeps_its_fields_and_its_figures():
    old, new = json.loads(Path("summary.json").read_bytes()), summary_of("inspect", "job")
    assert old.keys() <= new.keys()
    assert holds(new["runs"], old["runs"])
    assert holds(new["pooled"], old["pooled"])


def test_what_was_stored_fits_the_published_schemas():
    files = {"summary": ["summary.json"], "grade": Path("job").glob("*/verifier/grade.json")}
    files["reward"] = Path("job").glob("*/verifier/reward.json")
    documents = [(json.loads(Path(path).read_bytes()), name) for name in files for path in files[name]]
    documents += [(row, "row") for row in stored_rows()]
    assert len([valid(*document) for document in documents]) == 13


def test_tasks_are_updated_without_overwrite_and_keep_their_major_version():
    def majors():
        configs = [tomllib.loads(path.read_text()) for path in Path("tasks").glob("*/task.toml")]
        return {config["task"]["name"]: config["task"]["version"].split(".")[0] for config in configs}

    before = majors()
    generate = (
        "generate",
        "-s",
        "suite",
        "-o",
        "tasks",
        "--base-image",
        "127.0.0.1/harbor-tasks/base:bookworm",
    )
    cli(*generate)
    cli(*generate, "--check")
    assert majors() == before
    assert before.keys() == {"local/car-1", "local/structured-2"}
