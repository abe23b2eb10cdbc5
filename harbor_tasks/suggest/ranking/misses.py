"""The answers to one scenario that missed a concept, and the wordings that they used for it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from grader import Grade, Scenario
from grader.signature import Settings
from grader.text.matching import Form
from grader.text.words import Words
from harbor_tasks.suggest.english.passage import Passage
from harbor_tasks.suggest.english.variants import Vocabulary
from harbor_tasks.suggest.kinds import Kind
from harbor_tasks.suggest.proposers.meaning import Meaning
from harbor_tasks.suggest.ranking.vetoes import Vetoes
from harbor_tasks.suggest.ranking.wordings import Wording, WordingFinder

MOST_FORMS_PER_CONCEPT = 25


class Occurrence(NamedTuple):
    """An answer that a form would change: its place in the input, and the form's span in its grade's text."""

    answer: int
    span: tuple[int, int]


class UsedWording(NamedTuple):
    """A wording for the concept at `position`, with every answer that it would change."""

    position: int
    wording: Wording
    changes: tuple[Occurrence, ...]


@dataclass
class _Miss:
    """One text that missed concepts, and every answer that had it."""

    text: str
    plurals: bool
    is_gamed: bool
    positions: list[int]
    answers: list[int] = field(default_factory=list)


def missed_positions(grade: Grade) -> list[int]:
    """The required concepts that an answer missed, where a new form could cover them."""
    if grade.reason != "graded" or not grade.text or grade.rule == "extracted":
        return []
    required = [check for check in grade.checks if check.role == "required"]
    return [position for position, check in enumerate(required) if not check.held]


def is_gamed(grade: Grade) -> bool:
    """Such an answer has no wording of its own to learn from."""
    return any(flag.flag in ("padded", "echo") for flag in grade.flags)


class Misses:
    """Keeps each text once. `settings` are those that the first answer was graded with."""

    def __init__(self, scenario: Scenario, settings: Settings) -> None:
        self.scenario = scenario
        self.settings = settings
        self._misses: dict[tuple[str, str], _Miss] = {}

    def add(self, place: int, grade: Grade, positions: list[int]) -> None:
        miss = _Miss(grade.text or "", grade.rule == "recall", is_gamed(grade), positions)
        self._misses.setdefault((miss.text, grade.rule), miss).answers.append(place)

    def wordings(
        self, is_allowed: Callable[[int, Form], bool], meaning: Meaning | None, advance: Callable[[int], None]
    ) -> Iterator[UsedWording]:
        """Each concept's commonest wordings, of those that are allowed at its position."""
        read = [(miss, Passage(miss.text)) for miss in self._misses.values()]
        plurals = all(miss.plurals for miss, _ in read)
        for position, found in self._find(read, meaning, advance).items():
            allowed = (one for one in _by_use(found) if is_allowed(position, one.form))
            for wording in _without_repeats(list(islice(allowed, MOST_FORMS_PER_CONCEPT)), plurals):
                changes = sorted(
                    Occurrence(answer, (span[0], span[1]))
                    for miss, passage in read
                    if position in miss.positions and (span := wording.form.find(passage.words, miss.plurals))
                    for answer in miss.answers
                )
                if changes:
                    yield UsedWording(position, wording, tuple(changes))

    def _find(
        self, read: list[tuple[_Miss, Passage]], meaning: Meaning | None, advance: Callable[[int], None]
    ) -> dict[int, list[Wording]]:
        """For each missed concept's position, the wording of each answer that has one."""
        vocabulary = Vocabulary([passage for miss, passage in read if not miss.is_gamed])
        vetoes = Vetoes(self.scenario)
        finders = {
            position: WordingFinder(self.scenario.required[position], vocabulary, vetoes, meaning)
            for position in {position for miss, _ in read for position in miss.positions}
        }
        wordings: dict[int, list[Wording]] = {position: [] for position in finders}
        for miss, passage in read:
            for position in miss.positions:
                if not miss.is_gamed and (wording := finders[position].wording(passage)):
                    wordings[position] += [wording] * len(miss.answers)
            advance(len(miss.answers))
        return wordings


def _by_use(wordings: list[Wording]) -> list[Wording]:
    """Each wording once, the commonest first. Those by meaning come last, so they displace no other."""
    uses = Counter(one.form.words for one in wordings)
    distinct: dict[tuple[str, ...], Wording] = {}
    for one in sorted(wordings, key=lambda one: (one.kind is Kind.MEANING, -uses[one.form.words])):
        distinct.setdefault(one.form.words, one)
    return list(distinct.values())


def _without_repeats(wordings: list[Wording], plurals: bool) -> list[Wording]:
    """Leave out each wording that a shorter one would match too."""
    kept: list[Wording] = []
    for one in sorted(wordings, key=lambda one: (one.kind is Kind.MEANING, len(" ".join(one.form.words)))):
        if not any(shorter.form.find(Words(one.form.text), plurals) for shorter in kept):
            kept.append(one)
    return kept
