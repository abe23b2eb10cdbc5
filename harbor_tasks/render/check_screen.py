"""Show what `check` found, on one screen or in full."""

import math
from collections.abc import Iterator, Mapping, Sequence

import click
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from grader.text.counting import counted
from grader.text.printable import one_line
from harbor_tasks.render.grid import SCREEN_LINES
from task_generator.audit.baselines import AGENTS, Baselines
from task_generator.audit.grouping import Fault, FindingGroup, grouped
from task_generator.audit.suite_check import CheckedSuite
from task_generator.suite.saved_options import OPTIONS_FILE
from task_generator.suite.scenarios import Suite

_MOST_NAMES = 6
_LONGEST_FAULT = 400
_LONGEST_IN_FULL = 100_000
_STYLES = {"error": "bold red", "warning": "bold yellow", "accepted": "bold"}


def show_check(checked: CheckedSuite, suite: Suite, full: bool) -> None:
    """The totals, the findings by code and the baselines. Unless `full`, they fit `SCREEN_LINES`."""
    console = Console(markup=False, emoji=False, highlight=False)
    groups = grouped(checked.findings, suite)
    if full:
        groups += [group._replace(severity="accepted") for group in grouped(checked.accepted, suite)]
    opening = _lines(console, *_totals(checked, suite, full))
    # The table gives way if a code would otherwise show none of its faults.
    for with_table in (True, False):
        closing = _lines(console, *_baselines(checked.baselines, full, with_table))
        longest_footing = _lines(console, *_left_out(checked, len(checked.findings), with_table))
        sections = [_CodeSection(console, group, full) for group in groups]
        _fill(sections, math.inf if full else SCREEN_LINES - len(opening + closing + longest_footing))
        if all(section.findings_shown for section in sections):
            break
    unshown = len(checked.findings) - sum(section.findings_shown for section in sections)
    footing = [] if full else _lines(console, *_left_out(checked, unshown, with_table))
    findings = [line for section in sections for line in section.lines]
    click.echo("\n".join([*opening, *findings, *closing, *footing]))


class _CodeSection:
    """One code's findings, which grow a step at a time: the heading, and then each fault."""

    def __init__(self, console: Console, group: FindingGroup, full: bool) -> None:
        self._console, self._group, self._full = console, group, full
        self._faults_shown = 0
        self._fix_lines: list[str] = []
        self.lines: list[str] = []
        self.findings_shown = 0

    def grow(self, room: float) -> int:
        """Take the next step if there is one and it fits, and return how many lines it added."""
        group = self._group
        if not self.lines:
            heading = Text(f"{group.severity} [{group.code}]: {group.size:,}", _STYLES[group.severity])
            added = _lines(self._console, heading)
            self.lines = added if len(added) <= room else []
            return len(self.lines)
        if self._faults_shown == len(group.faults):
            return 0
        fault = group.faults[self._faults_shown]
        has_its_fix = self._faults_shown and fault.fix == group.faults[self._faults_shown - 1].fix
        fix = Padding(Text(f"Fix: {one_line(fault.fix, _LONGEST_FAULT)}", "dim"), (0, 0, 0, 2))
        fix_lines = [] if has_its_fix or not fault.fix else _lines(self._console, fix)
        added = _lines(self._console, _bullet(fault, self._full)) + fix_lines
        if len(added) > room:
            return 0
        if not has_its_fix:
            self._fix_lines = []
        place = len(self.lines) - len(self._fix_lines)
        self.lines[place:place] = added
        self._fix_lines += fix_lines
        self._faults_shown += 1
        self.findings_shown += min(len(fault.folders), _MOST_NAMES)
        return len(added)


def _fill(sections: list[_CodeSection], room: float) -> None:
    """The codes take turns, so that a common one does not crowd out the rest."""
    while sections:
        growing = []
        for section in sections:
            if added := section.grow(room):
                room -= added
                growing.append(section)
        sections = growing


