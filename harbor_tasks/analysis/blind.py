"""The blind score: what a run's answers earn from other scenarios with the same gold mode.

An answer to its own question earns little there. A reply that is made to fit any rubric earns as much.
"""

import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

from grader import Scenario, ScenarioError
from grader.signature import Settings, Signature
from harbor_tasks.results.result import Result
from harbor_tasks.sources.runs import Run
from task_generator.parallel import parallel_map
from task_generator.suite.scenarios import Suite

MOST_PAIRS = 500
_MOST_CHARACTERS = 4_000_000
_PAST_ANY_HASH = 1 << 32

RunOnScale = tuple[Run, Signature]


class _Answer(NamedTuple):
    hash: int
    scenario_id: str
    text: str


@dataclass
class _Sample:
    """The answers whose hash is below `cutoff`, each with how often it was given.

    The hash is of the answer alone, so neither the answers' order nor the workers change the sample.
    """

    cutoff: int = _PAST_ANY_HASH
    answers: dict[_Answer, int] = field(default_factory=dict)
    _untrimmed: float = 0
    """How much was merged since the last trim, as a share of the limits."""

    def add(self, scenario_id: str, text: str) -> None:
        # Multiplying spreads out the checksums of texts that are nearly alike.
        number = crc32(f"{scenario_id}\n{text}".encode("utf-8", "replace")) * 2654435761 % _PAST_ANY_HASH
        if number < self.cutoff:
            answer = _Answer(number, scenario_id, text)
            self.answers[answer] = self.answers.get(answer, 0) + 1

    def merge(self, other: "_Sample") -> None:
        for answer, count in other.answers.items():
            if answer.hash < self.cutoff:
                self.answers[answer] = self.answers.get(answer, 0) + count
                self._untrimmed += max(1 / MOST_PAIRS, len(answer.text) / _MOST_CHARACTERS)
        if self._untrimmed > 1:
            self.trim()

    def trim(self) -> None:
        self._untrimmed = 0
        ranked = sorted(self.answers)
        characters = list(accumulate([len(answer.text) for answer in ranked]))
        for dropped in reversed(ranked[min(MOST_PAIRS, bisect(characters, _MOST_CHARACTERS)) :]):
            self.cutoff = dropped.hash
            del self.answers[dropped]


@dataclass
class BlindSamples:
    """A sample of each run's answers to scenarios with a gold mode."""

    samples: dict[RunOnScale, _Sample] = field(default_factory=lambda: defaultdict(_Sample))

    def add(self, result: Result) -> None:
        grade, saved = result.grade, result.saved
        if grade and grade.expected_mode:
            text = "" if grade.reason == "too_large" else (saved.text or "").lstrip("\ufeff")
            self.samples[saved.run, grade.signature].add(saved.scenario_id, text)

    def for_later_results(self) -> "BlindSamples":
        """An empty one that takes only what could still get in, to be filled elsewhere and merged."""
        later = BlindSamples()
        later.samples.update({run: _Sample(sample.cutoff) for run, sample in self.samples.items()})
        return later

    def merge(self, later: "BlindSamples") -> None:
        for run, sample in later.samples.items():
            if sample.answers:
                self.samples[run].merge(sample)


class BlindScore(NamedTuple):
    """`of_golds` is the blind score of the golds of the same scenarios."""

    score: float
    of_golds: float
    scenario_ids: frozenset[str]
    """Every scenario with a gold mode and a concept."""


def blind_scores(samples: BlindSamples, suite: Suite, workers: int) -> dict[RunOnScale, BlindScore]:
    """A run none of whose answers has another scenario to go to is left out."""
    scores = {}
    for signature in {signature for _, signature in samples.samples}:
        settings = signature.settings or Settings()
        runs = {run: sample for run, sample in samples.samples.items() if run[1] == signature}
        by_mode = _by_mode(suite, settings)
        with_concepts = frozenset(scenario.id for scenarios in by_mode.values() for scenario in scenarios)
        for sample in runs.values():
            sample.trim()
        golds = _Sample()
        for scenario_id in with_concepts & {a.scenario_id for one in runs.values() for a in one.answers}:
            golds.add(scenario_id, suite.scenario(scenario_id).right_answer)
        golds.trim()
        ids_by_mode = {mode: [scenario.id for scenario in scenarios] for mode, scenarios in by_mode.items()}
        work = partial(_earned_elsewhere, suite, settings, ids_by_mode)
        with parallel_map(work, [golds, *runs.values()], workers) as earned:
            of_golds = next(earned)
            for run, own in zip(runs, earned, strict=True):
                if own:
                    same = [of_golds[name] for name in own if name in of_golds] or [*of_golds.values()] or [0]
                    scores[run] = BlindScore(fmean(own.values()), fmean(same), with_concepts)
    return scores


def _by_mode(suite: Suite, settings: Settings) -> dict[str | None, list[Scenario]]:
    by_mode: dict[str | None, list[Scenario]] = defaultdict(list)
    for scenario_id in suite.ids:
        with suppress(ScenarioError):
            scenario = suite.scenario(scenario_id)
            if scenario.mode and scenario.scored_concepts(settings.rule):
                by_mode[scenario.mode].append(scenario)
    return by_mode


def _earned_elsewhere(
    suite: Suite, settings: Settings, ids_by_mode: Mapping[str | None, list[str]], sample: _Sample
) -> dict[str, float]:
    """For each scenario, the mean score of its sampled answers on other scenarios."""
    paired = {name: ids for ids in ids_by_mode.values() if len(ids) > 1 for name in ids}
    answers = sorted(answer for answer in sample.answers if answer.scenario_id in paired)
    characters = sum(len(answer.text) + 1 for answer in answers)
    each = max(1, min(MOST_PAIRS // len(answers), _MOST_CHARACTERS // characters)) if answers else 0
    chance = random.Random(0)
    earned: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for answer in answers:
        others = _others(paired[answer.scenario_id], answer.scenario_id, each, chance)
        mean = fmean([suite.scenario(other).score_alone(answer.text, settings) for other in others])
        earned[answer.scenario_id].append((mean, sample.answers[answer]))
    return {name: fmean([m for m, _ in means], [n for _, n in means]) for name, means in earned.items()}


def _others(ids: list[str], own: str, most: int, chance: random.Random) -> list[str]:
    return [other for other in chance.sample(ids, min(most + 1, len(ids))) if other != own][:most]
