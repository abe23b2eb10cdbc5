import hashlib
import json
import subprocess

import pytest

from task_generator.assembly.grader_modules import grader_files
from tests.grader.samples import GOLD, HALF, RUBRIC, cases, write_files
from tests.harbor_tasks.support import valid
from tests.task_generator.support import QUESTION, Project, contents, reward


def test_a_task_has_the_files_that_harbor_needs(project):
    project.add(1, {"data/pumps.csv": "P-1", "scenario_meta.json": '{"scoring_method": "static_json"}'})
    project.generate()
    files = contents(project.tasks / "car-1")
    graders = grader_files("grader.methods.car").keys()
    assert project.names() == ["car-1", "structured-2"]
    assert files.keys() == graders | {
        ".generated.json",
        ".gitattributes",
        "task.toml",
        "instruction.md",
        "environment/Dockerfile",
        "environment/scenario_1/data/pumps.csv",
        "solution/solve.sh",
        "tests/test.sh",
        "tests/grading.json",
        "tests/scenarios/scenario_1/question.txt",
        "tests/scenarios/scenario_1/groundtruth.txt",
        "tests/scenarios/scenario_1/groundtruth_eval.json",
        "tests/scenarios/scenario_1/scenario_meta.json",
    }
    assert {name for name, (_, runs) in files.items() if runs} == {"solution/solve.sh", "tests/test.sh"}
    assert project.read("car-1/tests/scenarios/scenario_1/groundtruth.txt") == GOLD
    assert project.read("car-1/tests/scenarios/scenario_1/groundtruth_eval.json") == json.dumps(RUBRIC)


def test_the_verifier_is_separate_and_the_agent_is_not_root(project):
    project.generate("--base-image", "local/base:1", "--dataset-name", "acme/plant")
    config = project.toml("car-1/task.toml")
    assert (config["task"]["name"], config["agent"]["user"]) == ("acme/car-1", "agent")
    assert config["metadata"] == {"scenario_id": "1", "category": "car", "scoring_method": "static_json"}
    assert config["verifier"]["environment_mode"] == "separate"
    assert config["verifier"]["environment"]
    assert [hook["user"] for hook in config["verifier"]["collect"]] == ["root"]
    lines = project.read("car-1/environment/Dockerfile").splitlines()
    assert lines[0] == "FROM local/base:1" and "STOPSIGNAL SIGKILL" in lines


def test_nothing_that_the_agent_sees_differs_by_mode(tmp_path):
    seen = []
    for mode in ("clarification", "abstain", "response"):
        project = Project(tmp_path / mode)
        project.add(1, gold=json.dumps({mode: "Pump P-1."}))
        project.generate()
        instruction = project.read("car-1/instruction.md")
        assert instruction.startswith(QUESTION)
        assert f"`{mode}`" in instruction and "/logs/artifacts/answer.json" in instruction
        version = project.toml("car-1/task.toml")["task"]["version"]
        seen.append((instruction, contents(project.tasks / "car-1/environment"), version.split(".")[0]))
    assert seen[0] == seen[1] == seen[2]


@pytest.mark.parametrize(
    "gold",
    [
        GOLD,
        json.dumps({"response": "It's $HOME, `id`, $(id), 100%s \\n {{ gold }} {{ id }} “é”\nEOF\n"}),
        "{'a': (1, 2), 'b': None}",
        "-n",
        "```json\n[1, 2]\n```\n",
    ],
)
def test_the_oracle_earns_the_whole_reward(tmp_path, gold):
    project = Project(tmp_path / "my tâsks")
    project.add(1, gold=gold)
    project.generate()
    task, logs = project.tasks / project.names()[0], tmp_path / "logs"
    script = (task / "solution/solve.sh").read_bytes().replace(b"/logs/", bytes(logs) + b"/")
    subprocess.run(["sh"], input=script, check=True)
    before = contents(task)
    assert reward(task, logs, (logs / "artifacts/answer.json").read_bytes())["reward"] == 1
    assert contents(task) == before


@pytest.mark.parametrize(
    ("options", "rewards"),
    [
        ((), {"reward": 0.5}),
        (("--rule", "f1"), {"reward": 1 / 3}),
        (("--template", "assetopsbench"), {"reward": 0.5, "passed": 1}),
        (("--template", "assetopsbench", "--threshold", 0.75), {"reward": 0.5, "passed": 0}),
    ],
)
def test_the_reward_file_follows_the_options(project, options, rewards):
    project.generate(*options)
    assert valid(reward(project.tasks / "car-1", project.folder / "logs", HALF), "reward") == pytest.approx(
        rewards
    )


def test_the_digest_is_of_the_files_that_harbor_packs(project):
    project.add(1, {"manifest.json": '{"a": ["é b.csv", "a-b/c", "a/c", "old.csv~"]}'})
    write_files(project.suite / "scenario_1", dict.fromkeys(["é b.csv", "a-b/c", "a/c", "old.csv~"], "x"))
    project.generate()
    lines = [
        f"{name}\0{hashlib.sha256(data).hexdigest()}\n"
        for name, (data, _) in sorted(contents(project.tasks / "car-1").items())
        if not (name.startswith(".") or name.endswith("~"))
    ]
    digest = "sha256:" + hashlib.sha256("".join(lines).encode()).hexdigest()
    assert project.toml("dataset.toml")["tasks"][0] == {"name": "local/car-1", "digest": digest}


@pytest.mark.parametrize("case", cases("invalid-scenarios.jsonl"))
def test_an_invalid_scenario_stops_the_whole_run(project, case):
    write_files(project.suite / "scenario_9", case["files"])
    assert case["message_names"] in project.refusal().replace(str(project.folder), "")


@pytest.mark.parametrize(
    "options",
    [
        ("--dataset-name", "plant"),
        ("--dataset-name", "a/b/c"),
        ("--dataset-name", 'a"b/c'),
        ("--dataset-name", ""),
        ("--base-image", "python\nRUN id"),
        ("--base-image", ""),
        ("--template", "no-such-folder"),
    ],
)
def test_a_bad_option_is_named(project, options):
    assert options[0] in project.refusal(*options)


def test_weak_rubrics_are_summed_up_and_still_written(project):
    project.add(1, question="Which pump is hot?")
    assert "1 echo-passes" in project.generate().stderr
    assert "car-1" in project.names()
