"""Gather the wordings of many answers into suggestions, and count what each would change."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from grader import Grade, Scenario
from grader.text.words import Words
from harbor_tasks.suggest.english.passage import Passage
from harbor_tasks.suggest.english.variants import Vocabulary
from harbor_tasks.suggest.kinds import Kind
from harbor_tasks.suggest.proposers.meaning import Meaning
from harbor_tasks.suggest.ranking.common_forms import AnswerText, CommonForms
from harbor_tasks.suggest.ranking.vetoes import Vetoes
from harbor_tasks.suggest.ranking.wordings import Wording, WordingFinder

MOST_FORMS_PER_CONCEPT = 25
# Such an answer has no wording of its own to learn from.
_GAMED = ("padded", "echo")


class Occurrence(NamedTuple):
    """An answer that a form would change: its place in the input, and the form's span in its grade's text."""

    answer: int
    span: tuple[int, int]


@dataclass(frozen=True)
class Suggestion:
    """A form to add to `required_terms[position]`. Two concepts may share a name.

    Only the kind `meaning` has a `similarity`: the cosine of this form with one that the concept has.
    """

    scenario_id: str
    concept: str
    position: int
    form: str
    kind: Kind
    changes: tuple[Occurrence, ...]
    similarity: float | None = None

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
    if not (scenario.required and result.reason == "graded" and result.text and result.rule != "extracted"):
        return []
    required = [check for check in result.checks if check.role == "required"]
    return [position for position, check in enumerate(required) if not check.held]


def suggest(graded: Iterable[tuple[Scenario, Grade]], meaning: Meaning | None = None) -> list[Suggestion]:
    """Find the forms that these answers used and the rubrics lack.

    Args:
        graded: Each answer's scenario and grade. A suggestion's changes give places in this.
        meaning: With it, the phrases closest in meaning to a missed concept are proposed too.

    Example:
        >>> from grader import grade, load_scenario
        >>> scenario = load_scenario("harbor_tasks/examples/suite/scenario_105")
        >>> [one.form for one in suggest([(scenario, grade(scenario, {"response": "It is misaligned."}))])]
        ['misaligned']
    """
    suggester = Suggester()
    for place, (scenario, result) in enumerate(graded):
        suggester.add(place, scenario, result)
    return suggester.suggestions(meaning)


class Suggester:
    """`suggest`, for answers that come one at a time. It keeps each text once, and no grade."""

    def __init__(self) -> None:
        self._misses: dict[tuple[str, str], tuple[Scenario, dict[tuple[str, str], _Miss]]] = {}
        self._texts: set[AnswerText] = set()

    def add(self, place: int, scenario: Scenario, result: Grade) -> bool:
        """Take in an answer, and say whether a new form could change it."""
        is_gamed = any(flag.flag in _GAMED for flag in result.flags)
        if result.text and not is_gamed:
            self._texts.add(AnswerText(scenario.id, scenario.mode, result.text))
        if positions := missed_positions(scenario, result):
            _, misses = self._misses.setdefault((scenario.id, scenario.digest), (scenario, {}))
            miss = _Miss(result.text or "", result.rule == "recall", is_gamed, positions)
            misses.setdefault((miss.text, result.rule), miss).answers.append(place)
        return bool(positions)

    def suggestions(
        self, meaning: Meaning | None = None, advance: Callable[[int], None] = lambda _answers: None
    ) -> list[Suggestion]:
        """Those that change most answers come first. `advance` hears how many more answers were read."""
        common = CommonForms(self._texts)
        found = [
            suggestion
            for scenario, misses in self._misses.values()
            for suggestion in _for_scenario(scenario, list(misses.values()), common, meaning, advance)
        ]
        return sorted(found, key=lambda one: (-one.answers, one.scenario_id, one.position, one.form))


def _for_scenario(
    scenario: Scenario,
    misses: list[_Miss],
    common: CommonForms,
    meaning: Meaning | None,
    advance: Callable[[int], None],
) -> Iterator[Suggestion]:
    read = [(miss, Passage(miss.text)) for miss in misses]
    plurals = all(miss.plurals for miss in misses)
    for position, wordings in _wordings(scenario, read, meaning, advance).items():
        allowed = (
            one for one in _by_use(wordings) if not common.is_common(one.form, scenario.id, scenario.mode)
        )
        for form, kind, similarity in _without_repeats(islice(allowed, MOST_FORMS_PER_CONCEPT), plurals):
            changes = sorted(
                Occurrence(answer, (span[0], span[1]))
                for miss, passage in read
                if position in miss.positions and (span := form.find(passage.words, miss.plurals))
                for answer in miss.answers
            )
            if changes:
                name = scenario.required[position].name
                yield Suggestion(scenario.id, name, position, form.text, kind, tuple(changes), similarity)


def _wordings(
    scenario: Scenario,
    read: list[tuple[_Miss, Passage]],
    meaning: Meaning | None,
    advance: Callable[[int], None],
) -> dict[int, list[Wording]]:
    """For each missed concept's position, the wording of each answer that has one."""
    vocabulary = Vocabulary([passage for miss, passage in read if not miss.is_gamed])
    vetoes = Vetoes(scenario)
    finders = {
        position: WordingFinder(scenario.required[position], vocabulary, vetoes, meaning)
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


def _without_repeats(wordings: Iterable[Wording], plurals: bool) -> list[Wording]:
    """Leave out each wording that a shorter one would match too."""
    kept: list[Wording] = []
    for one in sorted(wordings, key=lambda one: (one.kind is Kind.MEANING, len(" ".join(one.form.words)))):
        if not any(shorter.form.find(Words(one.form.text), plurals) for shorter in kept):
            kept.append(one)
    return kept
