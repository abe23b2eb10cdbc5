"""One pass over saved answers: make a row of each, count it, and keep those that will be shown."""

import gc
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from grader.errors import InputError
from grader.text.counting import counted
from harbor_tasks.analysis.summary import Analysis
from harbor_tasks.analysis.tally import Cell, Tally, cell_of
from harbor_tasks.render.progress import progress
from harbor_tasks.render.row_file import RowFile
from harbor_tasks.results.rows import REWORDED, Row
from harbor_tasks.results.workers import share_out, worker_count
from harbor_tasks.sources import SavedAnswer, Sources
from harbor_tasks.sources.runs import Run, label_runs
from harbor_tasks.sources.saved import Batch

MOST_CHANGES = 1000
MOST_UNSCORED = 20
_LONGEST_KEPT_TEXT = 20_000


@dataclass(frozen=True)
class Filters:
    """Runs and scenarios narrow everything. Reasons and failure pick the answers listed, not the totals."""

    runs: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()
    failed: bool = False

    def __bool__(self) -> bool:
        return bool(self.runs or self.scenarios or self.reasons or self.failed)

    def lists(self, row: Row) -> bool:
        if self.failed and row["passed"] is not False:
            return False
        flags = [flag["flag"] for flag in row["flags"] or ()]
        return not self.reasons or any(reason in self.reasons for reason in (row["reason"], *flags))


@dataclass
class Review:
    """`answers` are the first of the `listed` rows in input order; `changes` and `unscored` are capped."""

    summary: dict[str, Any]
    analysis: Analysis
    answers: list[Row]
    listed: int
    changes: list[Row]
    unscored: list[Row]
    notes: list[str]


@dataclass
class _Share:
    """What one process found."""

    tally: Tally = field(default_factory=Tally)
    listed: int = 0
    kept: dict[str, list[tuple[int, Cell, Row]]] = field(default_factory=lambda: defaultdict(list))
    passed_over: list[str] = field(default_factory=list)
    reworded: set[str] = field(default_factory=set)


def review(
    sources: Sources,
    to_row: Callable[[SavedAnswer], Row],
    *,
    known_ids: Container[str] = (),
    filters: Filters | None = None,
    keep: int = 1,
    row_file: RowFile | None = None,
) -> Review:
    """`to_row` is `recorded_row` or a `Rescorer`."""
    filters = filters or Filters()
    labels = _chosen_runs(sources, filters.runs) if filters.runs else None
    limits = {"answers": keep, "changes": MOST_CHANGES, "unscored": MOST_UNSCORED}
    is_narrowed, is_picky = bool(labels or filters.scenarios), bool(filters.reasons or filters.failed)

    def work(batches: Iterable[tuple[int, Batch]]) -> _Share:
        share = _Share(passed_over=sources.passed_over)
        count, kept = share.tally.add, share.kept
        for index, (_, group, read) in batches:
            lines = []
            for saved in read():
                run = saved.run
                if is_narrowed and not _is_chosen(saved, labels, filters.scenarios):
                    continue
                row = to_row(saved)
                count(run, group, row)
                if row["detail"] is REWORDED:
                    share.reworded.add(saved.scenario_id)
                if is_picky and not filters.lists(row):
                    continue
                share.listed += 1
                if row_file:
                    lines.append((run, row_file.encode(row)))
                also = "changes" if row["change"] else "unscored" if row["score"] is None else None
                if also and len(kept[also]) < limits[also]:
                    kept[also].append((index, Cell._make(cell_of(run, group, row)), _brief(row)))
                if share.listed <= keep:
                    kept["answers"].append(
                        (index, Cell._make(cell_of(run, group, row)), _shortened(row, saved))
                    )
            if row_file:
                row_file.spool(index, lines)
        return share

    size = sources.size
    workers = worker_count(size) if sources.can_be_read_twice else 1
    was_collecting = gc.isenabled()
    gc.disable()  # Rows hold no cycles, and searching the tally for them costs a tenth of the time.
    try:
        with progress("Reading answers", size or None) as advance:
            shares = share_out(work, partial(sources.batches, known_ids), workers, advance)
        return _combine(shares, sources, labels, limits, row_file)
    finally:
        if was_collecting:
            gc.enable()


def _combine(
    shares: list[_Share],
    sources: Sources,
    labels: dict[Run, str] | None,
    limits: dict[str, int],
    row_file: RowFile | None,
) -> Review:
    tally = shares[0].tally
    for share in shares[1:]:
        tally.merge(share.tally)
    if not tally.cells and not tally.unscored:
        message = "No answers were found. Check the sources, and any --scenario."
        raise InputError(" ".join([message, *sources.notes]))
    labels = labels or label_runs(tally.runs())
    if row_file:
        row_file.write(labels)
    analysis = Analysis(tally, labels)
    kept = {}
    for name, limit in limits.items():
        entries = sorted(
            (entry for share in shares for entry in share.kept[name]), key=lambda entry: entry[0]
        )
        kept[name] = [{"run": analysis.label_of(cell), **row} for _, cell, row in entries[:limit]]
    notes = list(sources.notes)
    if others := sorted({path for share in shares for path in share.passed_over}):
        notes.append(
            f"{counted(len(others), 'JSON file')} held no run record, or repeated an _aggregate.json, "
            f"such as {others[0]}."
        )
    if reworded := sorted({name for share in shares for name in share.reworded}):
        notes.append(
            f"The question was edited after the agent answered it, in {counted(len(reworded), 'scenario')} "
            f"such as {reworded[0]}. If its meaning changed, run the agent again."
        )
    if warning := analysis.scales.warning():
        notes.append(warning)
    summary = analysis.summary() | {"changes": kept["changes"], "notes": notes}
    listed = sum(share.listed for share in shares)
    return Review(summary, analysis, kept["answers"], listed, kept["changes"], kept["unscored"], notes)


def _is_chosen(saved: SavedAnswer, labels: dict[Run, str] | None, scenarios: tuple[str, ...]) -> bool:
    return (not labels or saved.run in labels) and (not scenarios or saved.scenario_id in scenarios)


def _chosen_runs(sources: Sources, names: tuple[str, ...]) -> dict[Run, str]:
    """A label depends on every run there is, so this takes a pass of its own."""
    if not sources.can_be_read_twice:
        raise InputError("--run cannot be used on a pipe. Save the answers to a file.")
    labels = label_runs(sorted({saved.run for batch in sources.batches() for saved in batch.read()}))
    chosen: dict[Run, str] = {}
    for name in names:
        matches = {run: label for run, label in labels.items() if name == label}
        matches = matches or {run: label for run, label in labels.items() if name in (run.model, run.agent)}
        if not matches:
            raise InputError(
                f"--run {name}: there is no such run. Choose from: {', '.join(labels.values())}."
            )
        chosen |= matches
    return chosen


def _brief(row: Row) -> Row:
    return {
        name: row[name]
        for name in ("scenario_id", "origin", "score", "passed", "reason", "detail", "before", "change")
    }


def _shortened(row: Row, saved: SavedAnswer) -> Row:
    """The row to show, with the question if the trial recorded it. `cut` says that a text was shortened."""
    long = {
        name: text[:_LONGEST_KEPT_TEXT]
        for name in ("answer", "text")
        if len(text := row[name] or "") > _LONGEST_KEPT_TEXT
    }
    return row | long | {"cut": bool(long), "question": (saved.recorded or {}).get("question")}
