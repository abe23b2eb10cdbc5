"""The summary that `--json` prints and every table is drawn from. A later field has a default."""

import json
from typing import Any

from msgspec import Struct

from harbor_tasks.json_text import json_bytes
from harbor_tasks.results.result import Before
from harbor_tasks.sources.grade_json import Rate
from harbor_tasks.verdicts.figures import VerdictFigures

SUMMARY_FORMAT = 1
Interval = tuple[float, float]


class Headline(Struct, kw_only=True):
    """The main figures of some scored answers. `gaming`: the guarded mean is low, or the blind score high."""

    answers: int
    mode_accuracy: Rate | None
    pass_rate: Rate | None
    mean_score: Rate | None
    mean_guarded: Rate | None
    gaming: bool = False


class Side(Struct, kw_only=True):
    """One side of a comparison between two scorings."""

    pass_rate: Rate | None
    mean_score: Rate | None
    strict_pass_rate: Rate | None
    half_score_rate: Rate | None


class BeforeAndAfter(Side, kw_only=True):
    """The earlier figures and the new ones, over the answers that have an earlier score."""

    after: Side
    answers: int
    changed: int
    difference: float
    difference_stderr: float | None
    difference_interval: Interval | None


class RunSummary(Headline, kw_only=True):
    """One run on one scale, with each scenario weighing the same; or all runs pooled, over answers.

    A `partial` run lacks more than a tenth of the scenarios that any run has scored.
    """

    run: str
    scale: int | None
    unscored: int
    unscored_reasons: dict[str, int]
    scenarios: int
    partial: bool = False
    stderr: float | None
    interval: Interval | None
    mean_reward: Rate | None
    pass_rate_with_unscored: Rate | None
    pass_rate_in_right_mode: Rate | None
    strict_pass_rate: Rate | None
    half_score_rate: Rate | None
    pass_at_k: dict[str, float]
    pass_all_k: dict[str, float]
    mean_f1: Rate | None
    mode_spec_matches_gold: Rate | None
    optional_coverage: Rate | None
    car_score: Rate | None
    flags: dict[str, int]
    input_tokens: int | None
    output_tokens: int | None
    cost_usd: float | None
    before: BeforeAndAfter | None
    blind_score: Rate | None = None
    blind_score_of_golds: Rate | None = None
    blind_is_high: bool = False
    by_category: dict[str, Headline] = {}
    by_mode: dict[str, Headline] = {}
    verdicts: VerdictFigures | None = None


class Comparison(Struct):
    """The difference in mean score between two runs, paired over the scenarios that both answered.

    It `is_contradicted`, and so never clear, where the judged pass rates point the other way.
    """

    run: str
    against: str
    scenarios: int
    difference: float
    stderr: float | None
    interval: Interval | None
    is_clear: bool
    is_contradicted: bool = False


class Loss(Struct):
    """How many answers lost points for one reason, and how many points."""

    reason: str
    answers: int
    points: float


class CategorySummary(Headline, kw_only=True):
    category: str
    scale: int


class ScenarioSummary(Headline, kw_only=True):
    """`suspect` is the mode most chosen, if no run on any scale chose the gold's.

    `changed` counts the answers whose score or pass changed, and `difference` is the mean change in score.
    """

    scenario_id: str
    scale: int
    expected_mode: str | None
    suspect: str | None
    changed: int = 0
    difference: float | None = None


class MissedConcept(Struct):
    """A required concept, with how many of the answers in the right mode missed it."""

    scenario_id: str
    concept: str
    missed: int
    right_mode: int


class ChangedAnswer(Struct):
    run: str
    scenario_id: str
    origin: str
    score: Rate
    passed: bool
    reason: str | None
    detail: str | None
    before: Before
    change: str


class Summary(Struct, kw_only=True):
    """`inspect --json` and `rescore --json`. `signatures` has one for each scale, and scales count from 1."""

    format: int = SUMMARY_FORMAT
    signatures: list[str | None]
    runs: list[RunSummary]
    pooled: RunSummary
    comparisons: list[Comparison]
    losses: list[Loss]
    confusion: dict[str, dict[str, int]]
    categories: list[CategorySummary]
    scenarios: list[ScenarioSummary]
    missed_concepts: list[MissedConcept]
    changes: list[ChangedAnswer]
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        """The published JSON, as plain values."""
        plain: dict[str, Any] = json.loads(json_bytes(self))
        return plain

    @property
    def is_one_scale(self) -> bool:
        return len(self.signatures) < 2
