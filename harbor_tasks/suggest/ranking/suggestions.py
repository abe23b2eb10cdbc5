"""Turn graded answers into suggestions, the most useful first."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from grader import Grade, Scenario
from grader.signature import Settings
from grader.text.matching import Form
from harbor_tasks.suggest.kinds import Kind
from harbor_tasks.suggest.proposers.meaning import Meaning
from harbor_tasks.suggest.ranking.common_forms import AnswerText, CommonForms
from harbor_tasks.suggest.ranking.judged_answers import Addition, JudgedAnswers
from harbor_tasks.suggest.ranking.misses import Misses, Occurrence, UsedWording, is_gamed, missed_positions
from harbor_tasks.verdicts.entries import Verdict


@dataclass(frozen=True)
class Suggestion:
    """A form to add to `required_terms[position]`. Two concepts may share a name.

    Only the kind `meaning` has a `similarity`: the cosine of this form with one that the concept has.
    `mends` counts the false fails that gain by it, and pass once their scenario's suggestions are added.
    """

    scenario_id: str
    concept: str
    position: int
    form: str
    kind: Kind
    changes: tuple[Occurrence, ...]
    similarity: float | None = None
    mends: int = 0

    @property
    def answers(self) -> int:
        return len(self.changes)


def suggest(
    graded: Iterable[tuple[Scenario, Grade]], meaning: Meaning | None = None, verdicts: Iterable[Verdict] = ()
) -> list[Suggestion]:
    """Find the forms that these answers used and the rubrics lack.

    Args:
        graded: Each answer's scenario and grade. A suggestion's changes give places in this.
        meaning: With it, the phrases closest in meaning to a missed concept are proposed too.
        verdicts: People's verdicts. Forms that mend a false fail come first, and none passes a wrong answer.

    Example:
        >>> from grader import grade, load_scenario
        >>> scenario = load_scenario("harbor_tasks/examples/suite/scenario_105")
        >>> [one.form for one in suggest([(scenario, grade(scenario, {"response": "It is misaligned."}))])]
        ['misaligned']
    """
    suggester = Suggester(verdicts)
    for place, (scenario, result) in enumerate(graded):
        suggester.add(place, scenario, result)
    return suggester.suggestions(meaning)


class Suggester:
    """`suggest`, for answers that come one at a time. It keeps each text once, and no grade."""

    def __init__(self, verdicts: Iterable[Verdict] = ()) -> None:
        self._misses: dict[tuple[str, str], Misses] = {}
        self._texts: set[AnswerText] = set()
        self._verdicts: dict[str, list[Verdict]] = defaultdict(list)
        for verdict in verdicts:
            self._verdicts[verdict.scenario_id].append(verdict)

    def add(self, place: int, scenario: Scenario, grade: Grade) -> bool:
        """Take in an answer, and say whether a new form could change it."""
        if grade.text and not is_gamed(grade):
            self._texts.add(AnswerText(scenario.id, scenario.mode, grade.text))
        if not (scenario.required and (positions := missed_positions(grade))):
            return False
        misses = Misses(scenario, grade.signature.settings or Settings())
        self._misses.setdefault((scenario.id, scenario.digest), misses).add(place, grade, positions)
        return True

    def suggestions(
        self, meaning: Meaning | None = None, advance: Callable[[int], None] = lambda _answers: None
    ) -> list[Suggestion]:
        """By false fails mended, then by answers changed. `advance` hears how many more were read."""
        common = CommonForms(self._texts)
        found = [
            one for misses in self._misses.values() for one in self._for(misses, common, meaning, advance)
        ]
        return sorted(
            found, key=lambda one: (-one.mends, -one.answers, one.scenario_id, one.position, one.form)
        )

    def _for(
        self, misses: Misses, common: CommonForms, meaning: Meaning | None, advance: Callable[[int], None]
    ) -> Iterator[Suggestion]:
        scenario = misses.scenario
        judged = JudgedAnswers(scenario, self._verdicts[scenario.id], misses.settings)

        def is_allowed(position: int, form: Form) -> bool:
            is_common = common.is_common(form, scenario.id, scenario.mode)
            return not is_common and not judged.passes_a_wrong_one((position, form))

        kept = _safe_together(list(misses.wordings(is_allowed, meaning, advance)), judged)
        additions = list(map(_addition, kept))
        for position, (form, kind, similarity), changes in kept:
            mends = judged.false_fails_mended((position, form), additions)
            concept = scenario.required[position].name
            yield Suggestion(scenario.id, concept, position, form.text, kind, changes, similarity, mends)


def _safe_together(used: list[UsedWording], judged: JudgedAnswers) -> list[UsedWording]:
    """Where it takes several forms to pass a wrong answer, leave out the least useful of them."""
    additions = list(map(_addition, used))
    kept: list[UsedWording] = []
    for one in sorted(
        used, key=lambda one: (-judged.false_fails_mended(_addition(one), additions), -len(one.changes))
    ):
        if not judged.passes_a_wrong_one(_addition(one), list(map(_addition, kept))):
            kept.append(one)
    return kept


def _addition(used: UsedWording) -> Addition:
    return used.position, used.wording.form
