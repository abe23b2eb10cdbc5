"""The whole path on the example suite, with no Docker: generate, grade through test.sh, review."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from grader.errors import InputError
from grader.trial.paths import ANSWER_FILE
from harbor_tasks import examples
from harbor_tasks.render.presenting import Outputs, write_review
from harbor_tasks.render.progress import progress
from harbor_tasks.results.pipeline import Filters, Review
from harbor_tasks.results.rescoring import Rescorer, Suite
from harbor_tasks.results.rows import Row
from harbor_tasks.sources import discover
from task_generator import generate

_MARKER = ".harbor-tasks-demo"


def run_demo(folder: Path) -> tuple[int, Review]:
    """Return the number of tasks, and the review of `recall` against the older rule."""
    suite, answers, tasks, report = (
        folder / name for name in ("suite", "answers.jsonl", "tasks", "report.html")
    )
    if not (folder / _MARKER).exists() and (
        taken := [p for p in (suite, answers, tasks, report) if p.exists()]
    ):
        raise InputError(f"{taken[0]} exists and is not the demo's. Name another folder with -o.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARKER).touch()
    _copy_unless_there(examples.SUITE, suite)
    _copy_unless_there(examples.ANSWERS, answers)
    scripts = {task.name.partition("-")[2]: task / "tests/test.sh" for task in generate(suite, tasks).tasks}
    rescorer = Rescorer(Suite(suite), before_rule="extracted")
    review = write_review(discover([answers]), rescorer, Filters(), Outputs(html=report))
    rows = [row for row in review.answers if row["score"] is not None]
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        with progress("Grading through each task's test.sh", len(rows)) as advance:
            for row, reward in zip(rows, pool.map(partial(_reward, scripts), rows), strict=True):
                if reward != {"reward": row["score"], "passed": row["passed"], "guarded": row["guarded"]}:
                    raise InputError(
                        f"{row['origin']}: test.sh gave {reward}, but the re-score gave {row['score']}."
                    )
                advance(1)
    finally:
        pool.shutdown(cancel_futures=True)
    return len(scripts), review


def _copy_unless_there(source: Path, target: Path) -> None:
    """A second run keeps what the user has edited since the first."""
    if not target.exists():
        with tempfile.TemporaryDirectory(prefix=".copy-", dir=target.parent) as draft:
            copy = shutil.copytree if source.is_dir() else shutil.copyfile
            os.rename(copy(source, Path(draft, target.name)), target)


def _reward(scripts: dict[str, Path], row: Row) -> object:
    with tempfile.TemporaryDirectory() as logs:
        Path(logs, "artifacts").mkdir()
        Path(logs, "artifacts", ANSWER_FILE).write_bytes((row["answer"] or "").encode("utf-8", "replace"))
        path = os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)])
        script = scripts[row["scenario_id"]].absolute()
        run = subprocess.run(
            ["sh", script, logs], env={**os.environ, "PATH": path}, capture_output=True, text=True
        )
        if run.returncode:
            raise InputError(f"{script} failed: {run.stderr}")
        return json.loads(Path(logs, "verifier/reward.json").read_bytes())
