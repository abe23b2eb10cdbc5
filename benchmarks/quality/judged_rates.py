"""How near the judged pass rate comes to people's, with their labels standing in for a reviewer."""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.quality.data import Data
from grader.grading import grade_text
from grader.loading.folder import RUBRIC_FILE
from harbor_tasks.results.pipeline import results
from harbor_tasks.review.sampling import Pool, Unjudged
from harbor_tasks.sources import discover
from harbor_tasks.sources.runs import Run
from harbor_tasks.verdicts.figures import run_figures
from harbor_tasks.verdicts.identity import answer_id
from harbor_tasks.verdicts.ledger import Ledger
from task_generator.suite.scenarios import Suite
from task_generator.suite.withheld import VERDICTS_FILE

DRAWS = 200
VERDICTS_A_RUN = 100
PICKED_BY_HAND = 300


def measure(data: Data, seed: int) -> Iterator[tuple[str, str]]:
    study = _Study(data)
    yield "The grader alone", f"mean error {100 * fmean(study.grader_errors()):.1f} points"
    estimates: dict[str, list[tuple[float, bool, float]]] = defaultdict(list)
    for draw in range(seed * DRAWS, (seed + 1) * DRAWS):
        for condition, ledger, pool in study.conditions(draw):
            estimates[condition] += study.errors(ledger, pool)
    for condition, rows in estimates.items():
        error, held, width = map(fmean, zip(*rows, strict=True))
        yield (
            f"Judged pass rate, {condition}",
            f"mean error {100 * error:.2f} points, {held:.1%} of intervals hold people's rate, "
            f"{width / study.even_width:.2f} of an even sample's width",
        )


class _Study:
    def __init__(self, data: Data) -> None:
        self._suite = Suite(data.judged_suite())
        self._labels: dict[str, bool] = {}
        by_run = defaultdict(list)
        answers = data.scratch / "answers.jsonl"
        with answers.open("w", encoding="utf-8") as file:
            for number in self._suite.ids:
                for system, answer in enumerate(data.judged[int(number)]["answers"]):
                    text, run = json.dumps({"response": answer["text"]}), Run(f"system-{system}")
                    print(json.dumps({"scenario_id": number, "model": run.model, "answer": text}), file=file)
                    self._labels[answer_id(number, text)] = answer["correct"]
                    by_run[run].append(answer["correct"])
        self._truth = {run: fmean(labels) for run, labels in by_run.items()}
        self.even_width = fmean(map(_wilson_width, self._truth.values()))
        self._pool = _pool(answers, self._suite)
        self._false_fails = [one for one in self._pool.picked.values() if self._labels[one.answer_id]]
        self._edited = _widened(self._suite.root, data.scratch / "edited", self._false_fails[::2])
        self._edited_pool = _pool(answers, self._edited)

    def grader_errors(self) -> list[float]:
        return [
            abs(fmean(known.passed for known in self._pool.runs[run].known.values()) - truth)
            for run, truth in self._truth.items()
        ]

    def conditions(self, seed: int) -> Iterator[tuple[str, Ledger, Pool]]:
        ledger = self._empty_ledger()
        self._judge(ledger, self._pool.drawn(ledger, VERDICTS_A_RUN, seed))
        yield "as drawn", ledger, self._pool
        shutil.copy(self._suite.root / VERDICTS_FILE, self._edited.root)
        yield "rubrics widened afterwards", Ledger(self._edited), self._edited_pool
        ledger, random = self._empty_ledger(), Random(seed)
        self._judge(ledger, random.sample(self._false_fails, PICKED_BY_HAND))
        self._judge(ledger, self._pool.drawn(ledger, VERDICTS_A_RUN, seed))
        self._judge(ledger, random.sample(self._false_fails, PICKED_BY_HAND))
        yield "false fails picked by hand before and after", ledger, self._pool

    def errors(self, ledger: Ledger, pool: Pool) -> Iterator[tuple[float, bool, float]]:
        """Each run's error, whether its interval holds people's rate, and that interval's width."""
        for run, truth in self._truth.items():
            figures = run_figures(pool.runs[run], ledger)
            assert figures and figures.pass_rate is not None and figures.interval
            low, high = figures.interval
            yield abs(figures.pass_rate - truth), low <= truth <= high, high - low

    def _empty_ledger(self) -> Ledger:
        (self._suite.root / VERDICTS_FILE).unlink(missing_ok=True)
        return Ledger(self._suite)

    def _judge(self, ledger: Ledger, answers: Iterable[Unjudged]) -> None:
        verdicts = []
        for one in answers:
            grade = grade_text(self._suite.scenario(one.scenario_id), one.text, one.settings)
            correct = self._labels[one.answer_id]
            verdicts.append(ledger.new_verdict(grade, one.text, correct, "labels", draws=one.draws))
        ledger.save(verdicts)


def _pool(answers: Path, suite: Suite) -> Pool:
    """With the failed answers picked."""
    pool = Pool()
    for result in results(discover([str(answers)]), suite):
        pool.add(result, is_picked=bool(result.scored and not result.scored.passed))
    return pool


def _widened(root: Path, copy: Path, answers: list[Unjudged]) -> Suite:
    """A copy of the suite whose rubrics take these answers as forms."""
    suite = Suite(shutil.copytree(root, copy))
    for one in answers:
        path, text = suite.folder(one.scenario_id) / RUBRIC_FILE, json.loads(one.text)["response"]
        rubric = json.loads(path.read_bytes())
        rubric["required_terms"][0]["any_of"] += [text] if any(map(str.isalnum, text)) else []
        path.write_text(json.dumps(rubric))
    return suite


def _wilson_width(rate: float, z: float = 1.96) -> float:
    """Of the 95% interval from as many verdicts, drawn evenly and used alone."""
    size = VERDICTS_A_RUN
    return 2 * z * sqrt(rate * (1 - rate) / size + z**2 / (4 * size**2)) / (1 + z**2 / size)
