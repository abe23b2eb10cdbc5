import gc
import json
import os
import subprocess
import sys

import pytest

import harbor_tasks
from harbor_tasks.examples import ANSWERS, SUITE
from tests.grader.samples import HALF
from tests.harbor_tasks.support import make_suite, record, summary_of, write_lines, write_trial


def test_rescore_gives_what_the_command_does(tmp_path):
    options = ("--rule", "f1", "--before-threshold", 1, "-o", tmp_path / "rows.jsonl")
    summary = summary_of("rescore", ANSWERS, "-s", SUITE, *options)
    results = harbor_tasks.rescore(ANSWERS, SUITE, rule="f1", before_threshold=1)
    assert results.summary.to_dict() == summary
    assert results.rows() == [
        json.loads(line) for line in (tmp_path / "rows.jsonl").read_bytes().splitlines()
    ]


def test_it_forks_nothing_prints_nothing_and_leaves_the_collector_alone(tmp_path, monkeypatch, capfd):
    for module, name in ((os, "fork"), (gc, "disable"), (gc, "freeze")):
        monkeypatch.delattr(module, name)
    lines = write_lines(tmp_path / "a.jsonl", *[record(3, "27" + " " * 300_000)] * 10, record(99))
    pooled = harbor_tasks.rescore([str(lines)], make_suite(tmp_path / "suite")).summary.pooled
    assert (pooled.answers, pooled.unscored, capfd.readouterr()) == (10, 1, ("", ""))


def test_inspect_reads_the_recorded_rewards(tmp_path):
    write_trial(tmp_path / "job", "car-1__aaaaaaa", make_suite(tmp_path / "suite"), HALF)
    results = harbor_tasks.inspect(tmp_path / "job")
    assert (results.summary.runs[0].mean_score, results.rows()[0]["answer"]) == (0.5, HALF)


@pytest.mark.parametrize(("arguments", "passed"), [({}, False), ({"threshold": 0}, True)])
def test_an_argument_wins_over_the_suites_saved_options(arguments, passed, tmp_path):
    suite = make_suite(tmp_path / "suite")
    (suite / "harbor-tasks.toml").write_text('threshold = 0.9\nreward = "guarded"')
    (row,) = harbor_tasks.rescore(
        write_lines(tmp_path / "a.jsonl", record(1, HALF)), suite, **arguments
    ).rows()
    assert (row["passed"], row["signature"].endswith("guarded")) == (passed, True)


@pytest.mark.parametrize(
    "arguments", [{"rule": "F1"}, {"threshold": 50}, {"before_rule": "x"}, {"reward": "x"}]
)
def test_a_setting_that_does_not_exist_is_refused(arguments):
    with pytest.raises(ValueError, match="must be"):
        harbor_tasks.rescore(ANSWERS, SUITE, **arguments)


def test_importing_the_package_loads_none_of_this():
    code = "import sys, harbor_tasks; sys.exit('msgspec' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
