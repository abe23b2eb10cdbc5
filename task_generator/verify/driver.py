"""Runs inside a verifier's container, on its Python: plays each probe as a trial, and prints the outcomes."""

from __future__ import annotations

import json
import math
import os
import shutil
import subprocess
import sys
from contextlib import suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OUTPUT = "/logs/output"
OUTPUT_TAIL = 4000


class Failure(Exception):
    pass


def run(name: str, command: str, timeout: float) -> int:
    # A file, not a pipe: a process left in the background would hold a pipe open.
    with open(OUTPUT, "wb") as output:
        try:
            shell = ["bash", "-c", command]
            return subprocess.run(shell, stdout=output, stderr=output, timeout=timeout).returncode
        except subprocess.TimeoutExpired:
            raise Failure(f"{name} took over {timeout:g} s") from None


def empty(*names: str) -> None:
    for name in names:
        shutil.rmtree(f"/logs/{name}", ignore_errors=True)
        os.makedirs(f"/logs/{name}")


def written(name: str) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError), open(f"/logs/verifier/{name}", "rb") as file:
        return dict(json.load(file))
    return {}


def play(probe: dict[str, Any], collect_commands: list[str], timeout: float) -> None:
    empty("agent", "artifacts", "verifier")
    if probe["answer"] is not None:
        with open("/logs/artifacts/answer.json", "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(probe["answer"])
    if probe["is_oracle"] and (status := run("solve.sh", "/solution/solve.sh", timeout)):
        raise Failure(f"solve.sh ended with status {status}")
    for command in collect_commands:
        run("the collect hook", command, timeout)
    empty("agent", "verifier")  # A separate verifier sees only the artifacts.
    run("test.sh", "/tests/test.sh", timeout)
    numbers = [written("reward.json").get(key) for key in ("reward", "passed")]
    if not all(isinstance(number, (int, float)) and math.isfinite(number) for number in numbers):
        raise Failure("test.sh wrote no reward")


def outcome(probe: dict[str, Any], collect_commands: list[str], timeout: float) -> dict[str, Any]:
    failure = None
    try:
        play(probe, collect_commands, timeout)
    except (Failure, OSError) as error:
        failure = str(error)
    with open(OUTPUT, "a+b") as file:
        file.seek(max(0, file.tell() - OUTPUT_TAIL))
        output = file.read().decode("utf-8", "replace")
    rewards = written("reward.json")
    return {"failure": failure, "output": output, "rewards": rewards}


def main(plan_file: str) -> None:
    with open(plan_file, "rb") as file:
        plan = json.load(file)
    with suppress(OSError):
        os.chmod("/tests/test.sh", 0o755)  # As Harbor does.
    outcomes = []
    for probe in plan["probes"]:
        outcomes.append(outcome(probe, plan["collect_commands"], plan["timeout"]))
        if outcomes[-1]["failure"]:
            break
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(sys.argv[1])
