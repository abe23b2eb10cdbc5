"""`harbor-tasks verify` on a real engine. An image that the engine lacks is always named under 127.0.0.1."""

import json
import os
import pty
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from task_generator.verify.engine import LABEL
from tests.containers.suites import ABSENT, generate
from tests.grader.samples import write_files
from tests.harbor_tasks.support import cli

VERIFY = [sys.executable, "-m", "harbor_tasks", "verify"]


def rewards(reward, passed, when="true"):
    """A test.sh that grades as usual, then overrules the grader."""
    document = json.dumps({"reward": reward, "passed": passed})
    overrule = f"if {when}; then echo '{document}' > /logs/verifier/reward.json; fi"
    return {"tests/test.sh": f"#!/bin/sh\npython3 /tests/grader/__main__.py\n{overrule}\n"}


def built_with(step):
    return {"environment/Dockerfile": ("USER root", f"USER root\n{step}")}


# Each task's name, the edits that break it (None removes a file, a pair replaces text), and what is said.
BROKEN = {
    "half-oracle": ({"solution/solve.sh": ("time range", "day")}, "The oracle gets 0.5 and passes; it must"),
    "silent-oracle": ({"solution/solve.sh": "#!/bin/sh\n"}, "The oracle gets 0 and fails"),
    "crashing-oracle": ({"solution/solve.sh": "#!/bin/sh\nexit 3\n"}, "solve.sh ended with status 3"),
    "no-oracle": ({"solution/solve.sh": None}, "solve.sh is missing"),
    "pays-silence": (rewards(1, 1, "[ ! -e /logs/artifacts/answer.json ]"), "No answer gets 1 and passes"),
    "open-gate": (
        rewards(1, 1, "grep -q abstain /logs/artifacts/answer.json"),
        "The wrong mode abstain gets 1 and passes",
    ),
    "leaky-gate": (
        rewards(0.25, 0, "grep -q response /logs/artifacts/answer.json"),
        "The wrong mode response gets 0.25; it must get 0",
    ),
    "text-reward": (rewards("1", 1), "test.sh wrote no reward"),
    "no-grader": ({"tests/grader/grading.py": None}, "No module named 'grader.grading'"),
    "ignored-gold": (
        {
            "tests/Dockerfile": f"FROM {os.environ.get('HARBOR_TASKS_IMAGE')}\nCOPY . /tests\n",
            "tests/.dockerignore": "scenarios\n",
        },
        "the task is broken",
    ),
    "no-gold": ({"tests/scenarios/scenario_1/groundtruth.txt": None}, "groundtruth.txt"),
    "no-hook": ({"task.toml": ("verifier.collect", "metadata.collect")}, "logs were not copied"),
    "bad-config": ({"task.toml": "[task"}, "task.toml is damaged"),
    "bad-settings": ({"tests/grading.json": "{}"}, "grading.json is damaged"),
    "bad-build": (built_with("RUN exit 7"), "does not build"),
    "hidden-base": ({"tests/Dockerfile": f"ARG BASE={ABSENT}\nFROM $BASE\n"}, "cannot tell which image"),
    "no-python": (built_with("RUN rm $(which python3)"), "python3"),
    "hanging": (
        {"tests/test.sh": "#!/bin/sh\nexec sleep 600\n", "task.toml": ("= 120.0", "= 1.0")},
        "test.sh took over 1 s",
    ),
    "escapes": ({"solution/solve.sh": "#!/bin/sh\nprintf '\\033[2Jgone'; exit 1\n"}, "[2Jgone"),
}


@pytest.fixture(scope="module")
def leftovers(engine):
    """What runs of `verify` have on the engine, beyond what was there before."""

    def present():
        wanted = {"all": True, "filters": {"label": LABEL}}
        return {item["Id"] for item in engine.api.images(**wanted) + engine.api.containers(**wanted)}

    before = present()
    return lambda: present() - before


def edited(tasks, folder, edits):
    shutil.copytree(tasks / "car-1", folder)
    for name, edit in edits.items():
        path = folder / name
        if edit is None:
            path.unlink()
        else:
            path.write_text(edit if isinstance(edit, str) else path.read_text().replace(*edit))
    return folder


