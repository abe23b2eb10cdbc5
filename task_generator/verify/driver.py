"""Runs inside a verifier's container, on its Python: plays each probe as a trial, and prints the results.

It can import only the standard library, so the values that travel in and out are defined here.
"""

from __future__ import annotations

import json
import math
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple

OUTPUT = "/logs/output"
OUTPUT_TAIL = 4000


class Probe(NamedTuple):
    """`answer` goes in the answer file. With None there is no file, unless the oracle writes one."""

    name: str
    answer: str | None = None
    earns_nothing: bool = True
    is_oracle: bool = False


class ProbeResult(NamedTuple):
    """With a `failure` there is no reward. `output` is the end of what the last script printed."""

    output: str
    reward: float = 0
    passed: bool = False
    failure: str | None = None


class ProbeError(Exception):
    pass


def run(name: str, command: str, timeout: float) -> int:
    # A file, not a pipe: a process left in the background would hold a pipe open.
    with open(OUTPUT, "wb") as output:
        try:
            shell = ["bash", "-c", command]
            return subprocess.run(shell, stdout=output, stderr=output, timeout=timeout).returncode
        except subprocess.TimeoutExpired:
            raise ProbeError(f"{name} took over {timeout:g} s") from None


def last_output() -> str:
    with open(OUTPUT, "a+b") as file:
        file.seek(max(0, file.tell() - OUTPUT_TAIL))
        return file.read().decode("utf-8", "replace").strip()


def empty(*names: str) -> None:
    for name in names:
        shutil.rmtree(f"/logs/{name}", ignore_errors=True)
        os.makedirs(f"/logs/{name}")


def written(name: str) -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError), open(f"/logs/verifier/{name}", "rb") as file:
        return dict(json.load(file))
    return {}


def play(probe: Probe, collect_commands: list[str], timeout: float) -> ProbeResult:
    empty("agent", "artifacts", "verifier")
    if probe.answer is not None:
        with open("/logs/artifacts/answer.json", "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(probe.answer)
    if probe.is_oracle and (status := run("solve.sh", "/solution/solve.sh", timeout)):
        raise ProbeError(f"solve.sh ended with status {status}")
    for command in collect_commands:
        run("the collect hook", command, timeout)
    empty("agent", "verifier")  # A separate verifier sees only the artifacts.
    run("test.sh", "/tests/test.sh", timeout)
    rewards = written("reward.json")
    reward = rewards.get("reward")
    if not isinstance(reward, (int, float)) or not math.isfinite(reward):
        raise ProbeError("test.sh wrote no reward")
    if (passed := rewards.get("passed", written("grade.json").get("passed"))) is None:
        raise ProbeError("test.sh wrote no grade")
    return ProbeResult(last_output(), reward, bool(passed))


def main(plan_file: str) -> None:
    with open(plan_file, "rb") as file:
        probes, collect_commands, timeout = json.load(file)
    with suppress(OSError):
        os.chmod("/tests/test.sh", 0o755)  # As Harbor does.
    results = []
    try:
        for fields in probes:
            results.append(play(Probe(*fields), collect_commands, timeout))
    except (ProbeError, OSError) as error:
        results.append(ProbeResult(last_output(), failure=str(error)))
    print(json.dumps(results))


if __name__ == "__main__":
    main(sys.argv[1])
