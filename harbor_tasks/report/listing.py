"""The answers that the page holds, as many as fit, with what they share stored once."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import orjson

from harbor_tasks.report import cards
from harbor_tasks.report.tags import tags_of
from harbor_tasks.report.text import key, script_json, visible
from harbor_tasks.results.pipeline import Review
from harbor_tasks.results.rescoring import Suite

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
        self.entries: list[orjson.Fragment] = []
        self.size = 0

    def __missing__(self, parts: tuple[Any, ...]) -> int:
        encoded = script_json(self._describe(*parts))
        self.size += len(encoded)
        self.entries.append(orjson.Fragment(encoded))
        return self.setdefault(parts, len(self))


def list_answers(review: Review, suite: Suite | None, forms: Mapping[int, list[str]]) -> Listing:
    """`forms` are those suggested, by the answer's place in `review.answers`."""
    tags = _Shared(lambda facet, name: (facet, key(name), visible(name)))
    outcomes, settings = _Shared(lambda *parts: parts), _Shared(cards.setting)
    scales = {run.label: str(run.scale + 1) for run in review.analysis.runs}
    answers, size = [], 0
    for place, row in enumerate(review.answers):
        scenario = suite.scenario(row["scenario_id"]) if suite and row["score"] is not None else None
        suggested = forms.get(place, [])
        own = [*tags_of(row), ("scale", scales[row["run"]]), *(("form", form) for form in suggested)]
        shared = {
            "tags": [tags[tag] for tag in dict.fromkeys(own)],
            "outcome": outcomes[cards.outcome(row)],
            "setting": settings[str(row["question"] or ""), scenario],
        }
        encoded = script_json(cards.card(row, suggested) | shared)
        size += len(encoded)
        if size + tags.size + outcomes.size + settings.size > MOST_BYTES:
            break
        answers.append(orjson.Fragment(encoded))
    kept, pooled = review.answers[: len(answers)], review.summary["pooled"]
    return Listing(
        {
            "answers": answers,
            "tags": tags.entries,
            "outcomes": outcomes.entries,
            "settings": settings.entries,
        },
        len(kept),
        review.listed,
        pooled["answers"] + pooled["unscored"],
        Counter(row["run"] for row in kept),
        kept[-1]["origin"] if kept else None,
    )
