"""`rescore` under a real memory cap."""

import json
import subprocess
import sys

from tests.grader.samples import write_files
from tests.harbor_tasks.support import make_suite, write_trial


def test_an_answer_whose_log_does_not_fit_is_unscored(tmp_path):
    suite, job, rows = make_suite(tmp_path / "suite"), tmp_path / "job", tmp_path / "rows.jsonl"
    write_trial(job, "car-1__fits", suite)
    trial = write_trial(job, "car-1__huge", suite)
    (trial / "artifacts/logs/artifacts/answer.json").unlink()
    write_files(trial, {"agent/trajectory.json": '{"steps": [' + "[]," * 15_000_000 + "[]]}"})
    command = [sys.executable, "-m", "harbor_tasks", "rescore", job, "-s", suite, "-o", rows]
    subprocess.run(
        ["sh", "-c", 'ulimit -v 600000; exec "$@"', "sh", *command], capture_output=True, check=False
    )
    scores = [(row["score"], row["reason"]) for row in map(json.loads, rows.read_text().splitlines())]
    assert scores == [(1, "graded"), (None, "unreadable_record")]
