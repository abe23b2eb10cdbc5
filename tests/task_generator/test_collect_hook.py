"""The hook that copies the agent's logs, under each shell that a provider may give it."""

import os
import shutil
import subprocess

import pytest

from grader.text.files import LOG_LIMIT
from task_generator.templating.template import BUILT_IN
from tests.grader.samples import write_files

LOGS = {name: name for name in ("trajectory.json", "a run *.json", "-x.json", ".hidden.json")}


@pytest.fixture(params=["bash", "dash", "busybox sh"])
def collect(request, tmp_path):
    """Runs the hook on `tmp_path`, and gives the names in the copy."""
    shell, *arguments = request.param.split()
    path = shutil.which(shell) or pytest.skip(f"No {shell}. Install it (apt install {shell}).")
    script = (BUILT_IN / "collect.sh").read_text().replace("/logs/", f"{tmp_path}/")
    (tmp_path / "artifacts").mkdir()

    def run(before=""):
        subprocess.run([path, *arguments, "-c", f"{before}\n{script}"], capture_output=True, timeout=100)
        return set(os.listdir(tmp_path / "artifacts/agent-logs"))

    return run


def test_plain_json_files_are_copied_over_whatever_the_agent_left(collect, tmp_path):
    agent = write_files(tmp_path / "agent", LOGS | {"notes.txt": "", "deep.json/a.json": ""})
    (agent / "link.json").symlink_to("trajectory.json")
    os.mkfifo(agent / "pipe.json")
    write_files(tmp_path / "artifacts", {"answer.json": "27", "agent-logs/planted.json": "", ".old-0": ""})
    assert collect() == {*LOGS, ".collected"}
    assert {name: (tmp_path / "artifacts/agent-logs" / name).read_text() for name in LOGS} == LOGS
    assert sorted(os.listdir(tmp_path / "artifacts")) == [".old-0", "agent-logs", "answer.json"]


def test_an_agent_with_no_logs_is_no_fault(collect):
    assert collect() == {".collected"}


@pytest.mark.parametrize(("before", "names"), [("", {*LOGS, ".collected"}), ("cp() { false; }", set())])
def test_only_a_whole_copy_is_vouched_for_and_all_goes_back_to_its_owner(collect, tmp_path, before, names):
    owner = (1234, 5678) if os.getuid() == 0 else (os.getuid(), os.getgid())
    write_files(tmp_path / "agent", LOGS)
    os.chown(artifacts := tmp_path / "artifacts", *owner)
    assert collect(before) == names
    statuses = [path.stat() for path in (artifacts, *artifacts.rglob("*"))]
    assert {(status.st_uid, status.st_gid) for status in statuses} == {owner}


def test_a_huge_log_is_cut_just_past_the_graders_limit(collect, tmp_path):
    write_files(tmp_path / "agent", LOGS)
    os.truncate(tmp_path / "agent/trajectory.json", 3 * LOG_LIMIT)
    assert collect() == {*LOGS, ".collected"}
    copy = tmp_path / "artifacts/agent-logs/trajectory.json"
    assert LOG_LIMIT < copy.stat().st_size < LOG_LIMIT + 1024
    copy.unlink()
