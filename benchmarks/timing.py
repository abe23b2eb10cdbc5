"""Time commands and calls against their floors, turn by turn, so that both meet the same noise."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

Command = Sequence[str | Path]
Job = Command | Callable[[], object]

CLI: Command = [Path(sys.executable).with_name("harbor-tasks")]
_ENVIRONMENT = {
    **os.environ,
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    # Harbor and the peers call no outside host.
    "HARBOR_TELEMETRY": "0",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "DO_NOT_TRACK": "1",
    "INSPECT_DISPLAY": "none",
}


class Measurement(NamedTuple):
    path: str
    seconds: float
    floor: str = ""
    floor_seconds: float | None = None
    target: float | None = None
    peak_mib: float | None = None

    def row(self) -> str:
        ratio = self.floor_seconds and self.seconds / self.floor_seconds
        cells = (
            self.path,
            _duration(self.seconds),
            self.floor_seconds and f"{self.floor}: {_duration(self.floor_seconds)}",
            ratio and f"{ratio:.3g}×",
            ratio and self.target and f"{self.target:g}×{' MISSED' * (ratio > self.target)}",
            self.peak_mib and f"{self.peak_mib:.0f} MiB",
        )
        return f"| {' | '.join(str(cell or '') for cell in cells)} |"


HEADING = "| Path | Time | Against | Ratio | Target | Peak memory |\n|---|--:|---|--:|--:|--:|"


def _duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def run(job: Job) -> float:
    """Seconds on the clock. A command that fails stops the benchmark."""
    start = time.perf_counter()
    if callable(job):
        job()
    else:
        done = subprocess.run(job, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=_ENVIRONMENT)
        if done.returncode:
            raise RuntimeError(f"{job} failed: {done.stderr.decode()}")
    return time.perf_counter() - start


def peak_mib(command: Command) -> float:
    """A command's largest process. A small parent starts it, as a child's peak begins at its parent's."""
    code = (
        "import os, sys; quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)];"
        "child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet);"
        "print(os.wait4(child, 0)[2].ru_maxrss)"
    )
    output = subprocess.check_output([sys.executable, "-I", "-S", "-c", code, *command], env=_ENVIRONMENT)
    return int(output) / (2**20 if sys.platform == "darwin" else 2**10)


def measure(
    path: str,
    job: Job,
    floor: tuple[str, Job] | None = None,
    *,
    target: float | None = None,
    turns: int = 5,
    memory: bool = False,
    before: Callable[[], object] = lambda: None,
) -> Measurement:
    """Medians over `turns`. `before` runs, untimed, ahead of each turn."""
    ours, theirs = [], []
    for _ in range(turns):
        before()
        ours.append(run(job))
        if floor:
            theirs.append(run(floor[1]))
    peak = None
    if memory and not callable(job):
        before()
        peak = peak_mib(job)
    return Measurement(
        path, median(ours), floor[0] if floor else "", median(theirs) if floor else None, target, peak
    )
