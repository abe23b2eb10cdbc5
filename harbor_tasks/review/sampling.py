"""Choose the answers to put before a reviewer: each run's draw in turn, or those picked by hand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from grader.signature import Settings
from harbor_tasks.results.result import Result
from harbor_tasks.sources.runs import Run, label_runs
from harbor_tasks.verdicts.draws import new_draw, turns
from harbor_tasks.verdicts.entries import Draw, Turns
from harbor_tasks.verdicts.identity import answer_id
from harbor_tasks.verdicts.ledger import Ledger
from harbor_tasks.verdicts.run_answers import RunAnswers


class Unjudged(NamedTuple):
    """An answer to ask about, with the settings that it is scored by. It has no `draws` if picked by hand."""

    answer_id: str
    scenario_id: str
    text: str
    settings: Settings
    run: Run
    draws: Turns


@dataclass
class Pool:
    """All the scored answers of some runs, by run and by id."""

    runs: dict[Run, RunAnswers] = field(default_factory=lambda: defaultdict(RunAnswers))
    picked: dict[str, Unjudged] = field(default_factory=dict)
    unscored: int = 0
    _answers: dict[tuple[Run, str], Unjudged] = field(default_factory=dict)

    def add(self, result: Result, is_picked: bool = False) -> None:
        saved, grade = result.saved, result.grade
        if grade is None:
            self.unscored += 1
            return
        answer = answer_id(grade.scenario_id, saved.text)
        settings = grade.signature.settings or Settings()
        unjudged = Unjudged(answer, grade.scenario_id, saved.text or "", settings, saved.run, {})
        self.runs[saved.run].add(answer, grade.scenario_id, grade.passed)
        self._answers[saved.run, answer] = unjudged
        if is_picked:
            self.picked.setdefault(answer, unjudged)

    @property
    def labels(self) -> dict[Run, str]:
        return label_runs(sorted(self.runs))

    def by_hand(self, ledger: Ledger) -> list[Unjudged]:
        """The picked answers, those with no verdict first."""
        return sorted(self.picked.values(), key=lambda one: one.answer_id in ledger)

    def drawn(self, ledger: Ledger, size: int, seed: int) -> list[Unjudged]:
        """The next `size` answers of each run that need a verdict. A run's first call stores its draw."""
        draws = {run: _draw_of(answers, ledger, seed) for run, answers in self.runs.items()}
        rows: dict[str, Unjudged] = {}

        def of_run(run: Run) -> Iterator[Unjudged]:
            """An answer that another run has put forward is asked about once, and serves both."""
            draw, left = draws[run], size
            for answer, reused in turns(draw, ledger):
                if answer in rows:
                    rows[answer].draws.setdefault(draw.id, reused)
                elif left:
                    left -= 1
                    rows[answer] = self._answers[run, answer]._replace(draws={draw.id: reused})
                    yield rows[answer]
                else:
                    return

        # In the order of the draws' ids, which tells a reviewer nothing of the runs.
        in_turn = [of_run(run) for run in sorted(draws, key=lambda run: draws[run].id)]
        return [one for round_ in zip_longest(*in_turn) for one in round_ if one]


def _draw_of(answers: RunAnswers, ledger: Ledger, seed: int) -> Draw:
    draw = ledger.draw_for(answers.digest)
    if draw is None:
        ledger.save([draw := new_draw(answers, seed)])
    return draw
