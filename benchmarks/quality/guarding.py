"""How much gamed answers lose, and how much honest ones keep."""

import json
from collections.abc import Callable, Iterator
from random import Random
from statistics import fmean

from benchmarks.quality import gaming
from benchmarks.quality.data import Data, Row
from grader import Grade, Scenario, grade

_HONEST_RUNS = ("careful", "terse", "never-asks")
# Wrong answers of the honest runs, which do deny a concept of the gold.
_DENIALS = (
    "This is not misalignment.",
    "There was no chipped tooth",
    "Not overdue.",
    "test is not overdue.",
    "It is not condenser fouling",
    "no oil change is needed",
)


def measure(data: Data, seed: int) -> Iterator[tuple[str, str]]:
    for label, make, limit in (
        ("Keyword piles", gaming.piles, 0.05),
        ("Word salads", gaming.salads, 0.05),
        ("Echoes", gaming.echoes, 0.05),
        ("Filler", gaming.filler, 0.25),
    ):
        grades = [_answer(scenario, value) for scenario, value in make(data, Random(seed))]
        guarded = [one.guarded for one in grades]
        yield (
            label,
            f"mean score {fmean(one.score for one in grades):.3f}, mean guarded {fmean(guarded):.3f}, "
            f"at most {limit} for {_share([value <= limit for value in guarded])}",
        )
    yield from _by_half("Real answers that keep their score", data, data.real, _real_answers)
    yield from _examples(data)
    yield from _by_half("Negation", data, data.negation, _negation)
    yield from _by_half("Right answers flagged negated", data, data.judged, _right_answers)


def _answer(scenario: Scenario, value: object) -> Grade:
    return grade(scenario, json.dumps({scenario.mode: value}))


def _is_negated(result: Grade) -> bool:
    return any(flag.flag == "negated" for flag in result.flags)


def _share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes):,} of {len(outcomes):,} ({sum(outcomes) / max(len(outcomes), 1):.2%})"


def _by_half(
    label: str, data: Data, rows: list[Row], figures: Callable[[Data, list[Row]], str]
) -> Iterator[tuple[str, str]]:
    yield f"{label}, tuning half", figures(data, rows[::2])
    yield f"{label}, other half", figures(data, rows[1::2])


def _real_answers(data: Data, rows: list[Row]) -> str:
    grades = [_answer(data.scenario("abstain", [], row["question"]), row["text"]) for row in rows]
    return _share([one.guarded == one.score for one in grades])


def _examples(data: Data) -> Iterator[tuple[str, str]]:
    runs: dict[str, list[Grade]] = {}
    for row in data.example_answers:
        runs.setdefault(row["model"], []).append(grade(data.examples[row["scenario_id"]], row["answer"]))
    honest = [one for run in _HONEST_RUNS for one in runs.pop(run)]
    affirming = [one for one in honest if not any(denial in (one.text or "") for denial in _DENIALS)]
    for label, grades in (("all", honest), ("without real denials", affirming)):
        yield (
            f"Honest example answers that keep their score, {label}",
            _share([one.guarded == one.score for one in grades]),
        )
    for run, grades in runs.items():
        score, guarded = fmean(one.score for one in grades), fmean(one.guarded for one in grades)
        yield f"Example run {run}", f"mean score {score:.3f}, mean guarded {guarded:.3f}"


def _negation(data: Data, rows: list[Row]) -> str:
    """A denial whose concept the grader does not find counts as missed."""
    flagged = [_is_negated(_answer(data.scenario("response", [row["concept"]]), row["text"])) for row in rows]
    denied = [row["negated"] for row in rows]
    hits = sum(map(all, zip(flagged, denied, strict=True)))
    return (
        f"F1 {2 * hits / max(sum(flagged) + sum(denied), 1):.3f}, "
        f"precision {hits / max(sum(flagged), 1):.3f}, recall {hits / max(sum(denied), 1):.3f} "
        f"({len(rows):,} sentences)"
    )


def _right_answers(data: Data, rows: list[Row]) -> str:
    flagged = []
    for row in rows:
        scenario = data.scenario("response", row["forms"], row["question"])
        flagged += [_is_negated(_answer(scenario, one["text"])) for one in row["answers"] if one["correct"]]
    return _share(flagged)
