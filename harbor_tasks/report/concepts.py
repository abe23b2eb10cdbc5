"""The concepts most often missed, with the forms that would have covered them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from harbor_tasks.analysis.evaluation import Evaluation
from harbor_tasks.analysis.summary import MissedConcept
from task_generator.suite.scenarios import Suite

if TYPE_CHECKING:
    from harbor_tasks.suggest.ranking.suggestions import Suggestion

MOST_CONCEPTS = 200
MOST_CHARACTERS_SEARCHED = 500_000


@dataclass
class Suggested:
    """`concepts` are rows of the summary. `searched` and `forms` are keyed by scenario and concept."""

    concepts: list[MissedConcept]
    has_suite: bool
    searched: Counter[tuple[str, str]] = field(default_factory=Counter)
    forms: dict[tuple[str, str], list["Suggestion"]] = field(default_factory=lambda: defaultdict(list))
    forms_by_answer: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))


def find_suggestions(evaluation: Evaluation, suite: Suite | None) -> Suggested:
    found = Suggested(evaluation.summary.missed_concepts[:MOST_CONCEPTS], suite is not None)
    if suite is None or not found.concepts:
        return found
    from harbor_tasks.suggest.ranking.suggestions import suggest

    places = _sample(evaluation, {concept.scenario_id for concept in found.concepts})
    results = [evaluation.answers[place].result for place in places]
    found.searched.update((one.saved.scenario_id, name) for one in results for name in one.missed_concepts)
    for suggestion in suggest(
        (suite.scenario(one.saved.scenario_id), one.grade) for one in results if one.grade
    ):
        found.forms[suggestion.scenario_id, suggestion.concept].append(suggestion)
        for change in suggestion.changes:
            found.forms_by_answer[places[change.answer]].append(suggestion.form)
    return found


def _sample(evaluation: Evaluation, scenario_ids: set[str]) -> list[int]:
    """The places of the answers to search. Scenarios take turns, so that a busy one starves no other."""
    turns: Counter[str] = Counter()
    queue = []
    for place, (result, is_cut, _) in enumerate(evaluation.answers):
        scenario_id = result.saved.scenario_id
        if scenario_id in scenario_ids and result.grade and result.missed_concepts and not is_cut:
            turns[scenario_id] += 1
            queue.append((turns[scenario_id], place, len(result.grade.text or "")))
    places, room = [], MOST_CHARACTERS_SEARCHED
    for _, place, length in sorted(queue):
        room -= length
        if room < 0:
            break
        places.append(place)
    return sorted(places)
