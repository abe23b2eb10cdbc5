"""The terminal's tables, with what a page can add: links to the answers, plots and shading."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from harbor_tasks.analysis.summary import RunSummary, Summary
from harbor_tasks.render import change_tables, tables
from harbor_tasks.render.formatting import NOT_KNOWN, number
from harbor_tasks.render.plain_table import Table
from harbor_tasks.render.verdict_table import against_people
from harbor_tasks.report.escaping import link
from harbor_tasks.report.listing import Listing

MOST_ROWS = 200
MOST_SHADED_COLUMNS = 8
SHADES = 5


class Plot(NamedTuple):
    """Places along a track, from 0 to 1. `other` is a second value to set against `dot`."""

    dot: float | None = None
    band: Sequence[float] | None = None
    other: float | None = None
    zero: float | None = None


@dataclass
class Figure:
    """`links` and `classes` are keyed by row and column. A row's plot goes before `plot_column`."""

    table: Table
    links: dict[tuple[int, int], str] = field(default_factory=dict)
    classes: dict[tuple[int, int], str] = field(default_factory=dict)
    row_classes: dict[int, str] = field(default_factory=dict)
    plots: list[Plot] = field(default_factory=list)
    plot_column: int | None = None

    def linked(self, column: int, address: Callable[[int, list[str]], str]) -> "Figure":
        self.links |= {(at, column): address(at, row) for at, row in enumerate(self.table.rows)}
        return self

    def plotted(self, column: int, plots: list[Plot]) -> "Figure":
        self.plot_column, self.plots = column, plots
        return self


def figures(summary: Summary, listing: Listing) -> dict[str, Figure]:
    """Every table of the page, by the name that the templates know it by."""
    changes = change_tables.changed_answers(summary, MOST_ROWS)
    return {
        "leaderboard": _leaderboard(summary),
        "verdicts": _verdicts(summary),
        "scales": Figure(tables.scales(summary)),
        "comparisons": _comparisons(summary),
        "attempts": Figure(tables.reliability(summary)),
        "flags": _flags(summary),
        "usage": Figure(tables.usage(summary)),
        "losses": _losses(summary),
        "confusion": _confusion(summary),
        "categories": _categories(summary),
        "suspects": Figure(tables.suspects(summary, MOST_ROWS)).linked(0, lambda _, r: link(scenario=r[0])),
        "pooled_change": Figure(change_tables.pooled_change(summary)),
        "change_per_run": _change_per_run(summary),
        "changes": Figure(changes).linked(1, lambda _, r: link(run=r[0], scenario=r[1], show="changed")),
        "unscored": Figure(tables.unscored(summary)).linked(2, lambda _, r: link(run=r[0], reason=r[1])),
        "left_out": _left_out(summary, listing),
    }


def breakdowns(summary: Summary) -> dict[str, Figure]:
    """Runs by category and by mode, by their ids in the page. Many columns make several tables."""
    shaded = {}
    for facet, table in (
        ("category", tables.runs_by_category(summary)),
        ("gold", tables.runs_by_mode(summary)),
    ):
        for start in range(1, len(table.headers), MOST_SHADED_COLUMNS):
            columns = slice(start, start + MOST_SHADED_COLUMNS)
            part = Table(
                table.title + (", continued" if start > 1 else ""),
                [table.headers[0], *table.headers[columns]],
                [[row[0], *row[columns]] for row in table.rows],
            )
            shaded[f"by-{facet}-{start}"] = _shaded_means(part, facet, summary)
    return shaded


def _shaded_means(table: Table, facet: str, summary: Summary) -> Figure:
    """The rows are the runs that have a score here, and then perhaps all of them pooled."""
    figure = Figure(table)
    is_pooled = len(tables.with_pooled(summary)) > len(summary.runs)
    for at, (run, *means) in enumerate(table.rows):
        is_total = is_pooled and at == len(table.rows) - 1
        for column, mean in enumerate(means, 1):
            if mean == NOT_KNOWN:
                figure.classes[at, column] = "blank"
                continue
            figure.classes[at, column] = _shade(float(mean))
            name, runs = table.headers[column], None if is_total else run
            figure.links[at, column] = (
                link(run=runs, gold=name) if facet == "gold" else link(run=runs, category=name)
            )
    return figure


def _shade(share: float) -> str:
    return f"shade shade-{math.ceil(SHADES * share)}"


