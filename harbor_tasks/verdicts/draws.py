"""Draw a run's answers once, and say whose turn it is."""

import heapq
from collections.abc import Callable, Iterator
from math import fsum
from typing import NamedTuple

from harbor_tasks.verdicts.entries import Draw, Group
from harbor_tasks.verdicts.identity import digest
from harbor_tasks.verdicts.run_answers import RunAnswers

# Nearly all of the grader's errors are among the answers that it failed.
FAILED_DENSITY = 2.5


class Turn(NamedTuple):
    """An answer to judge. `reused` are those just before it in its group that need no new verdict.

    They join the sample only with this answer's verdict. Were they to join at once, verdicts picked by hand
    would outweigh the rest in a sheet that is left half empty.
    """

    answer_id: str
    reused: list[str]


def new_draw(run: RunAnswers, seed: int) -> Draw:
    """Shuffle all of a run's answers. The same answers and seed give the same draw on any machine."""
    order = sorted(run.known, key=lambda answer: digest(str(seed), run.digest, answer))

    def group(passed: bool) -> Group:
        ids = [answer for answer in order if run.known[answer].passed is passed]
        return Group(ids, sum(run.known[answer].copies for answer in ids), fsum(map(run.weight, ids)))

    passed, failed = group(True), group(False)
    return Draw(
        id="d" + digest(*passed.ids, "", *failed.ids)[:12], run=run.digest, passed=passed, failed=failed
    )


def turns(draw: Draw, sampled: set[str], is_settled: Callable[[str], bool]) -> Iterator[Turn]:
    """The turns that are still to come. `is_settled` is asked about each answer only when its turn is due."""
    reused: dict[bool, list[str]] = {True: [], False: []}
    for _, passed, answer in heapq.merge(_spaced(draw.failed, False), _spaced(draw.passed, True)):
        if answer in sampled:
            continue
        if is_settled(answer):
            reused[passed].append(answer)
        else:
            yield Turn(answer, reused[passed])
            reused[passed] = []


def _spaced(group: Group, passed: bool) -> Iterator[tuple[float, bool, str]]:
    """Each group's first answer is due at once, so that two verdicts already give a rate."""
    pace = group.weight * (1 if passed else FAILED_DENSITY)
    return ((position / pace, passed, answer) for position, answer in enumerate(group.ids))
