"""What a suite's verdicts come to: the one that counts for each answer, and the draws that they serve."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from grader import Grade, ScenarioError
from grader.text.counting import counted, trailing_off
from harbor_tasks.verdicts.entries import Draw, Entry, Exported, Turns, Undo, Verdict
from harbor_tasks.verdicts.identity import answer_id, basis_of
from harbor_tasks.verdicts.store import append_entries, read_entries
from task_generator.suite.scenarios import Suite
from task_generator.suite.withheld import VERDICTS_FILE

_MOST_NAMED = 5


class Ledger:
    """A suite's verdicts.

    Args:
        suite: The suite, which need not have any.

    Example:
        >>> from harbor_tasks.examples import SUITE
        >>> Ledger(Suite(SUITE)).latest("no such answer") is None
        True
    """

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self.stale = 0
        self.exports: dict[str, list[Exported]] = defaultdict(list)
        self._draws: dict[str, dict[str, Draw]] = defaultdict(dict)
        self._history: dict[str, list[Verdict]] = {}
        self._bases: dict[str, str | None] = {}
        entries, self._unreadable = read_entries(suite.root)
        self._take_in(entries)

    def __contains__(self, answer: str) -> bool:
        return answer in self._history

    def latest(self, answer: str) -> Verdict | None:
        """The verdict that counts for an answer's id."""
        return self._history[answer][-1] if answer in self._history else None

    def history(self, answer: str) -> Sequence[Verdict]:
        return self._history.get(answer, ())

    def standing(self) -> dict[str, Verdict]:
        """The verdicts that count, by answer id."""
        return {answer: history[-1] for answer, history in self._history.items()}

    def disputed(self) -> list[list[Verdict]]:
        """For each answer on which people differ, the last word of each."""
        views = [list({one.by: one for one in history}.values()) for history in self._history.values()]
        return [verdicts for verdicts in views if len({one.correct for one in verdicts}) > 1]

    def sampled(self, draw: Draw) -> set[str]:
        """The answers whose verdicts count for a draw: those given at their turn, and those reused then."""
        return {
            member
            for answer, history in self._history.items()
            for verdict in history
            if draw.id in verdict.draws
            for member in (answer, *verdict.draws[draw.id])
            if member in self._history
        }

    def asked_by(self, draw: Draw) -> set[str]:
        """The judged answers that a draw put before a reviewer itself."""
        return {
            answer
            for answer, history in self._history.items()
            if any(next(iter(verdict.draws), None) == draw.id for verdict in history)
        }

    def draw_for(self, run: str) -> Draw | None:
        """Two clones may each have begun one. Then the one that has come furthest counts."""
        draws = list(self._draws.get(run, {}).values())
        if len(draws) > 1:
            return max(draws, key=lambda draw: (len(self.sampled(draw)), draw.id))
        return draws[0] if draws else None

    def is_fitted(self, verdict: Verdict) -> bool:
        """Whether the rubric has been edited since a verdict."""
        return verdict.rubric != self.suite.scenario(verdict.scenario_id).digest

    def new_verdict(
        self, grade: Grade, text: str, correct: bool, by: str, note: str = "", draws: Turns | None = None
    ) -> Verdict:
        """A verdict on a graded text, not yet saved. It is the latest, whatever other clocks said."""
        answer = answer_id(grade.scenario_id, text)
        when = datetime.now(UTC)
        if earlier := self.latest(answer):
            when = max(when, earlier.when + timedelta(microseconds=1))
        return Verdict(
            answer_id=answer,
            scenario_id=grade.scenario_id,
            answer=storable(text),
            correct=correct,
            note=storable(note),
            by=storable(by),
            when=when,
            basis=basis_of(self.suite.scenario(grade.scenario_id)),
            passed=grade.passed,
            signature=str(grade.signature),
            rubric=grade.rubric,
            draws=draws or {},
        )

    def save(self, entries: Sequence[Entry]) -> None:
        append_entries(self.suite.root, entries)
        self._take_in(entries)

    def notes(self) -> list[str]:
        """What a reader of the figures should know about the file."""
        notes = []
        if self.stale:
            notes.append(
                f"Left out as stale: {counted(self.stale, 'verdict')} given before a scenario's question or "
                "gold changed."
            )
        if disputed := self.disputed():
            notes.append(
                f"People differ on {counted(len(disputed), 'answer')}, and the latest verdict counts: "
                f"{trailing_off(list(map(_dispute_in_words, disputed)), _MOST_NAMED, '; ')}."
            )
        if self._unreadable:
            numbers = trailing_off(list(map(str, self._unreadable)), _MOST_NAMED)
            notes.append(
                f"{self.suite.root / VERDICTS_FILE} has {counted(len(self._unreadable), 'line')} that cannot "
                f"be read: {numbers}. Mend or remove them."
            )
        return notes

    def _take_in(self, entries: Sequence[Entry]) -> None:
        undone = {(entry.answer_id, entry.when) for entry in entries if isinstance(entry, Undo)}
        touched = {answer for answer, _ in undone}
        for entry in entries:
            if isinstance(entry, Draw):
                self._draws[entry.run][entry.id] = entry
            elif isinstance(entry, Exported):
                self.exports[entry.answer_id].append(entry)
            elif isinstance(entry, Verdict) and (entry.answer_id, entry.when) not in undone:
                if entry.basis == self._basis(entry.scenario_id):
                    self._history.setdefault(entry.answer_id, []).append(entry)
                    touched.add(entry.answer_id)
                else:
                    self.stale += 1
        for answer in sorted(touched):
            standing = [one for one in self._history.pop(answer, ()) if (answer, one.when) not in undone]
            if standing:
                self._history[answer] = sorted(standing, key=lambda verdict: verdict.when)

    def _basis(self, scenario_id: str) -> str | None:
        if scenario_id not in self._bases:
            try:
                self._bases[scenario_id] = basis_of(self.suite.scenario(scenario_id))
            except ScenarioError:
                self._bases[scenario_id] = None
        return self._bases[scenario_id]


def storable(text: str) -> str:
    """JSON cannot hold a lone surrogate. It becomes `?`, as it does in an answer's id."""
    return text.encode("utf-8", "replace").decode()


def _dispute_in_words(verdicts: list[Verdict]) -> str:
    views = ", ".join(f"{one.by} says {'right' if one.correct else 'wrong'}" for one in verdicts)
    return f"{verdicts[0].answer_id} to scenario {verdicts[0].scenario_id} ({views})"