def _leaderboard(summary: Summary) -> Figure:
    figure = Figure(tables.results(summary))
    rows = [*summary.runs, summary.pooled]
    figure.links = {(at, 0): link(run=run.run) for at, run in enumerate(summary.runs)}
    figure.row_classes = {at: "marked" for at, run in enumerate(summary.runs) if run.gaming}
    figure.row_classes[len(summary.runs)] = "total"
    figure.classes = {(at, 1): "alert" for at, run in enumerate(summary.runs) if run.partial}
    return figure.plotted(1, [Plot(row.mean_score, row.interval, _if_lower(row)) for row in rows])


def _verdicts(summary: Summary) -> Figure:
    """The judged pass rate beside the grader's. Each count of verdicts leads to its answers."""
    figure = Figure(against_people(summary), row_classes={len(summary.runs): "total"})
    column = figure.table.headers.index
    for at, row in enumerate(tables.with_pooled(summary)):
        run, judged = None if row is summary.pooled else row.run, row.verdicts
        if judged is None:
            figure.plots.append(Plot(other=row.pass_rate))
            continue
        figure.plots.append(Plot(judged.pass_rate, judged.interval, row.pass_rate))
        figure.classes[at, column("Judged")] = "strong"
        figure.links[at, column("Verdicts")] = link(run=run, show="judged")
        if judged.false_passes:
            figure.links[at, column("False passes")] = link(run=run, reason="false_pass")
        if judged.false_fails:
            figure.links[at, column("False fails")] = link(run=run, reason="false_fail")
    return figure.plotted(1, figure.plots)


def _if_lower(row: RunSummary) -> float | None:
    return None if number(row.mean_guarded) == number(row.mean_score) else row.mean_guarded


def _comparisons(summary: Summary) -> Figure:
    pairs = summary.comparisons
    bands = [pair.interval or () for pair in pairs]
    ends = [0, *(pair.difference for pair in pairs), *(end for band in bands for end in band)]
    low, width = min(ends), max(ends) - min(ends) or 1
    plots = [
        Plot((pair.difference - low) / width, [(end - low) / width for end in band], zero=-low / width)
        for pair, band in zip(pairs, bands, strict=True)
    ]
    classes = {(at, 5): "strong" if pair.is_clear else "faint" for at, pair in enumerate(pairs)}
    return Figure(tables.comparisons(summary), classes=classes).plotted(2, plots)


def _flags(summary: Summary) -> Figure:
    table = tables.flags(summary)
    return Figure(table, _count_links(table, lambda run, flag: link(run=run, reason=flag)))


def _losses(summary: Summary) -> Figure:
    most = max((loss.points for loss in summary.losses), default=1)
    plots = [Plot(band=(0, loss.points / most)) for loss in summary.losses]
    return Figure(tables.losses(summary)).linked(0, lambda _, row: link(reason=row[0])).plotted(1, plots)


def _confusion(summary: Summary) -> Figure:
    table = tables.confusion(summary)
    figure = Figure(table, _count_links(table, lambda gold, mode: link(gold=gold, chose=mode)))
    for at, (gold, *_) in enumerate(table.rows):
        chosen = summary.confusion[gold]
        for column, count in enumerate(chosen.values(), 1):
            figure.classes[at, column] = _shade(count / sum(chosen.values()))
    return figure


def _categories(summary: Summary) -> Figure:
    rows, is_mixed = summary.categories, not summary.is_one_scale
    return Figure(tables.categories(summary)).linked(
        0, lambda at, _: link(category=rows[at].category, scale=rows[at].scale if is_mixed else None)
    )


def _change_per_run(summary: Summary) -> Figure:
    """Pass rates are plotted, since they move with a new threshold as well as with a new score."""
    figure = Figure(change_tables.change_per_run(summary))
    for run in summary.runs:
        if run.before:
            before, after = run.before.pass_rate or 0, run.before.after.pass_rate or 0
            figure.links[len(figure.plots), 0] = link(run=run.run, show="changed")
            figure.plots.append(Plot(after, sorted((after, before)), before))
    return figure.plotted(1, figure.plots)


def _left_out(summary: Summary, listing: Listing) -> Figure:
    counts = [(run.run, listing.kept_by_run[run.run], run.answers + run.unscored) for run in summary.runs]
    rows = [[run, f"{kept:,}", f"{total - kept:,}"] for run, kept, total in counts if kept < total]
    return Figure(Table("Answers left out of the list", ["Run", "Listed", "Left out"], rows))


def _count_links(table: Table, address: Callable[[str, str], str]) -> dict[tuple[int, int], str]:
    """A link for each count but 0, from the names of its row and its column."""
    return {
        (at, column): address(row[0], table.headers[column])
        for at, row in enumerate(table.rows)
        for column in range(1, len(row))
        if row[column] != "0"
    }
