"""Gather what the judged pass rate needs from results, before their runs are sorted into scales."""

from collections.abc import Iterator

from grader.signature import Signature
from harbor_tasks.analysis.tally import Cell
from harbor_tasks.results.result import Result
from harbor_tasks.sources.runs import Run
from harbor_tasks.verdicts.run_answers import RunAnswers


class JudgedParts:
    """A run's answers from one job and with one signature are on one scale, so one cell stands for them."""

    def __init__(self) -> None:
        self._parts: dict[tuple[Run, str, Signature], tuple[Cell, RunAnswers]] = {}

    def __iter__(self) -> Iterator[tuple[Cell, RunAnswers]]:
        return iter(self._parts.values())

    def add(self, result: Result) -> None:
        if result.answer_id and (grade := result.grade):
            key = result.saved.run, result.group, grade.signature
            if key not in self._parts:
                self._parts[key] = Cell.of(result), RunAnswers()
            is_judged = result.verdict is not None
            self._parts[key][1].add(result.answer_id, grade.scenario_id, grade.passed, keep=is_judged)

    def merge(self, other: "JudgedParts") -> None:
        for key, (cell, answers) in other._parts.items():
            self._parts.setdefault(key, (cell, RunAnswers()))[1].merge(answers)
