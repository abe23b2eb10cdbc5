import json
import shutil
import subprocess

import pytest

from tests.grader.samples import GOLD, RUBRIC, write_files
from tests.task_generator.support import Project, contents, stamps

MAJOR, MINOR, PATCH = 0, 1, 2
HEADINGS = {MAJOR: "run the agent again", MINOR: "re-score only", PATCH: "results still hold"}


def version(project):
    return project.toml("car-1/task.toml")["task"]["version"].split(".")


def test_with_no_change_nothing_is_written(project):
    project.generate()
    for path in project.suite.rglob("*"):
        path.touch()
    litter = ["car-1/.DS_Store", "car-1/tests/grader/__pycache__/car.pyc", "car-1/task.toml~", ".DS_Store"]
    write_files(project.tasks, dict.fromkeys(litter, "x"))
    before = stamps(project.folder)
    for options in (), ("--overwrite",), ("--check",):
        assert "0 added, 0 changed, 0 removed, 2 unchanged" in project.generate(*options).stdout
    assert stamps(project.folder) == before


def test_settings_for_car_change_no_other_methods_task(project):
    project.add(9, gold="27")
    project.generate()
    before = project.toml("structured-9/task.toml")
    project.generate("--rule", "f1", "--threshold", 1, "--reward", "guarded")
    assert project.toml("structured-9/task.toml") == before


@pytest.mark.parametrize(
    ("files", "options", "number"),
    [
        ({"suite/scenario_1/question.txt": "Is it loud?"}, (), MAJOR),
        ({"suite/scenario_1/data/a.csv": "x"}, (), MAJOR),
        ({"template/task.toml": "agent.timeout_sec = 5"}, (), MAJOR),
        ({}, ("--base-image", "other"), MAJOR),
        ({"suite/scenario_1/groundtruth_eval.json": json.dumps(RUBRIC).replace("blower", "fan")}, (), MINOR),
        ({"suite/scenario_1/groundtruth.txt": GOLD.replace("Which", "What")}, (), MINOR),
        ({"template/task.toml": "verifier.timeout_sec = 5"}, (), MINOR),
        ({}, ("--rule", "f1"), MINOR),
        ({}, ("--threshold", 1), MINOR),
        ({}, ("--reward", "guarded"), MINOR),
        ({"template/task.toml": "metadata.owner = 'ops'"}, (), PATCH),
        ({}, ("--dataset-name", "acme/plant"), PATCH),
    ],
)
def test_the_version_and_the_report_say_what_a_change_costs(project, files, options, number):
    template = project.template({"task.toml": ""})
    project.generate(*template)
    old = version(project)
    write_files(project.folder, files)
    assert "stale" in project.refusal(*template, *options, "--check")
    report = project.generate(*template, *options, "--overwrite").stdout
    new = version(project)
    assert new[:number] == old[:number] and new[number] != old[number]
    assert f"{HEADINGS[number]}: car-1" in report
    updated = contents(project.tasks)
    shutil.rmtree(project.tasks)
    project.generate(*template, *options)
    assert contents(project.tasks) == updated


def test_the_output_mirrors_the_selection_and_spares_the_rest(project):
    project.add(3)
    project.generate()
    shutil.copytree(project.tasks / "car-1", project.tasks / "car-1-mine")
    write_files(project.tasks, {"fmea-9/task.toml": "", "jobs/a": "", "README.md": ""})
    shutil.rmtree(project.suite / "scenario_3")
    project.add(4)
    spared = [project.suite, *[project.tasks / name for name in ("car-1", "car-1-mine", "fmea-9", "jobs")]]
    before = list(map(stamps, spared))
    report = project.generate(*project.profile("1\n4"), "--overwrite").stdout
    assert "added: car-4\n" in report and "removed: car-3, structured-2\n" in report
    assert project.names() == ["car-1", "car-1-mine", "car-4", "fmea-9", "jobs"]
    assert [task["name"] for task in project.toml("dataset.toml")["tasks"]] == ["local/car-1", "local/car-4"]
    assert list(map(stamps, spared)) == before


@pytest.mark.parametrize(
    ("profile", "options", "loss"),
    [
        ("3", (), "wrote there before (2 tasks)"),
        ("renamed: [1, 2]", (), "wrote there before (2 tasks)"),
        ("1\n2", ("--dataset-name", "local/other"), "name local/scenarios"),
        ("1\n2", ("--template", "assetopsbench"), "name local/scenarios"),
    ],
)
def test_losing_every_task_or_the_datasets_name_needs_overwrite(project, profile, options, loss):
    project.generate()
    project.add(3)
    options = (*project.profile(profile), *options)
    for message in project.refusal(*options), project.generate(*options, "--check", status=1).stdout:
        assert loss in message and "--overwrite" in message
    assert loss in project.generate(*options, "--overwrite").stdout
    project.generate(*options, "--check")


