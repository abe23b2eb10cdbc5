"""The whole path on the example suite, with no Docker: generate, grade through test.sh, report."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from grader import Grade
from grader.errors import InputError
from grader.trial.paths import ANSWER_FILE
from harbor_tasks import examples
from harbor_tasks.analysis.evaluation import Evaluation, Request
from harbor_tasks.outputs import Outputs, write_evaluation
from harbor_tasks.render.progress import progress
from harbor_tasks.results.rescoring import Earlier, Overrides
from harbor_tasks.sources import SavedAnswer, discover
from task_generator import generate
from task_generator.suite.scenarios import Suite

_MARKER = ".harbor-tasks-demo"


def run_demo(folder: Path) -> tuple[int, Evaluation]:
    """Return the number of tasks, and the evaluation. The report sets `recall` against the older rule."""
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
    request = Request(Suite(suite), earlier=Earlier(settings=Overrides(rule="extracted")))
    evaluation = write_evaluation(discover([answers]), request, Outputs(html=report))
    rows = _one_for_each_task(evaluation)
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        with progress("Grading through each task's test.sh", len(rows)) as advance:
            rewards = pool.map(partial(_reward, scripts), [saved for saved, _ in rows])
            for (saved, grade), reward in zip(rows, rewards, strict=True):
                if reward != grade.reward:
                    raise InputError(
                        f"{saved.origin}: test.sh gave {reward}, but the re-score gave {grade.reward}."
                    )
                advance(1)
    finally:
        pool.shutdown(cancel_futures=True)
    return len(scripts), evaluation


def _one_for_each_task(evaluation: Evaluation) -> list[tuple[SavedAnswer, Grade]]:
    """The answers take turns, so that every run has some."""
    by_scenario = defaultdict(list)
    for result, is_cut, _ in evaluation.answers:
        if result.grade and not is_cut:
            by_scenario[result.saved.scenario_id].append((result.saved, result.grade))
    return [graded[turn % len(graded)] for turn, graded in enumerate(by_scenario.values())]


def _copy_unless_there(source: Path, target: Path) -> None:
    """A second run keeps what the user has edited since the first."""
    if not target.exists():
        with tempfile.TemporaryDirectory(prefix=".copy-", dir=target.parent) as draft:
            copy = shutil.copytree if source.is_dir() else shutil.copyfile
            os.rename(copy(source, Path(draft, target.name)), target)


def _reward(scripts: dict[str, Path], saved: SavedAnswer) -> object:
    with tempfile.TemporaryDirectory() as logs:
        Path(logs, "artifacts").mkdir()
        Path(logs, "artifacts", ANSWER_FILE).write_bytes((saved.text or "").encode("utf-8", "replace"))
        path = os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)])
        script = scripts[saved.scenario_id].absolute()
        run = subprocess.run(
            ["sh", script, logs], env={**os.environ, "PATH": path}, capture_output=True, text=True
        )
        if run.returncode:
            raise InputError(f"{script} failed: {run.stderr}")
        return json.loads(Path(logs, "verifier/reward.json").read_bytes())["reward"]
