"""The answers that the page holds, as many as fit, with what they share stored once."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Raw

from harbor_tasks.analysis.evaluation import Evaluation
from harbor_tasks.report import cards
from harbor_tasks.report.tags import tags_of
from harbor_tasks.report.text import key, script_json, visible
from task_generator.suite.scenarios import Suite

MOST_BYTES = 40 * 2**20


@dataclass(frozen=True)
class Listing:
    """The page holds the first `kept` of the `listed` answers; the totals count `total`."""

    data: dict[str, Any]
    kept: int
    listed: int
    total: int
    kept_by_run: Counter[str]
    last_origin: str | None


class _Shared(dict[tuple[Any, ...], int]):
    """Numbers each new key, and keeps the JSON of what `describe` makes of it."""

    def __init__(self, describe: Callable[..., object]) -> None:
        self._describe = describe
        self.entries: list[Raw] = []
        self.size = 0

    def __missing__(self, parts: tuple[Any, ...]) -> int:
        encoded = script_json(self._describe(*parts))
        self.size += len(encoded)
        self.entries.append(Raw(encoded))
        return self.setdefault(parts, len(self))


def list_answers(evaluation: Evaluation, suite: Suite | None, forms: Mapping[int, list[str]]) -> Listing:
    """`forms` are those suggested, by the answer's place in `evaluation.answers`."""
    tags = _Shared(lambda facet, name: (facet, key(name), visible(name)))
    outcomes, settings = _Shared(lambda *parts: parts), _Shared(cards.setting)
    scales = {run.label: str(run.scale + 1) for run in evaluation.ranking.runs}
    answers, size = [], 0
    for place, excerpt in enumerate(evaluation.answers):
        result = excerpt.result
        scenario = suite.scenario(result.saved.scenario_id) if suite and result.scored else None
        suggested = forms.get(place, [])
        own = [*tags_of(excerpt), ("scale", scales[excerpt.run]), *(("form", form) for form in suggested)]
        shared = {
            "tags": [tags[tag] for tag in dict.fromkeys(own)],
            "outcome": outcomes[cards.outcome(result)],
            "setting": settings[result.question or "", scenario],
        }
        encoded = script_json(cards.card(excerpt, suggested) | shared)
        size += len(encoded)
        if size + tags.size + outcomes.size + settings.size > MOST_BYTES:
            break
        answers.append(Raw(encoded))
    kept, pooled = evaluation.answers[: len(answers)], evaluation.summary.pooled
    return Listing(
        {
            "answers": answers,
            "tags": tags.entries,
            "outcomes": outcomes.entries,
            "settings": settings.entries,
        },
        len(kept),
        evaluation.listed,
        pooled.answers + pooled.unscored,
        Counter(excerpt.run for excerpt in kept),
        kept[-1].result.saved.origin if kept else None,
    )
