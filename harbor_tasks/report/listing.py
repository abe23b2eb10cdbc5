"""The answers that the page holds, as many as fit, with what they share stored once."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from msgspec import Raw

from grader import Scenario
from grader.text.printable import printable
from harbor_tasks.analysis.evaluation import Evaluation
from harbor_tasks.report.cards import Explanation, card, explanation_of, scenario_card
from harbor_tasks.report.escaping import ScriptData, key, script_json
from harbor_tasks.report.tags import form_tag, tags_of
from task_generator.suite.scenarios import Suite

MOST_BYTES = 40 * 2**20
_Key = TypeVar("_Key")


class Tag(ScriptData, frozen=True):
    """`key` stands for the name in an address."""

    facet: str
    key: str
    name: str


class AnswerList(ScriptData, frozen=True):
    """The JSON of each Card, Tag, Explanation and ScenarioCard."""

    answers: list[Raw]
    tags: list[Raw]
    explanations: list[Raw]
    scenarios: list[Raw]


@dataclass(frozen=True)
class Listing:
    """The page holds the first `kept` of the `listed` answers; the totals count `total`."""

    data: AnswerList
    kept: int
    listed: int
    total: int
    kept_by_run: Counter[str]
    last_origin: str | None


class _Numbered(dict[_Key, int]):
    """Numbers each new key, and keeps the JSON of what `describe` makes of it."""

    def __init__(self, describe: Callable[[_Key], ScriptData]) -> None:
        self._describe = describe
        self.entries: list[Raw] = []
        self.size = 0

    def __missing__(self, new: _Key) -> int:
        encoded = script_json(self._describe(new))
        self.size += len(encoded)
        self.entries.append(Raw(encoded))
        return self.setdefault(new, len(self))


def list_answers(
    evaluation: Evaluation, suite: Suite | None, mending: Mapping[int, list[tuple[str, str]]]
) -> Listing:
    """`mending` has each suggested concept and form, by its answer's place in `evaluation.answers`."""
    tags = _Numbered[tuple[str, str]](lambda tag: Tag(tag[0], key(tag[1]), printable(tag[1])))
    explanations = _Numbered[Explanation](lambda explanation: explanation)
    scenarios = _Numbered[tuple[str, Scenario | None]](lambda known: scenario_card(*known))
    scales = {run.label: str(run.scale + 1) for run in evaluation.ranking.runs}
    answers, size = [], 0
    for place, excerpt in enumerate(evaluation.answers):
        result, suggested = excerpt.result, mending.get(place, [])
        scenario = suite.scenario(result.saved.scenario_id) if suite and result.scored else None
        own = [*tags_of(excerpt), ("scale", scales[excerpt.run]), *[form_tag(*one) for one in suggested]]
        encoded = script_json(
            card(
                excerpt,
                [form for _, form in suggested],
                [tags[tag] for tag in dict.fromkeys(own)],
                explanations[explanation_of(result)],
                scenarios[result.question or "", scenario],
            )
        )
        size += len(encoded)
        if size + tags.size + explanations.size + scenarios.size > MOST_BYTES:
            break
        answers.append(Raw(encoded))
    kept, pooled = evaluation.answers[: len(answers)], evaluation.summary.pooled
    return Listing(
        AnswerList(answers, tags.entries, explanations.entries, scenarios.entries),
        len(kept),
        evaluation.listed,
        pooled.answers + pooled.unscored,
        Counter(excerpt.run for excerpt in kept),
        kept[-1].result.saved.origin if kept else None,
    )
