"""SIGTERM leaves no temporary file. `generate` and `suggest --apply` are tried beside their other tests."""

import os
import signal
import subprocess
import sys

import pytest

from tests.harbor_tasks.support import make_suite, record, write_lines
from tests.task_generator.support import contents

# Signals the whole command, as `timeout` does, just before an event on a file whose name has this part.
SIGNALLING = """
import os, signal, sys
from harbor_tasks.cli import main
event, part, *arguments = sys.argv[1:]
def hook(name, details):
    if name == event and part in str(details[0]):
        os.killpg(0, signal.SIGTERM)
sys.addaudithook(hook)
main(arguments)
"""


@pytest.mark.parametrize(
    ("event", "part"),
    [("open", ".report.html"), ("open", "groundtruth"), ("os.rename", ".partial")],
    ids=["opening", "grading", "finishing"],
)
def test_rescore_leaves_the_old_files_and_no_other(tmp_path, event, part):
    make_suite(tmp_path / "suite")
    write_lines(tmp_path / "answers.jsonl", record())
    (tmp_path / "rows.csv").write_text("old")
    before = contents(tmp_path)
    arguments = ["rescore", "answers.jsonl", "-s", "suite", "-o", "rows.csv", "--html", "report.html"]
    done = subprocess.run(
        [sys.executable, "-c", SIGNALLING, event, part, *arguments],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        start_new_session=True,
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (128 + signal.SIGTERM, b"")
    assert contents(tmp_path) == before
