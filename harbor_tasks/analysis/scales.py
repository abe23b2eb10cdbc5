"""Rewards are pooled only on one scale: one scoring version, one set of settings, one rubric a scenario."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.signature import Settings, Signature
from grader.text.counting import trailing_off
from harbor_tasks.analysis.tally import Cell
from harbor_tasks.sources.runs import Run

_MOST_NAMED = 5


class _Scoring(NamedTuple):
    """`version` is None for another scorer, and `settings` where none of the maintainer's applied."""

    version: int | None
    settings: Settings | None

    @staticmethod
    def of(signature: Signature | None) -> "_Scoring":
        return _Scoring(signature.version, signature.settings) if signature else _Scoring(None, None)

    def fits(self, other: "_Scoring") -> bool:
        return self.version == other.version and self.settings in (None, other.settings)


@dataclass
class _Scale:
    scoring: _Scoring
    rubrics: dict[str, str | None] = field(default_factory=dict)
    signatures: set[Signature] = field(default_factory=set)

    @property
    def signature(self) -> Signature | None:
        """That of the maintainer's settings, or else the only one that there is."""
        named = {one for one in self.signatures if one.settings} or self.signatures
        first = next(iter(named), None)
        return Signature("mixed", None, first.version) if first and len(named) > 1 else first

    def edits(self, rubrics: dict[str, str | None]) -> list[str]:
        return [name for name, rubric in rubrics.items() if self.rubrics.get(name, rubric) != rubric]


class Scales:
    """Sorts the cells of scored answers into as few scales as keep each job together."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        self._scales: list[_Scale] = []
        self._index: dict[Cell, int] = {}
        self._first: dict[tuple[str, Run | None], int] = {}
        jobs = _by_job_and_scoring(list(dict.fromkeys(cells)))
        # Those to which no setting applied come last, as they fit any scale of their version.
        for group, scoring in sorted(jobs, key=lambda job: (job[1].settings is None, job[0], str(job[1]))):
            rest = jobs[group, scoring]
            while rest:  # A job holds two versions of a rubric if it was resumed after an edit.
                rest = self._place(scoring, rest)

    @property
    def signatures(self) -> list[Signature | None]:
        return [scale.signature for scale in self._scales]

    def of(self, cell: Cell) -> int:
        """An unscored answer has no scale, so it goes with the first of its run or its job."""
        if cell in self._index:
            return self._index[cell]
        return self._first.get((cell.group, cell.run), self._first.get((cell.group, None), 0))

    def label(self, run_label: str, scale: int) -> str:
        return run_label if len(self._scales) < 2 else f"{run_label} [scale {scale + 1}]"

    def warning(self) -> str | None:
        if len(self._scales) < 2:
            return None
        scales = [f"{number} is {self._described(scale)}" for number, scale in enumerate(self._scales, 1)]
        return (
            f"These rewards are on different scales, so they are not pooled: {'; '.join(scales)}. "
            "Put them on one with `harbor-tasks rescore SOURCE... -s SUITE`, and one --rule, --threshold "
            "and --reward."
        )

    def _place(self, scoring: _Scoring, cells: list[Cell]) -> list[Cell]:
        """Put one version of each scenario on a scale, and return the cells of other versions."""
        rubrics = {cell.scenario_id: cell.rubric for cell in sorted(cells, key=_rubric, reverse=True)}
        for index, scale in enumerate(self._scales):  # noqa: B007
            if scoring.fits(scale.scoring) and not scale.edits(rubrics):
                break
        else:
            index, scale = len(self._scales), _Scale(scoring)
            self._scales.append(scale)
        scale.rubrics |= rubrics
        for cell in cells:
            if cell.rubric == rubrics[cell.scenario_id]:
                self._index[cell] = index
                self._first.setdefault((cell.group, cell.run), index)
                self._first.setdefault((cell.group, None), index)
                if cell.signature:
                    scale.signatures.add(cell.signature)
        return [cell for cell in cells if cell not in self._index]

    def _described(self, scale: _Scale) -> str:
        first = next(other for other in self._scales if scale.scoring.fits(other.scoring))
        edited = sorted(first.edits(scale.rubrics))
        names = trailing_off(edited, _MOST_NAMED)
        note = f" with another rubric for scenario {names}" if edited else ""
        return f"{scale.signature or 'from another scorer'}{note}"


def _by_job_and_scoring(cells: list[Cell]) -> dict[tuple[str, _Scoring], list[Cell]]:
    """An answer to which no setting applied takes the settings of its run's other answers."""
    own = {signature: _Scoring.of(signature) for signature in {cell.signature for cell in cells}}
    of_run: dict[tuple[Run, str | None, int | None], _Scoring] = {}
    for cell in cells:
        if (scoring := own[cell.signature]).settings:
            of_run.setdefault((cell.run, cell.group, scoring.version), scoring)
            of_run.setdefault((cell.run, None, scoring.version), scoring)
    jobs = defaultdict(list)
    for cell in cells:
        if not (scoring := own[cell.signature]).settings:
            elsewhere = of_run.get((cell.run, None, scoring.version), scoring)
            scoring = of_run.get((cell.run, cell.group, scoring.version), elsewhere)
        jobs[cell.group, scoring].append(cell)
    return jobs


def _rubric(cell: Cell) -> str:
    return cell.rubric or ""