@contextmanager
def started(folder, **streams):
    with subprocess.Popen([*VERIFY, folder], **streams) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def mixed_output(tasks, leftovers, tmp_path_factory):
    folder = shutil.copytree(tasks, tmp_path_factory.mktemp("mixed") / "tasks")
    for name, (edits, _) in BROKEN.items():
        edited(tasks, folder / name, edits)
    edited(tasks, folder / "a-copy", {})
    write_files(folder, {"theirs/task.toml": "", ".DS_Store": ""})
    return cli("verify", folder, status=1).stdout


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_task_fails_by_name(mixed_output, name):
    (report,) = re.findall(rf"^FAILED {name}\n((?:(?:  .*)?\n)+)", mixed_output, re.M)
    assert BROKEN[name][1] in report


def test_broken_tasks_stop_no_others_and_leave_nothing(mixed_output, leftovers):
    assert mixed_output.endswith(f"5 verified, {len(BROKEN)} failed, 1 skipped (not written by generate).\n")
    assert "\x1b" not in mixed_output
    assert not leftovers()


@pytest.mark.parametrize("options", [("--rule", "f1"), ("--rule", "extracted"), ("--reward", "guarded")])
def test_sound_tasks_pass_on_every_scale(suite, base_image, tmp_path, options):
    assert cli("verify", generate(suite, tmp_path, base_image, *options)).output == "4 verified, 0 failed.\n"


def test_only_the_scenarios_asked_for_are_tried(tasks, tmp_path):
    edited(tasks, shutil.copytree(tasks, tmp_path / "tasks") / "broken", {"tests/grading.json": "{}"})
    assert (
        cli("verify", tmp_path / "tasks", "--scenario", 2, "--scenario", "scenario_4").output
        == "2 verified, 0 failed.\n"
    )
    assert "1 verified, 1 failed" in cli("verify", tmp_path / "tasks", "--scenario", 1, status=1).output
    assert "no task for --scenario 44" in cli("verify", tasks, "--scenario", 44, status=1).stderr


def test_a_terminal_gets_a_progress_bar(tasks, leftovers):
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    with started(tasks, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        drawn = b""
        with open(screen, "rb", buffering=0) as file, suppress(OSError):
            while chunk := file.read(4096):
                drawn += chunk
        assert (process.stdout.read(), process.wait()) == (b"4 verified, 0 failed.\n", 0)
    assert b"Verifying" in drawn and b"100%" in drawn
    assert not leftovers()


def test_one_task_needs_no_registry_login(tasks, tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_CONFIG", str(write_files(tmp_path, {"config.json": '{"credsStore": "gone"}'})))
    monkeypatch.chdir(tasks / "car-2")
    assert cli("verify", ".").output == "1 verified, 0 failed.\n"


@pytest.mark.parametrize(
    ("number", "edits"),
    [
        (signal.SIGINT, {"tests/test.sh": "#!/bin/sh\nexec sleep 600\n"}),
        (signal.SIGINT, built_with("RUN sleep 600")),
        (signal.SIGTERM, {"tests/test.sh": "#!/bin/sh\nexec sleep 600\n"}),
    ],
    ids=["ctrl-c while grading", "ctrl-c while building", "kill"],
)
def test_tasks_run_at_once_with_no_network_and_an_interrupt_leaves_nothing(
    engine, tasks, leftovers, tmp_path, number, edits
):
    for name in "abc":
        edited(tasks, tmp_path / name, edits)
    with started(tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        while len(running := engine.api.containers(filters={"label": LABEL})) < 3:
            assert process.poll() is None
            time.sleep(0.1)
        assert {container["HostConfig"]["NetworkMode"] for container in running} == {"none"}
        assert len(leftovers()) > 3
        process.send_signal(number)
        output = process.communicate(timeout=100)[0]
    assert (output.strip(), process.returncode) == (b"Aborted!", 1)
    assert not leftovers()


def test_a_missing_base_image_is_one_line(engine, suite, tmp_path):
    (line,) = cli("verify", generate(suite, tmp_path, ABSENT), status=1).output.splitlines()
    assert line.endswith(f"docker pull {ABSENT}")


def test_no_engine_is_one_line(suite, tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none.sock")
    (line,) = cli("verify", generate(suite, tmp_path / "tasks", ABSENT), status=1).output.splitlines()
    assert "No Docker engine answers" in line


@pytest.mark.parametrize(("name", "message"), [(".", "holds no task"), ("absent", "is not a folder")])
def test_a_folder_without_tasks_is_refused(suite, name, message):
    assert message in cli("verify", suite / name, status=1).stderr
