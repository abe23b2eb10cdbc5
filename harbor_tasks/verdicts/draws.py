"""Draw a run's answers once, say whose turn it is, and which verdicts make the sample."""

import heapq
from collections import Counter
from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from harbor_tasks.verdicts.entries import Draw, Group
from harbor_tasks.verdicts.identity import digest
from harbor_tasks.verdicts.ledger import Ledger
from harbor_tasks.verdicts.run_answers import RunAnswers

# Nearly all of the grader's errors are among the answers that it failed.
FAILED_DENSITY = 2.5


class Turn(NamedTuple):
    """An answer to judge. `reused` are those up to the next turn, which have a verdict already.

    They join the sample only with this answer's verdict. Were they to join at once, verdicts picked by hand
    would outweigh the rest in a sheet that is left half empty.
    """

    answer_id: str
    reused: list[str]


def new_draw(run: RunAnswers, seed: int) -> Draw:
    """Shuffle all of a run's answers. The same answers and seed give the same draw on any machine."""
    attempts = sorted(
        (digest(str(seed), run.digest, answer + "+" * copy), answer)
        for answer, known in run.known.items()
        for copy in range(known.copies)
    )

    def group(passed: bool) -> Group:
        ids = [answer for _, answer in attempts if run.known[answer].passed is passed]
        return Group(ids, fsum(map(run.weight, ids)))

    passed, failed = group(True), group(False)
    return Draw(
        id="d" + digest(*passed.ids, "", *failed.ids)[:12], run=run.digest, passed=passed, failed=failed
    )


def turns(draw: Draw, ledger: Ledger) -> Iterator[Turn]:
    """The turns that are still to come: one for each text that has no verdict."""
    met = ledger.sampled(draw)
    due: str | None = None
    reused: list[str] = []
    for answer in _in_order(draw):
        if answer in met:
            continue
        met.add(answer)
        if answer in ledger:
            reused.append(answer)
            continue
        if due:
            yield Turn(due, reused)
            reused = []
        due = answer
    if due:
        yield Turn(due, reused)


def sample_of(draw: Draw, ledger: Ledger) -> Counter[str]:
    """How often each judged text comes up in a draw, as far as the reviewers have come.

    That is the first gap after the last answer that this draw asked about. What another run's turns have
    judged beyond it must wait, or the answers that runs share would outweigh the rest.
    """
    sampled, ahead = ledger.sampled(draw), ledger.asked_by(draw)
    sample = Counter[str]()
    for answer in _in_order(draw):
        if answer in sampled:
            sample[answer] += 1
            ahead.discard(answer)
        elif not ahead:
            break
    return sample


def _in_order(draw: Draw) -> Iterator[str]:
    return (answer for _, _, answer in heapq.merge(_spaced(draw.failed, False), _spaced(draw.passed, True)))


def _spaced(group: Group, passed: bool) -> Iterator[tuple[float, bool, str]]:
    """Each group's first answer is due at once, so that two verdicts already give a rate."""
    pace = group.weight * (1 if passed else FAILED_DENSITY)
    return ((position / pace, passed, answer) for position, answer in enumerate(group.ids))
