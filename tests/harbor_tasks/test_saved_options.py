import json
import tomllib

import pytest

from tests.grader.samples import write_files
from tests.harbor_tasks.support import cli
from tests.task_generator.support import QUESTION, Project

HALF_RIGHT = '{"clarification": "Which pump?"}'


@pytest.fixture
def project(tmp_path, monkeypatch):
    project = Project(tmp_path)
    project.add(1)
    project.add(2)
    record = {"scenario_id": "1", "model": "m", "answer": HALF_RIGHT}
    write_files(tmp_path, {"answer.json": HALF_RIGHT, "answers.jsonl": json.dumps(record)})
    monkeypatch.chdir(tmp_path)
    return project


def save(project, text):
    write_files(project.suite, {"harbor-tasks.toml": text})


@pytest.mark.parametrize(
    "command",
    [
        ["check", "-s", "suite"],
        ["grade", "suite/scenario_1/", "answer.json"],
        ["rescore", "answers.jsonl", "-s", "suite"],
    ],
)
def test_a_saved_option_acts_as_if_typed_and_a_flag_wins(project, command):
    save(project, 'rule = "f1"\nthreshold = 0\nbase-image = "python:3.13"')
    assert "f1|pass:0|" in cli(*command, "--json").stdout
    assert "f1|pass:0.75|" in cli(command[0], "--threshold", "0.75", *command[1:], "--json").stdout


def test_generate_takes_every_option_with_paths_from_the_file(project):
    write_files(project.suite, {"pumps.yaml": "pumps: [2]", "assetopsbench/instruction.md": "{{ question }}"})
    options = """
        dataset-name = "mill/pumps"
        base-image = "python:3.13"
        template = "./assetopsbench"
        profile = "pumps.yaml"
        output-dir = "../out"
        reward = "guarded"
    """
    save(project, options.replace("\n", "\r\n").encode("utf-8-sig"))
    cli("generate", "-s", "suite")
    task = project.folder / "out/pumps-2"
    assert tomllib.loads((task / "task.toml").read_text())["task"]["name"] == "mill/pumps-2"
    assert (task / "instruction.md").read_text() == QUESTION
    assert "FROM python:3.13" in (task / "environment/Dockerfile").read_text()
    assert "guarded" in "".join(path.read_text() for path in task.glob("tests/*.json"))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('dataset_name = "a/b"', "Did you mean dataset-name?"),
        ("strict = true\njson = true", 'unknown name "json"'),
        ('threshold = "0.5"', "must be a number"),
        ("threshold = true", "must be a number"),
        ("threshold = nan", "between 0 and 1"),
        ('rule = "best"', "one of recall"),
        ('reward = ""', "not empty"),
        ('dataset-name = "pumps"', "must be org/name"),
        ('output-dir = "..\\tasks"', "forward slashes"),
        ("rule = “f1”", "straight quotes"),
        ('accepted = ["echo-passes"]', "must be a table"),
        ('[accepted]\n1.2 = ["echo-passes"]', "not a list of codes"),
        ("[accepted]\nthreshold = 1", "Move it above"),
    ],
)
def test_a_fault_is_an_error_that_names_the_file(project, text, says):
    save(project, text)
    message = cli("check", "-s", "suite", status=1).stderr
    assert "suite/harbor-tasks.toml" in message and says in message


@pytest.mark.parametrize("name", ["harbor_tasks.toml", "harbor-tasks.toml.txt"])
def test_a_misnamed_file_is_not_passed_over(project, name):
    write_files(project.suite, {name: "threshold = 1"})
    assert "Rename it to harbor-tasks.toml" in cli("check", "-s", "suite", status=1).stderr