def test_check_makes_no_output_folder(project):
    assert "stale" in project.refusal("--check")


@pytest.mark.parametrize("path", ["dataset.toml", "structured-2", "car-1/.generated.json"])
def test_what_was_deleted_is_stale_and_comes_back(project, path):
    project.generate()
    whole = contents(project.tasks)
    (project.tasks / path).rename(project.folder / "deleted")
    project.refusal("--check")
    project.generate()
    assert contents(project.tasks) == whole


EDITS = {
    "changed": lambda task: write_files(task, {"instruction.md": "Mine"}),
    "changed grader": lambda task: write_files(task, {"tests/grader/car.py": ""}),
    "added": lambda task: write_files(task, {"environment/notes/mine.txt": "Mine"}),
    "added hidden": lambda task: write_files(task, {".env": "Mine"}),
    "made a repository": lambda task: write_files(task, {".git/HEAD": "Mine"}),
    "deleted": lambda task: (task / "solution/solve.sh").unlink(),
    "linked": lambda task: (task / "data").symlink_to("../../suite"),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("profile", ["1\n2\n3", "2\n3"], ids=["replaced", "removed"])
def test_a_hand_edit_is_kept_until_overwrite(project, edit, profile):
    project.generate()
    EDITS[edit](project.tasks / "car-1")
    project.add(1, question="Is it loud?")
    project.add(3)
    options, sources = project.profile(profile), stamps(project.suite)
    message = project.refusal(*options)
    assert "car-1 was edited by hand" in message and "--overwrite" in message
    project.generate(*options, "--overwrite")
    project.generate(*options, "--check")
    assert stamps(project.suite) == sources


@pytest.mark.parametrize(
    "make",
    [
        lambda place: write_files(place, {"task.toml": "theirs"}),
        lambda place: write_files(place, {".generated.json": "[1"}),
        lambda place: place.mkdir(),
        lambda place: place.write_text("a file"),
        lambda place: place.symlink_to("../suite/scenario_1"),
    ],
)
def test_what_we_did_not_write_is_kept_until_overwrite(project, make):
    project.tasks.mkdir()
    make(project.tasks / "car-1")
    sources = stamps(project.suite)
    message = project.refusal()
    assert "car-1 was not written by harbor-tasks" in message and "--overwrite" in message
    project.generate("--overwrite")
    project.generate("--check")
    assert stamps(project.suite) == sources


def test_a_lost_run_bit_is_put_back(project):
    project.generate()
    (project.tasks / "car-1/tests/test.sh").chmod(0o644)
    assert "results still hold: car-1" in project.generate().stdout
    assert contents(project.tasks)["car-1/tests/test.sh"][1]


@pytest.mark.parametrize("autocrlf", ["false", "true"])
def test_a_clone_is_fresh_and_can_be_regenerated(project, tmp_path_factory, autocrlf):
    options = ("--template", "assetopsbench")
    project.generate(*options)
    clone = Project(tmp_path_factory.mktemp("clone"))
    git = ["git", "-C", project.folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in "init", "add .", "commit --no-gpg-sign -m tasks":
        subprocess.run([*git, *step.split()], check=True, capture_output=True)
    subprocess.run([*git, "clone", "-q", "-c", f"core.autocrlf={autocrlf}", ".", clone.folder], check=True)
    clone.generate(*options, "--check")
    clone.add(1, question="Is it loud?")
    assert "1 changed" in clone.generate(*options).stdout


@pytest.mark.parametrize("output", [".", "suite/tasks", "suite/build/tasks", "template/tasks"])
def test_the_output_may_lie_beside_the_sources(project, output):
    template = project.template({"task.toml": ""})
    project.tasks = project.folder / output
    before = stamps(project.suite / "scenario_1")
    project.generate(*template)
    project.generate(*template, "--check")
    assert "car-1" in project.names()
    assert stamps(project.suite / "scenario_1") == before


@pytest.mark.parametrize(
    "output",
    [
        "suite",
        "suite/scenario_1",
        "suite/scenario_1/tasks",
        "suite/scenario_9",
        "suite/shared/tasks",
        "suite/data/tasks",
        "template/environment/tasks",
        "link/tasks",
    ],
)
def test_the_output_may_not_lie_among_the_sources(project, output):
    project.add(3, {"manifest.json": '{"a": "data"}'})
    write_files(project.suite, {"data/a.csv": "x"})
    (project.folder / "link").symlink_to("suite/scenario_1")
    project.tasks = project.folder / output
    assert "--output-dir" in project.refusal(*project.template({"task.toml": ""}), "--overwrite")


def test_a_suite_with_a_tasks_name_is_never_overwritten(project):
    project.suite, project.tasks = project.suite.rename(project.folder / "car-1"), project.folder
    assert "Move it out" in project.refusal("--overwrite")
