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


def test_with_no_manifest_the_agent_gets_the_data_byte_for_byte(project):
    data = {"a.csv": b"\xef\xbb\xbfa\r\n", "deep/é r/b.bin": b"\0\xff" * 600_000, "empty": b""}
    data |= dict.fromkeys(
        ["lubrication.csv", "characteristic_formula.csv", "notes.csv", "{{ id }}"], b"{{ id }}"
    )
    hidden = [
        ".env",
        ".git/config",
        "README.md",
        "NOTES.txt",
        "notes.md",
        "deep/.DS_Store",
        "Thumbs.db",
        "a.csv~",
    ]
    project.add(1, data | dict.fromkeys(hidden, "x"))
    project.generate()
    assert project.data() == data


def test_with_a_manifest_the_agent_gets_only_what_it_names(project):
    write_files(
        project.suite, dict.fromkeys(["shared/a.csv", "shared/é.csv", "shared/d/b.csv", "shared/c"], "x")
    )
    named = manifest("shared\\a.csv", "./own.csv", "../shared/d/", "shared/e\u0301.csv", "shared/gone.csv")
    project.add(1, named | {"own.csv": "x", "unnamed.csv": "x"})
    assert '"shared/gone.csv", which is absent' in project.generate().stderr
    assert project.data().keys() == {"own.csv", "shared/a.csv", "shared/d/b.csv", "shared/é.csv"}


@pytest.mark.parametrize("named", [None, ".", "deep", "shared", "..", "../scenario_2"])
def test_no_answer_file_reaches_the_agent(project, named):
    project.add(1, named and manifest(named))
    for folder in ("scenario_1", "scenario_1/deep/er", "shared/deep", "scenario_2/deep"):
        write_files(project.suite / folder, dict.fromkeys(ANSWER_FILES, "SECRET") | {"ok.csv": "x"})
    write_files(
        project.suite / "scenario_1/deep/old", {"task.toml": "", "tests/a": "SECRET", "solution/b": "SECRET"}
    )
    project.generate()
    assert set(project.data().values()) == {b"x"}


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
        ("scenario_1/a.csv", "../../outside/a.csv", "out of the suite"),
        ("scenario_1/data", "../../outside", "out of the suite"),
        ("scenario_1/data", "../../suite-2", "out of the suite"),
        ("scenario_1/scenario_meta.json", "../../outside/a.csv", "out of the suite"),
        ("scenario_3", "../outside", "out of the suite"),
        ("shared", "../outside", "out of the suite"),
        ("scenario_1/a.csv", "groundtruth.txt", "holds answers"),
        ("scenario_1/a.csv", "../scenario_2/groundtruth.txt", "holds answers"),
        ("scenario_1/a.csv", "nowhere", "broken link"),
        ("scenario_1/loop", ".", "a folder above it"),
    ],
)
def test_a_link_is_refused(project, link, target, message):
    write_files(project.folder, {"outside/a.csv": "{}", "suite-2/a.csv": "x"})
    write_files(project.suite / "scenario_2", manifest("shared/a.csv"))
    (project.suite / link).symlink_to(target)
    assert message in project.refusal()


def test_a_link_inside_the_suite_becomes_a_copy(project):
    write_files(project.suite, {"shared/a.csv": "x"})
    (project.suite / "scenario_1/b.csv").symlink_to("../shared/a.csv")
    project.generate()
    assert project.data() == {"b.csv": b"x"}
    assert not any(path.is_symlink() for path in project.tasks.rglob("*"))


def test_a_gold_that_is_a_link_is_withheld_under_its_other_name(project):
    gold = project.add(1, {"a.csv": "x"}) / "groundtruth.txt"
    gold.symlink_to(gold.rename(gold.with_name("key.txt")))
    project.generate()
    assert project.data() == {"a.csv": b"x"}


def test_a_pipe_is_refused_and_not_read(project):
    os.mkfifo(project.suite / "scenario_1/feed")
    assert "pipe or a device" in project.refusal()


@pytest.mark.parametrize(
    "path",
    ["suite/scenario_1/question.txt", "suite/scenario_1/deep/log.txt", "template/environment/seed.txt"],
)
def test_the_golds_text_is_refused_wherever_the_agent_would_see_it(project, path):
    template = project.template({"task.toml": ""})
    write_files(project.folder, {path: f"See {GOLD}"})
    message = project.refusal(*template)
    assert "answer-leak" in message and path in message
