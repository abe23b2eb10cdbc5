"""Harbor's own view of a generated folder: its lint, its digests and its plan for a second run."""

import json
import shutil
import tomllib

import pytest

from tests.containers.harbor_cli import ORACLE
from tests.containers.suites import TASKS, generate
from tests.grader.samples import write_files


@pytest.mark.parametrize(
    ("options", "rules"),
    [((), {"unpinned-image"}), (("--template", "assetopsbench"), {"unpinned-image", "root-agent"})],
)
def test_lint(harbor, suite, base_image, tmp_path, options, rules):
    folders = [generate(suite, tmp_path, base_image, *options) / task for task in TASKS]
    findings = json.loads(harbor.call("lint", "--select", "ALL", "--json", *folders, statuses=(1,)))
    assert {finding["rule"] for finding in findings} == rules


def test_sync_finds_every_digest_unchanged(harbor, suite, base_image, tmp_path):
    # Names whose order depends on how paths are sorted, and one that Harbor leaves out.
    names = ("a.csv", "a/b.csv", "a-b.csv", "Zähler.csv", "cache.pyc")
    copy = shutil.copytree(suite, tmp_path / "suite")
    write_files(copy / "scenario_2/data", dict.fromkeys(names, "1\n"))
    tasks = generate(copy, tmp_path / "tasks", base_image)
    before = tomllib.loads((tasks / "dataset.toml").read_text())

    lines = harbor.call("sync", tasks).splitlines()

    assert [task for task in TASKS for line in lines if task in line and "unchanged" in line] == list(TASKS)
    assert tomllib.loads((tasks / "dataset.toml").read_text())["tasks"] == before["tasks"]
    generate(copy, tasks, base_image, "--check")


def test_diff_does_the_least_work(harbor, baseline_job, edited_suite, base_image, tmp_path):
    suite = shutil.copytree(edited_suite, tmp_path / "suite")
    write_files(
        suite, {"scenario_2/question.txt": "What did it come to?", "scenario_4/data/orders.csv": "5\n"}
    )
    template = write_files(tmp_path / "template", {"task.toml": '[task]\ndescription = "Reworded"\n'})
    tasks = generate(suite, tmp_path / "tasks", base_image, "--template", template)

    job = harbor.run(tasks, [ORACLE], "--diff", baseline_job.folder)

    assert {task: trial.action for (_, task), trial in job.trials.items()} == {
        "car-1": "regrade",  # Its rubric changed.
        "car-2": "rerun",  # Its question.
        "structured-4": "rerun",  # Its data.
    }  # car-3 has only a new description. Harbor reuses its trial, which stays in the old job.
    assert list(job.rewards().values()) == [1, 1, 1]
    assert len(job.trials["oracle", "car-1"].grade["concepts"]) == 3
