"""The concepts most often missed, with the forms that would have covered them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from harbor_tasks.analysis.evaluation import Evaluation
from harbor_tasks.report.escaping import link
from harbor_tasks.report.tags import form_tag
from harbor_tasks.verdicts.ledger import Ledger
from task_generator.suite.scenarios import Suite

MOST_CONCEPTS = 200
MOST_CHARACTERS_SEARCHED = 500_000


class FormLink(NamedTuple):
    """A suggested form. Its address lists the same answers once the form is in the rubric."""

    form: str
    answers: int
    address: str


@dataclass
class ConceptRow:
    """`searched` counts those of the answers that `missed` it in which forms were looked for."""

    scenario_id: str
    concept: str
    missed: int
    right_mode: int
    searched: int = 0
    forms: list[FormLink] = field(default_factory=list)


@dataclass
class ConceptTable:
    """The first of `total` rows. `mending` has each suggested concept and form, by its answer's place."""

    rows: list[ConceptRow]
    total: int
    has_suite: bool
    mending: dict[int, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))


def concept_table(evaluation: Evaluation, suite: Suite | None) -> ConceptTable:
    """Forms are suggested only with a suite."""
    missed = evaluation.summary.missed_concepts
    rows = [ConceptRow(one.scenario_id, one.concept, one.missed, one.right_mode) for one in missed]
    table = ConceptTable(rows[:MOST_CONCEPTS], len(rows), suite is not None)
    if suite is None or not rows:
        return table
    from harbor_tasks.suggest.ranking.suggestions import Suggester

    sample = _sample(evaluation, {row.scenario_id for row in table.rows})
    suggester = Suggester(Ledger(suite).standing().values())
    searched: Counter[tuple[str, str]] = Counter()
    for place, (result, _, _) in enumerate(evaluation.answers):
        # An answer that missed nothing is not searched, but shows which words are common.
        if result.grade and (place in sample or not result.missed_concepts):
            suggester.add(place, suite.scenario(result.saved.scenario_id), result.grade)
            for concept in result.missed_concepts:
                searched[result.saved.scenario_id, concept] += 1
    forms = defaultdict(list)
    for found in suggester.suggestions():
        address = link(scenario=found.scenario_id, form=form_tag(found.concept, found.form)[1])
        forms[found.scenario_id, found.concept].append(FormLink(found.form, found.answers, address))
        for change in found.changes:
            table.mending[change.answer].append((found.concept, found.form))
    for row in table.rows:
        row.searched, row.forms = searched[row.scenario_id, row.concept], forms[row.scenario_id, row.concept]
    return table


def _sample(evaluation: Evaluation, scenario_ids: set[str]) -> set[int]:
    """The places of the answers to search. Scenarios take turns, so that a busy one starves no other."""
    turns: Counter[str] = Counter()
    queue = []
    for place, (result, is_cut, _) in enumerate(evaluation.answers):
        scenario_id = result.saved.scenario_id
        if scenario_id in scenario_ids and result.grade and result.missed_concepts and not is_cut:
            turns[scenario_id] += 1
            queue.append((turns[scenario_id], place, len(result.grade.text or "")))
    places, room = set(), MOST_CHARACTERS_SEARCHED
    for _, place, length in sorted(queue):
        room -= length
        if room < 0:
            break
        places.add(place)
    return places
