import json
import os

import pytest

from tests.grader.samples import GOLD, write_files
from tests.task_generator.support import contents

ANSWER_FILES = [
    "GroundTruth.TXT",
    "ground_truth.json",
    "groundtruth.txt~",
    "groundtruth.txt.bak",
    "#groundtruth.txt#",
    ".groundtruth.txt.swp",
    "groundtruth (1).txt",
    "Copy of groundtruth_eval.json",
    "groundtruth_eval.json.orig",
    "groundtruths/1.txt",
    "RUBRIC.json",
    "rubrics.json",
    "oldrubric.json",
    "rubricOld.json",
    "reference_answer.json",
    "Reference-Answer.json.save",
    "characteristic_form.txt",
    "scenario_meta.json.old",
]


def manifest(*paths):
    return {"manifest.json": json.dumps({"data": paths})}


def in_data(files):
    return {f"data/{name}": content for name, content in files.items()}


def test_with_no_manifest_the_agent_gets_the_whole_data_folder_byte_for_byte(project):
    data = {"a.csv": b"\xef\xbb\xbfa\r\n", "deep/é r/b.bin": b"\0\xff" * 600_000, "empty": b""}
    names = ["lubrication.csv", "characteristic_formula.csv", "README.md", "notes.txt", "question.txt"]
    data |= dict.fromkeys([*names, "verdicts.jsonl", "{{ id }}"], b"{{ id }}")
    hidden = [".env", ".git/config", "deep/.DS_Store", "Thumbs.db", "a.csv~"]
    project.add(1, in_data(data | dict.fromkeys(hidden, "x")))
    assert project.generate().stderr == ""
    assert project.data() == in_data(data)


LOOSE = ["answer.txt", "solution.py", "eval.json", "backup.zip", "old/a.csv", "Data/a.csv"]


@pytest.mark.parametrize("name", [*LOOSE, "data"])
def test_a_loose_file_alone_is_an_error_that_names_both_fixes(project, name):
    project.add(1, {name: "x"})
    message = project.refusal()
    assert f": {name}. " in message and "into data/" in message and "manifest.json" in message


def test_each_loose_file_beside_the_data_is_left_out_with_a_warning(project):
    project.add(1, dict.fromkeys([*LOOSE[:-1], "data/a.csv"], "x"))
    warnings = project.generate().stderr
    assert all(f"{name} is outside data/" in warnings for name in LOOSE[:-1])
    assert project.data().keys() == {"data/a.csv"}


@pytest.mark.parametrize(
    "files",
    [
        dict.fromkeys(["README.md", "NOTES.txt", ".env", "a.csv~", "rubric.json", "old/question.txt~"], "x"),
        {"manifest.json": "{}", "solution.py": "x", "data/a.csv": "x"},
    ],
)
def test_files_that_are_plainly_not_for_the_agent_need_no_word(project, files):
    project.add(1, files)
    assert project.generate().stderr == ""
    assert project.data() == {}


@pytest.mark.parametrize("name", ["verdicts.jsonl", "harbor-tasks.toml"])
@pytest.mark.parametrize("way", ["named", "from above", "link", "hard link", "its own link"])
def test_the_suites_own_files_never_reach_the_agent(project, name, way):
    private = write_files(project.suite, {name: "\n", "scenario_1/data/a.csv": "x"}) / name
    other_name = project.suite / "scenario_1/data/b.csv"
    if way in ("named", "from above"):
        project.add(1, manifest(name if way == "named" else f"../{name}"))
    elif way == "its own link":
        private.symlink_to(private.rename(other_name))
    else:
        (os.symlink if way == "link" else os.link)(private, other_name)
    assert "holds answers" in project.refusal()


def test_a_manifest_that_names_the_whole_suite_gets_none_of_its_own_files(project):
    write_files(
        project.suite, dict.fromkeys(["verdicts.jsonl", "verdicts.jsonl.orig", "harbor-tasks.toml"], "")
    )
    project.add(1, manifest("..") | {"a.csv": "x"})
    project.generate()
    assert project.data() == {"scenario_1/a.csv": b"x"}


def test_with_a_manifest_the_agent_gets_only_what_it_names(project):
    write_files(
        project.suite, dict.fromkeys(["shared/a.csv", "shared/é.csv", "shared/d/b.csv", "shared/c"], "x")
    )
    named = manifest("shared\\a.csv", "./own.csv", "../shared/d/", "shared/e\u0301.csv", "shared/gone.csv")
    project.add(1, named | {"own.csv": "x", "unnamed.csv": "x"})
    assert '"shared/gone.csv", which is absent' in project.generate().stderr
    assert project.data().keys() == {"own.csv", "shared/a.csv", "shared/d/b.csv", "shared/é.csv"}


