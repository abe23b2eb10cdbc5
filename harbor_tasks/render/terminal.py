"""Show an evaluation in the terminal: one screen of what matters most, or all of it."""

from typing import NamedTuple

import click

from grader.text.counting import counted
from grader.text.printable import printable
from harbor_tasks.analysis.evaluation import Evaluation
from harbor_tasks.render import change_tables, tables
from harbor_tasks.render.answer_lines import answer_lines
from harbor_tasks.render.grid import ANY_WIDTH, SCREEN_LINES, table_lines, terminal_width, wrapped
from harbor_tasks.render.plain_table import Table
from harbor_tasks.render.verdict_table import against_people

_MOST_RUNS = 15
_FEW_ROWS = 4
_FEWEST_ROWS = 3
_LINES_OF_A_NOTE = 6


class _Section(NamedTuple):
    """A table with the rows that it gets on a screen. `topic` names it where it is left out."""

    topic: str
    table: Table
    most_rows: int = _MOST_RUNS
    fewest_rows: int = _FEWEST_ROWS


def show_evaluation(
    evaluation: Evaluation,
    *,
    is_full: bool,
    lists_answers: bool = False,
    changes_first: bool = True,
    height: int = SCREEN_LINES,
) -> None:
    """Notes go to standard error, and count towards the height."""
    width, pooled = ANY_WIDTH if is_full else terminal_width(), evaluation.summary.pooled
    notes = [line for note in evaluation.summary.notes for line in _note_lines(note, is_full)]
    is_single = pooled.answers + pooled.unscored == 1
    sections = (
        []
        if is_single
        else [section for section in _sections(evaluation, changes_first) if section.table.rows]
    )
    if is_full:
        lines = [line for section in sections for line in table_lines(section.table, width)]
        lines += _answers(evaluation, width, None) if lists_answers or is_single else []
    elif lists_answers or is_single:
        lines = _cut_to(sections[0], width, _FEW_ROWS) if sections else []
        closing = wrapped("--full prints the other tables too.", width) if sections else []
        lines += _answers(evaluation, width, height - len(notes + lines + closing)) + closing
    else:
        lines = _screen(sections, width, height - len(notes))
    click.echo("\n".join(lines))
    for line in notes:
        click.echo(line, err=True)


def _sections(evaluation: Evaluation, changes_first: bool) -> list[_Section]:
    """What matters most comes first."""
    summary = evaluation.summary
    results, compared = tables.results(summary), [run.before for run in summary.runs if run.before]
    if compared and not any(before.changed for before in compared):
        results, changes_first = results._replace(note=f"No score has changed. {results.note}"), False
    changes = [
        _Section("before and after", change_tables.change_per_run(summary)),
        _Section("changed answers", change_tables.changed_answers(summary), _FEW_ROWS, 1),
        _Section("pooled change", change_tables.pooled_change(summary)),
    ]
    return [
        _Section("results", results),
        _Section("verdicts", against_people(summary)),
        _Section("unscored", tables.unscored(summary), _FEW_ROWS),
        *(changes if changes_first else []),
        _Section("missed concepts", tables.missed_concepts(summary), _FEW_ROWS),
        _Section("unscored answers", _unscored_answers(evaluation), _FEW_ROWS),
        _Section("suspect golds", tables.suspects(summary), _FEW_ROWS),
        _Section("leads", tables.comparisons(summary), _FEW_ROWS),
        _Section("runs by category", tables.runs_by_category(summary)),
        _Section("runs by mode", tables.runs_by_mode(summary)),
        _Section("lost points", tables.losses(summary)),
        _Section("cost", tables.usage(summary)),
        _Section("flags", tables.flags(summary)),
        _Section("pass@k", tables.reliability(summary)),
        _Section("modes chosen", tables.confusion(summary)),
        _Section("categories", tables.categories(summary), _FEW_ROWS),
        _Section("scenarios", tables.scenarios(summary), _FEW_ROWS),
        *([] if changes_first else changes),
    ]


def _screen(sections: list[_Section], width: int, height: int) -> list[str]:
    """The first section, and then each in turn, if there is room for it and for naming the rest."""
    lines: list[str] = []
    left_out: list[str] = []
    for at, section in enumerate(sections):
        closing = _closing([*left_out, *(later.topic for later in sections[at + 1 :])], width)
        room = height - len(lines) - len(closing)
        shown = _fitted(section, width, room) or ([] if at else _cut_to(section, width, _FEWEST_ROWS))
        lines += shown
        left_out += [] if shown else [section.topic]
    return lines + _closing(left_out, width)


def _fitted(section: _Section, width: int, room: int) -> list[str]:
    """As many rows as fit, or nothing."""
    rows = len(section.table.rows)
    for most in range(min(rows, section.most_rows, room - 3), min(rows, section.fewest_rows) - 1, -1):
        if len(lines := _cut_to(section, width, most)) <= room:
            return lines
    return []


def _cut_to(section: _Section, width: int, most: int) -> list[str]:
    table = section.table
    total = max(table.total, len(table.rows))
    if most < total:
        title = f"{table.title}: {min(most, len(table.rows)):,} of {counted(total, 'row')}"
        table = table._replace(title=title, rows=table.rows[:most], note="" if table.total else table.note)
    return table_lines(table, width)


def _closing(left_out: list[str], width: int) -> list[str]:
    topics = f"Left out: {', '.join(left_out)}. " if left_out else ""
    return wrapped(f"{topics}--full prints all.", width, dim=True)


def _answers(evaluation: Evaluation, width: int, room: int | None) -> list[str]:
    """The listed answers that fit in `room` lines, and the first in any case."""
    lines: list[str] = []
    shown = 0
    for excerpt in evaluation.answers:
        more = answer_lines(excerpt, width, is_full=room is None)
        if shown and room is not None and len(lines + more) >= room:
            break
        lines += more
        shown += 1
    if not evaluation.listed:
        return ["No answer fits the filters."]
    if shown < evaluation.listed:
        where = "-o FILE has" if room is None else "--full prints"
        lines.append(f"{shown:,} of {evaluation.listed:,} answers; {where} all.")
    return lines


def _unscored_answers(evaluation: Evaluation) -> Table:
    rows = [
        [result.saved.origin, result.saved.scenario_id, result.reason or "", result.detail or ""]
        for result in evaluation.unscored
    ]
    total = evaluation.summary.pooled.unscored
    note = tables.cut_note(len(rows), total, "-o FILE")
    return Table("Unscored answers", ["From", "Scenario", "Reason", "Detail"], rows, note, 4, total=total)


def _note_lines(note: str, is_full: bool) -> list[str]:
    """In a log, a note stays on one line, where it can be searched for."""
    lines = wrapped(f"Note: {printable(note)}", terminal_width(in_a_pipe=ANY_WIDTH))
    return lines if is_full or len(lines) <= _LINES_OF_A_NOTE else [*lines[:3], "...", *lines[-2:]]
