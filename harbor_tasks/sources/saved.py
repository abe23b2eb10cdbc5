"""What every kind of source is read into."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from grader import Scenario
from grader.text.files import decode
from grader.trial.logs import find_final_answer
from harbor_tasks.sources.runs import Run

UNSCORED_REASONS = (
    "unfinished",
    "infrastructure_error",
    "multi_step",
    "unreadable_record",
    "no_recorded_reward",
    "unknown_scenario",
    "unsupported_scenario",
    "invalid_scenario",
)
USAGE_FIELDS = ("input_tokens", "output_tokens", "cost_usd")


@dataclass(slots=True)
class SavedAnswer:
    """One attempt at one scenario.

    `recorded` is its earlier grade: all of one, or only `score` and `passed`. `unscored` is one of
    UNSCORED_REASONS, which `detail` explains. A trial has no `text` until `answer_to` finds it in `logs`.
    """

    scenario_id: str
    run: Run
    origin: str
    text: str | None = None
    recorded: dict[str, Any] | None = None
    category: str | None = None
    usage: tuple[float | None, ...] | None = None
    unscored: str | None = None
    detail: str | None = None
    too_large: bool = False
    logs: str | None = None
    source: str | None = None

    def answer_to(self, scenario: Scenario) -> str | None:
        """The answer's text. A trial's is found by the same code as in the container."""
        if self.logs is not None:
            found = find_final_answer(self.logs, scenario, ("artifacts", "logs", "artifacts"))
            self.text, self.source, self.too_large = found.text, found.source, found.too_large
        return self.text


class Batch(NamedTuple):
    """A share of the work. `size` is about its bytes, and `group` the job or file that it is from."""

    size: int
    group: str
    read: Callable[[], Iterable[SavedAnswer]]


def unreadable(origin: str, detail: str, scenario_id: str = "", run: Run | None = None) -> SavedAnswer:
    return SavedAnswer(scenario_id, run or Run(), origin, unscored="unreadable_record", detail=detail)


def read_object(path: str) -> dict[str, Any] | None:
    """A small JSON file's object; None if there is no file. Raises ValueError or OSError."""
    try:
        with open(path, "rb", buffering=0) as file:
            document = orjson.loads(decode(file.read()))
    except FileNotFoundError:
        return None
    if not isinstance(document, dict):
        raise ValueError("it holds no JSON object")
    return document


def as_number(value: object) -> float | None:
    """A finite number, also as a spreadsheet spells it: `0,5` or `50%`."""
    if isinstance(value, str):
        text = value.strip().replace(",", ".")
        try:
            value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
        except ValueError:
            return None
    return value if isinstance(value, int | float) and abs(value) < 1e100 else None
