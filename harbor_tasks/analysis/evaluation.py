"""Consume the pipeline, batch by batch and in worker processes if asked: count, write rows, summarise."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from grader.errors import InputError
from grader.text.counting import counted
from harbor_tasks.analysis.blind import BlindSamples, blind_scores
from harbor_tasks.analysis.excerpts import Excerpt, Excerpts
from harbor_tasks.analysis.judged import JudgedParts
from harbor_tasks.analysis.ranked_runs import Ranking
from harbor_tasks.analysis.summary import ChangedAnswer, Summary
from harbor_tasks.analysis.tally import Tally
from harbor_tasks.results.filters import Filters
from harbor_tasks.results.pipeline import results
from harbor_tasks.results.rescoring import AS_RECORDED, Earlier, Overrides
from harbor_tasks.results.result import REWORDED, Result
from harbor_tasks.results.row_file import RowFile, RowSpool, SpooledRows
from harbor_tasks.sources import Sources
from harbor_tasks.sources.runs import label_runs
from harbor_tasks.sources.saved import Batch
from harbor_tasks.verdicts.entries import Verdict
from harbor_tasks.verdicts.ledger import Ledger
from task_generator.parallel import Progress, no_progress, parallel_map
from task_generator.suite.scenarios import Suite


@dataclass(frozen=True)
class Request:
    """What to score with, and which answers. With no suite, the recorded rewards stand."""

    suite: Suite | None = None
    settings: Overrides = AS_RECORDED
    earlier: Earlier | None = None
    filters: Filters = field(default_factory=Filters)


@dataclass(frozen=True)
class Evaluation:
    """`answers` are the first of the `listed` ones, and `unscored` the first of those, in input order."""

    summary: Summary
    ranking: Ranking
    answers: list[Excerpt]
    listed: int
    unscored: list[Result]


@dataclass
class _Collected:
    """What one batch, or several in order, came to."""

    excerpts: Excerpts
    blind: BlindSamples = field(default_factory=BlindSamples)
    tally: Tally = field(default_factory=Tally)
    judged: JudgedParts = field(default_factory=JudgedParts)
    rows: list[SpooledRows] = field(default_factory=list)
    listed: int = 0
    passed_over: set[str] = field(default_factory=set)
    reworded: set[str] = field(default_factory=set)

    def for_later_results(self) -> "_Collected":
        return _Collected(self.excerpts.for_later_results(), self.blind.for_later_results())

    def merge(self, later: "_Collected") -> None:
        self.blind.merge(later.blind)
        self.excerpts.merge(later.excerpts)
        self.tally.merge(later.tally)
        self.judged.merge(later.judged)
        self.rows += later.rows
        self.listed += later.listed
        self.passed_over |= later.passed_over
        self.reworded |= later.reworded


def evaluate(
    sources: Sources,
    request: Request,
    *,
    keep: int = 0,
    row_file: RowFile | None = None,
    workers: int = 1,
    progress: Progress = no_progress,
) -> Evaluation:
    """Summarise the answers. Nothing that it gives depends on the number of workers.

    Args:
        sources: What `discover` gave.
        request: The suite, settings and filters.
        keep: How many answers to keep for showing.
        row_file: Where each listed answer's row goes.
        workers: The most processes to start.
        progress: Draws a bar.

    Example:
        >>> from harbor_tasks.examples import ANSWERS, SUITE
        >>> from harbor_tasks.sources import discover
        >>> evaluate(discover([ANSWERS]), Request(Suite(SUITE))).summary.runs[0].run
        'careful'
    """
    whole = _Collected(Excerpts(keep))
    ledger = Ledger(request.suite) if request.suite else None
    work = partial(
        _collect, request, ledger.standing() if ledger else {}, row_file.spool if row_file else None
    )
    shares = ((batch, whole.for_later_results()) for batch in sources)
    with progress("Reading answers", sources.size) as advance, parallel_map(work, shares, workers) as parts:
        for size, collected in parts:
            whole.merge(collected)
            advance(size)
    if not (runs := whole.tally.runs()):
        message = "No answers were found. Check the sources, and any --scenario."
        raise InputError(" ".join([message, *sources.notes]))
    request.filters.check_reasons(whole.tally.reasons())
    labels = request.filters.runs or label_runs(runs)
    if row_file:
        row_file.write(whole.rows, labels)
    blind = blind_scores(whole.blind, request.suite, workers) if request.suite else {}
    ranking, excerpts = Ranking(whole.tally, labels, blind), whole.excerpts
    notes = [*sources.notes, *_notes(whole)]
    if ledger:
        ranking.add_verdicts(whole.judged, ledger)
        notes += ledger.notes()
    summary = ranking.summary(_changes(excerpts.changes, ranking), notes)
    answers = [excerpt._replace(run=ranking.label_of(excerpt.result)) for excerpt in excerpts.answers]
    return Evaluation(summary, ranking, answers, whole.listed, excerpts.unscored)


def _collect(
    request: Request,
    verdicts: dict[str, Verdict],
    spool: RowSpool | None,
    share: tuple[Batch, _Collected],
) -> tuple[int, _Collected]:
    """One batch's size, and what it came to."""
    (batch, collected), filters = share, request.filters
    only = filters.counts if filters else None
    # Step by step over the whole batch, which suits a processor's caches better than answer by answer.
    found = list(
        results(
            [batch], request.suite, request.settings, earlier=request.earlier, only=only, verdicts=verdicts
        )
    )
    for result in found:
        collected.tally.add(result)
        if request.suite:
            collected.blind.add(result)
        if verdicts:
            collected.judged.add(result)
        if result.detail is REWORDED:
            collected.reworded.add(result.saved.scenario_id)
    listed = list(filter(filters.lists, found)) if filters else found
    collected.listed = len(listed)
    for result in listed:
        collected.excerpts.add(result)
    collected.passed_over.update(batch.passed_over)
    if spool:
        collected.rows.append(spool.write(listed))
    return batch.size, collected


def _changes(changed: list[Result], ranking: Ranking) -> list[ChangedAnswer]:
    return [
        ChangedAnswer(
            run=ranking.label_of(result),
            scenario_id=result.saved.scenario_id,
            origin=result.saved.origin,
            score=result.scored.score,
            passed=result.scored.passed,
            reason=result.reason,
            detail=result.detail,
            before=result.before,
            change=result.change,
        )
        for result in changed
        if result.scored and result.before and result.change
    ]


def _notes(whole: _Collected) -> list[str]:
    notes = []
    if whole.passed_over:
        notes.append(
            f"{counted(len(whole.passed_over), 'JSON file')} held no run record, or repeated an "
            f"_aggregate.json, such as {min(whole.passed_over)}."
        )
    if whole.reworded:
        scenarios = counted(len(whole.reworded), "scenario")
        notes.append(
            f"The question was edited after the agent answered it, in {scenarios} "
            f"such as {min(whole.reworded)}. If its meaning changed, run the agent again."
        )
    gated = Counter[str | None]()
    for (_, outcome), count in whole.tally.scored.items():
        if outcome.expected_mode:
            gated[outcome.reason] += count
    if 2 * gated["not_an_object"] > gated.total():
        notes.append(
            f"{gated['not_an_object']:,} of {counted(gated.total(), 'CAR answer')} held no JSON object. "
            "If they are prose, `rescore --ignore-mode` scores the whole text by its concepts."
        )
    return notes
