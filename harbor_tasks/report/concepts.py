"""The concepts most often missed, with the forms that would have covered them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from harbor_tasks.report.tags import tags_of
from harbor_tasks.results.pipeline import Review
from harbor_tasks.results.rescoring import Suite
from harbor_tasks.sources.recorded import grade_from_json

if TYPE_CHECKING:
    from harbor_tasks.suggest import Suggestion

MOST_CONCEPTS = 200
MOST_CHARACTERS_SEARCHED = 500_000


@dataclass
class Suggested:
    """`concepts` are rows of the summary. `searched` and `forms` are keyed by scenario and concept."""

    concepts: list[dict[str, Any]]
    has_suite: bool
    searched: Counter[tuple[str, str]] = field(default_factory=Counter)
    forms: dict[tuple[str, str], list["Suggestion"]] = field(default_factory=lambda: defaultdict(list))
    forms_by_answer: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))


def find_suggestions(review: Review, suite: Suite | None) -> Suggested:
    found = Suggested(review.summary["missed_concepts"][:MOST_CONCEPTS], suite is not None)
    if suite is None or not found.concepts:
        return found
    from harbor_tasks.suggest import suggest

    places = _sample(review, {concept["scenario_id"] for concept in found.concepts})
    rows = [review.answers[place] for place in places]
    found.searched.update(
        (row["scenario_id"], name) for row in rows for facet, name in tags_of(row) if facet == "missed"
    )
    for suggestion in suggest((suite.scenario(row["scenario_id"]), grade_from_json(row)) for row in rows):
        found.forms[suggestion.scenario_id, suggestion.concept].append(suggestion)
        for change in suggestion.changes:
            found.forms_by_answer[places[change.answer]].append(suggestion.form)
    return found


def _sample(review: Review, scenario_ids: set[str]) -> list[int]:
    """The places of the answers to search. Scenarios take turns, so that a busy one starves no other."""
    turns: Counter[str] = Counter()
    queue = []
    for place, row in enumerate(review.answers):
        if row["scenario_id"] in scenario_ids and row["mode_match"] and row["score"] < 1 and not row["cut"]:
            turns[row["scenario_id"]] += 1
            queue.append((turns[row["scenario_id"]], place))
    places, room = [], MOST_CHARACTERS_SEARCHED
    for _, place in sorted(queue):
        room -= len(review.answers[place]["text"] or "")
        if room < 0:
            break
        places.append(place)
    return sorted(places)
