"""The answers that the page holds, as many as fit, with what they share stored once."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import orjson

from harbor_tasks.report import cards
from harbor_tasks.report.tags import tags_of
from harbor_tasks.report.text import key, visible
from harbor_tasks.rescoring import Suite
from harbor_tasks.review import Review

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


def list_answers(review: Review, suite: Suite | None, forms: Mapping[int, list[str]]) -> Listing:
    """`forms` are those suggested, by the answer's place in `review.answers`."""
    tags, outcomes, settings = _numbering(), _numbering(), _numbering()
    scales = {run.label: run.scale + 1 for run in review.analysis.runs}
    answers: list[bytes] = []
    size = 0
    for place, row in enumerate(review.answers):
        scenario = suite.scenario(row["scenario_id"]) if suite and row["score"] is not None else None
        suggested = forms.get(place, [])
        own = [*tags_of(row), ("scale", str(scales[row["run"]])), *(("form", form) for form in suggested)]
        answer = cards.card(row, suggested) | {
            "tags": [tags[tag] for tag in dict.fromkeys(own)],
            "outcome": outcomes[cards.outcome(row)],
            "setting": settings[str(row["question"] or ""), scenario],
        }
        encoded = orjson.dumps(answer)
        size += len(encoded)
        if size > MOST_BYTES:
            break
        # A copy, as orjson's own bytes keep spare room.
        answers.append(bytes(memoryview(encoded)))
    data = {
        "answers": list(map(orjson.Fragment, answers)),
        "tags": [[facet, key(name), visible(name)] for facet, name in tags],
        "outcomes": list(outcomes),
        "settings": [cards.setting(*setting) for setting in settings],
    }
    kept, pooled = review.answers[: len(answers)], review.summary["pooled"]
    return Listing(
        data,
        len(kept),
        review.listed,
        pooled["answers"] + pooled["unscored"],
        Counter(row["run"] for row in kept),
        kept[-1]["origin"] if kept else None,
    )


def _numbering() -> dict[Any, int]:
    """Gives each new key the next number."""
    return defaultdict(count().__next__)