@pytest.mark.parametrize("named", [None, ".", "data", "shared", "..", "../scenario_2"])
def test_no_answer_file_reaches_the_agent(project, named):
    project.add(1, named and manifest(named))
    for folder in ("scenario_1", "scenario_1/data/er", "shared/deep", "scenario_2/data"):
        write_files(project.suite / folder, dict.fromkeys(ANSWER_FILES, "SECRET") | {"ok.csv": "x"})
    write_files(
        project.suite / "scenario_1/data/old", {"task.toml": "", "tests/a": "SECRET", "solution/b": "SECRET"}
    )
    project.generate()
    assert set(project.data().values()) == {b"x"}


@pytest.mark.parametrize(("folder", "status"), [("data/old", 0), ("data", 1)])
def test_a_harbor_task_in_the_data_is_not_left_out_in_silence(project, folder, status):
    project.add(1, {f"{folder}/task.toml": "", f"{folder}/tests/a": "SECRET"})
    assert f"scenario_1/{folder} " in project.generate(status=status).stderr


def test_no_answer_file_reaches_the_agent_through_a_template(project):
    template = project.template({f"environment/seed/{name}": "SECRET" for name in ANSWER_FILES})
    assert "kept from the agent" in project.generate(*template).stderr
    assert contents(project.tasks / "car-1/environment").keys() == {"Dockerfile"}


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("groundtruth.txt", "holds answers"),
        ("groundtruth.txt~", "holds answers"),
        ("scenario_2/groundtruth.txt", "holds answers"),
        ("../outside.csv", "out of the suite"),
        ("../../outside.csv", "out of the suite"),
        ("shared/../../outside.csv", "out of the suite"),
        ("..\\..\\outside.csv", "out of the suite"),
        ("/data/outside.csv", "out of the suite"),
        ("C:\\data\\outside.csv", "out of the suite"),
        ("data\table.csv", "forward slashes"),
        (5, "must be a path"),
    ],
)
@pytest.mark.parametrize("options", [(), ("--template", "assetopsbench")])
def test_a_manifest_path_is_refused(project, path, message, options):
    write_files(project.folder, {"outside.csv": "x"})
    project.add(1, manifest(path) | {"groundtruth.txt~": "x"})
    assert message in project.refusal(*options)


@pytest.mark.parametrize(
    ("link", "target", "message"),
    [
        ("scenario_1/data/a.csv", "../../../outside/a.csv", "out of the suite"),
        ("scenario_1/data", "../../outside", "out of the suite"),
        ("scenario_1/data", "../../suite-2", "out of the suite"),
        ("scenario_1/scenario_meta.json", "../../outside/a.csv", "out of the suite"),
        ("scenario_3", "../outside", "out of the suite"),
        ("shared", "../outside", "out of the suite"),
        ("scenario_1/data/a.csv", "../groundtruth.txt", "holds answers"),
        ("scenario_1/data/a.csv", "../../scenario_2/groundtruth.txt", "holds answers"),
        ("scenario_1/data/a.csv", "nowhere", "broken link"),
        ("scenario_1/data/loop", ".", "a folder above it"),
    ],
)
def test_a_link_is_refused(project, link, target, message):
    write_files(project.folder, {"outside/a.csv": "{}", "suite-2/a.csv": "x"})
    write_files(project.suite / "scenario_2", manifest("shared/a.csv"))
    (project.suite / link).parent.mkdir(exist_ok=True)
    (project.suite / link).symlink_to(target)
    assert message in project.refusal()


def test_a_link_inside_the_suite_becomes_a_copy(project):
    write_files(project.suite, {"shared/a.csv": "x"})
    (project.suite / "scenario_1/data").symlink_to("../shared")
    project.generate()
    assert project.data() == {"data/a.csv": b"x"}
    assert not any(path.is_symlink() for path in project.tasks.rglob("*"))


def test_a_gold_that_is_a_link_is_withheld_under_its_other_name(project):
    gold = project.add(1, {"data/a.csv": "x"}) / "groundtruth.txt"
    gold.symlink_to(gold.rename(gold.parent / "data/key.txt"))
    project.generate()
    assert project.data() == {"data/a.csv": b"x"}


def test_a_pipe_is_refused_and_not_read(project):
    os.mkfifo(project.add(1, {"data/a.csv": "x"}) / "data/feed")
    assert "pipe or a device" in project.refusal()


@pytest.mark.parametrize(
    "path",
    ["suite/scenario_1/question.txt", "suite/scenario_1/data/log.txt", "template/environment/seed.txt"],
)
def test_the_golds_text_is_refused_wherever_the_agent_would_see_it(project, path):
    template = project.template({"task.toml": ""})
    write_files(project.folder, {path: f"See {GOLD}"})
    message = project.refusal(*template)
    assert "answer-leak" in message and path in message
