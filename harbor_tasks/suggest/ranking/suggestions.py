"""Gather the wordings of many answers into suggestions, and count what each would change."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from grader import Grade, Scenario
from grader.text.matching import Form
from grader.text.words import Words
from harbor_tasks.suggest.english.passage import Passage
from harbor_tasks.suggest.english.variants import Vocabulary
from harbor_tasks.suggest.kinds import Kind
from harbor_tasks.suggest.ranking.vetoes import Vetoes
from harbor_tasks.suggest.ranking.wordings import WordingFinder

MOST_FORMS_PER_CONCEPT = 25
# Such an answer has no wording of its own to learn from.
_GAMED = ("padded", "echo")


class Occurrence(NamedTuple):
    """An answer that a form would change: its place in the input, and the form's span in its grade's text."""

    answer: int
    span: tuple[int, int]


@dataclass(frozen=True)
class Suggestion:
    """A form to add to `required_terms[position]`. Two concepts may share a name."""

    scenario_id: str
    concept: str
    position: int
    form: str
    kind: Kind
    changes: tuple[Occurrence, ...]

    @property
    def answers(self) -> int:
        return len(self.changes)


@dataclass
class _Miss:
    """One text that missed concepts, and every answer that had it."""

    text: str
    plurals: bool
    is_gamed: bool
    positions: list[int]
    answers: list[int] = field(default_factory=list)


def missed_positions(scenario: Scenario, result: Grade) -> list[int]:
    """The required concepts that a right-mode answer missed, where a new form could cover them."""
    if not (scenario.required and result.mode_match and result.text and result.rule != "extracted"):
        return []
    required = [check for check in result.checks if check.role == "required"]
    return [position for position, check in enumerate(required) if not check.held]


def suggest(misses: Iterable[tuple[Scenario, Grade]]) -> list[Suggestion]:
    """Forms that these answers used and the rubrics lack, those that change most answers first."""
    scenarios: dict[tuple[str, str], tuple[Scenario, dict[tuple[str, str], _Miss]]] = {}
    for number, (scenario, result) in enumerate(misses):
        if positions := missed_positions(scenario, result):
            _, texts = scenarios.setdefault((scenario.id, scenario.digest), (scenario, {}))
            key = (result.text or "", result.rule)
            if key not in texts:
                is_gamed = any(flag.flag in _GAMED for flag in result.flags)
                texts[key] = _Miss(key[0], result.rule == "recall", is_gamed, positions)
            texts[key].answers.append(number)
    suggestions = [
        suggestion
        for scenario, texts in scenarios.values()
        for suggestion in _for_scenario(scenario, list(texts.values()))
    ]
    return sorted(suggestions, key=lambda one: (-one.answers, one.scenario_id, one.position, one.form))


def _for_scenario(scenario: Scenario, misses: list[_Miss]) -> Iterator[Suggestion]:
    read = [(miss, Passage(miss.text)) for miss in misses]
    vocabulary = Vocabulary([passage for miss, passage in read if not miss.is_gamed])
    vetoes = Vetoes(scenario)
    by_position: dict[int, list[tuple[_Miss, Passage]]] = {}
    for miss, passage in read:
        for position in miss.positions:
            by_position.setdefault(position, []).append((miss, passage))
    for position, missed in by_position.items():
        concept = scenario.required[position]
        plurals = all(miss.plurals for miss, _ in missed)
        for form, kind in _commonest(WordingFinder(concept, vocabulary, vetoes), missed, plurals):
            changes = [
                Occurrence(answer, (span[0], span[1]))
                for miss, passage in missed
                if (span := form.find(passage.words, miss.plurals))
                for answer in miss.answers
            ]
            if changes:
                yield Suggestion(scenario.id, concept.name, position, form.text, kind, tuple(sorted(changes)))


def _commonest(
    finder: WordingFinder, missed: list[tuple[_Miss, Passage]], plurals: bool
) -> list[tuple[Form, Kind]]:
    """The wordings that most answers used, less those that another of them would match too."""
    uses: Counter[tuple[str, ...]] = Counter()
    wordings: dict[tuple[str, ...], tuple[Form, Kind]] = {}
    for miss, passage in missed:
        if not miss.is_gamed and (found := finder.wording(passage)):
            wordings.setdefault(found[0].words, found)
            uses[found[0].words] += len(miss.answers)
    common = [wordings[words] for words, _ in uses.most_common(MOST_FORMS_PER_CONCEPT)]
    kept: list[tuple[Form, Kind]] = []
    for form, kind in sorted(common, key=lambda found: len(" ".join(found[0].words))):
        if not any(shorter.find(Words(form.text), plurals) for shorter, _ in kept):
            kept.append((form, kind))
    return kept