def _lines(console: Console, *parts: RenderableType) -> list[str]:
    """Draw as wide as the terminal, so that the lines can be counted before any is printed."""
    with console.capture() as capture:
        for part in parts:
            console.print(part)
    return [line.rstrip() for line in capture.get().splitlines()]


def _bullet(fault: Fault, full: bool) -> Table:
    bullet = Table.grid(padding=(0, 1))
    bullet.add_column()
    bullet.add_column(overflow="fold")
    text = one_line(fault.text, _LONGEST_IN_FULL if full else _LONGEST_FAULT)
    bullet.add_row("-", Text(f"{_some(fault.folders, full)}: {text}"))
    return bullet


def _some(names: Sequence[str], full: bool) -> str:
    shown = names if full else names[:_MOST_NAMES]
    more = f" and {len(names) - len(shown):,} more" if len(names) > len(shown) else ""
    return ", ".join(one_line(name, 100) for name in shown) + more


def _totals(checked: CheckedSuite, suite: Suite, full: bool) -> Iterator[Text]:
    errors = sum(each.severity == "error" for each in checked.findings)
    counts = [counted(errors, "error"), counted(len(checked.findings) - errors, "warning")]
    if checked.accepted:
        counts.append(f"{len(checked.accepted):,} accepted")
    some_of = f"{len(checked.ids):,} of " if len(checked.ids) < len(suite.ids) else ""
    yield Text(f"{some_of}{counted(len(suite.ids), 'scenario')}: {', '.join(counts)}.", "bold")
    for label, tally in ("Modes", checked.baselines.modes), ("Categories", checked.categories):
        if any(tally.values()):
            yield Text(f"{label}: {_tally(tally, full)}")
    if checked.unused_acceptances:
        pairs = [f"{code} for {scenario_id}" for scenario_id, code in checked.unused_acceptances]
        yield Text(f"{OPTIONS_FILE} accepts what is no warning now: {_some(pairs, full)}.")
    if checked.findings or (full and checked.accepted):
        yield Text()


def _tally(counts: Mapping[str, int], full: bool) -> str:
    return _some([f"{count:,} {one_line(name, 30)}" for name, count in counts.items() if count], full)


def _baselines(baselines: Baselines, full: bool, with_table: bool) -> Iterator[RenderableType]:
    if not baselines.agents:
        return
    yield Text()
    if with_table:
        yield Text(f"Agents that do no work, on the CAR scenarios ({baselines.signature})", "bold")
        yield _agents_table(baselines, full)
    yield Text(
        f"The ceiling for an agent that reads nothing is {baselines.ceiling:.3f}, not the guarded figure: "
        "a fluent answer that holds every form keeps its whole score."
    )


def _agents_table(baselines: Baselines, full: bool) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for header in ("Answer", "Mode" if full else "Best mode"):
        table.add_column(header, overflow="fold")
    for header in ("Pass rate", "Mean score", "Guarded"):
        table.add_column(header, justify="right", min_width=6, overflow="fold")
    for agent, answer in AGENTS.items():
        rows = [row for row in baselines.agents if row.agent == agent]
        for row in rows if full else [max(rows, key=lambda row: row.mean_score)]:
            figures = f"{row.pass_rate:.1%}", f"{row.mean_score:.3f}", f"{row.mean_guarded:.3f}"
            table.add_row(answer, row.mode, *figures)
    return table


def _left_out(checked: CheckedSuite, findings: int, with_table: bool) -> Iterator[Text]:
    parts = [counted(findings, "finding")] if findings else []
    if checked.accepted:
        parts.append(counted(len(checked.accepted), "accepted warning"))
    if checked.baselines.agents:
        parts.append("the agents' other modes" if with_table else "the agents that do no work")
    if parts:
        yield Text(f"Not shown: {', '.join(parts)}. --full prints all.", "dim")
