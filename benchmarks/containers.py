"""Whole trials, `verify` and `harbor job regrade`. Needs an engine, and the variables that .ci/env sets."""

import json
import os
import shutil
import tomllib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import median

import click
import tomli_w

from benchmarks.inputs import Inputs, write
from benchmarks.timing import CLI, Command, Measurement, measure, run
from task_generator import Options, generate

_TRIALS = 3


def setting(name: str) -> str:
    if name not in os.environ:
        raise click.ClickException(f"Set {name}; docs/performance.md says how.")
    return os.environ[name]


def containers(inputs: Inputs) -> Iterator[Measurement]:
    harbor = setting("HARBOR_TASKS_HARBOR")
    jobs, tasks = inputs.folder / "jobs", inputs.folder / "local-tasks"
    task = generate(inputs.suite(35), tasks, Options(base_image=setting("HARBOR_TASKS_IMAGE"))).tasks[0]
    seconds = []
    oracle: Command = [harbor, "run", "-a", "oracle", "-k", str(_TRIALS), "-n", "1", "-o", jobs]
    shared = _with_shared_verifier(task, inputs.folder / "shared-task")
    for name, path in (("ours", task), ("shared", shared)):
        run([*oracle, "-p", path, "--job-name", name])
        seconds.append(median(map(_trial_seconds, (jobs / name).glob("*/result.json"))))
    yield Measurement(
        "An oracle trial in Harbor", seconds[0], "A shared verifier, no stop signal", seconds[1], 0.5
    )
    regrade = run([harbor, "job", "regrade", jobs / "ours", "-p", task, "-o", jobs, "--job-name", "again"])
    rescore = measure(
        f"`rescore`, {_TRIALS} trials", [*CLI, "rescore", jobs / "ours", "-s", inputs.suite(35)], target=0.5
    )
    yield rescore._replace(floor="`harbor job regrade`", floor_seconds=regrade)
    yield measure("`verify`, 35 tasks", [*CLI, "verify", tasks], turns=1)


def _with_shared_verifier(task: Path, copy: Path) -> Path:
    """The same task as AssetOpsBench lays it out."""
    shutil.copytree(task, copy)
    config = tomllib.loads((copy / "task.toml").read_text())
    write(copy / "task.toml", tomli_w.dumps(config | {"verifier": {"timeout_sec": 120.0}}))
    dockerfile = copy / "environment/Dockerfile"
    write(dockerfile, dockerfile.read_text().replace("STOPSIGNAL SIGKILL\n", ""))
    return copy


def _trial_seconds(path: Path) -> float:
    result = json.loads(path.read_bytes())
    if not result["reward_valid"] or result["verifier_result"]["rewards"]["reward"] != 1:
        raise RuntimeError(f"The oracle did not get 1.0 in {path}: {result['exception_info']}")
    return (
        datetime.fromisoformat(result["finished_at"]) - datetime.fromisoformat(result["started_at"])
    ).total_seconds()
