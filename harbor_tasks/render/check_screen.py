"""Show what `check` found, on one screen or in full."""

import math
from collections.abc import Iterator, Mapping, Sequence

import click

from grader.text.counting import counted, first_few
from grader.text.printable import one_line
from harbor_tasks.render.formatting import number, percent
from harbor_tasks.render.grid import SCREEN_LINES, table_lines, terminal_width, wrapped
from harbor_tasks.render.plain_table import Table
from task_generator.audit.baselines import AGENTS, Baselines
from task_generator.audit.grouping import Fault, FindingGroup, grouped
from task_generator.audit.suite_check import CheckedSuite
from task_generator.suite.saved_options import OPTIONS_FILE
from task_generator.suite.scenarios import Suite

_MOST_NAMES = 6
_LONGEST_FAULT = 400
_LONGEST_IN_FULL = 100_000
_COLOURS = {"error": "red", "warning": "yellow"}


def show_check(checked: CheckedSuite, suite: Suite, full: bool) -> None:
    """The totals, the findings by code and the baselines. Unless `full`, they fit `SCREEN_LINES`."""
    width = terminal_width()
    groups = grouped(checked.findings, suite)
    if full:
        groups += [group._replace(severity="accepted") for group in grouped(checked.accepted, suite)]
    opening = list(_totals(checked, suite, full, width))
    # The table gives way if a code would otherwise show none of its faults.
    for with_table in (True, False):
        closing = list(_baselines(checked.baselines, full, with_table, width))
        longest_footing = _left_out(checked, len(checked.findings), with_table, width)
        sections = [_CodeSection(group, full, width) for group in groups]
        _fill(sections, math.inf if full else SCREEN_LINES - len(opening + closing + longest_footing))
        if all(section.findings_shown for section in sections):
            break
    unshown = len(checked.findings) - sum(section.findings_shown for section in sections)
    footing = [] if full else _left_out(checked, unshown, with_table, width)
    findings = [line for section in sections for line in section.lines]
    click.echo("\n".join([*opening, *findings, *closing, *footing]))


class _CodeSection:
    """One code's findings, which grow a step at a time: the heading, and then each fault."""

    def __init__(self, group: FindingGroup, full: bool, width: int) -> None:
        self._group, self._full, self._width = group, full, width
        self._faults_shown = 0
        self._fix_lines: list[str] = []
        self.lines: list[str] = []
        self.findings_shown = 0

    def grow(self, room: float) -> int:
        """Take the next step if there is one and it fits, and return how many lines it added."""
        group = self._group
        if not self.lines:
            heading = wrapped(f"{group.severity} [{group.code}]: {group.size:,}", self._width)
            added = [click.style(line, _COLOURS.get(group.severity), bold=True) for line in heading]
            self.lines = added if len(added) <= room else []
            return len(self.lines)
        if self._faults_shown == len(group.faults):
            return 0
        fault = group.faults[self._faults_shown]
        has_its_fix = self._faults_shown and fault.fix == group.faults[self._faults_shown - 1].fix
        fix_lines = [] if has_its_fix else _fix(fault, self._width)
        added = _bullet(fault, self._full, self._width) + fix_lines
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


def _bullet(fault: Fault, full: bool, width: int) -> list[str]:
    text = one_line(fault.text, _LONGEST_IN_FULL if full else _LONGEST_FAULT)
    first, *rest = wrapped(f"{_some(fault.folders, full)}: {text}", width - 2)
    return [f"- {first}", *[f"  {line}" for line in rest]]


def _fix(fault: Fault, width: int) -> list[str]:
    text = f"Fix: {one_line(fault.fix, _LONGEST_FAULT)}" if fault.fix else ""
    return [f"  {line}" for line in wrapped(text, width - 2, dim=True)]


def _some(names: Sequence[str], full: bool) -> str:
    return first_few([one_line(name, 100) for name in names], len(names) if full else _MOST_NAMES)


def _totals(checked: CheckedSuite, suite: Suite, full: bool, width: int) -> Iterator[str]:
    errors = sum(each.severity == "error" for each in checked.findings)
    counts = [counted(errors, "error"), counted(len(checked.findings) - errors, "warning")]
    if checked.accepted:
        counts.append(f"{len(checked.accepted):,} accepted")
    some_of = f"{len(checked.ids):,} of " if len(checked.ids) < len(suite.ids) else ""
    totals = f"{some_of}{counted(len(suite.ids), 'scenario')}: {', '.join(counts)}."
    yield from wrapped(totals, width, bold=True)
    for label, tally in ("Modes", checked.baselines.modes), ("Categories", checked.categories):
        if any(tally.values()):
            yield from wrapped(f"{label}: {_tally(tally, full)}", width)
    if checked.unused_acceptances:
        pairs = [f"{code} for {scenario_id}" for scenario_id, code in checked.unused_acceptances]
        yield from wrapped(f"{OPTIONS_FILE} accepts what is no warning now: {_some(pairs, full)}.", width)
    if checked.findings or (full and checked.accepted):
        yield ""


def _tally(counts: Mapping[str, int], full: bool) -> str:
    return _some([f"{count:,} {one_line(name, 30)}" for name, count in counts.items() if count], full)


def _baselines(baselines: Baselines, full: bool, with_table: bool, width: int) -> Iterator[str]:
    if not baselines.agents:
        return
    yield ""
    if with_table:
        yield from filter(None, table_lines(_agents_table(baselines, full), width))
    yield from wrapped(
        f"The ceiling for an agent that reads nothing is {baselines.ceiling:.3f}, not the guarded figure: "
        "a fluent answer that holds every form keeps its whole score.",
        width,
    )


def _agents_table(baselines: Baselines, full: bool) -> Table:
    rows = []
    for agent, answer in AGENTS.items():
        by_mode = [row for row in baselines.agents if row.agent == agent]
        rows += [
            [answer, row.mode, percent(row.pass_rate), number(row.mean_score), number(row.mean_guarded)]
            for row in (by_mode if full else [max(by_mode, key=lambda row: row.mean_score)])
        ]
    title = f"Agents that do no work, on the CAR scenarios ({baselines.signature})"
    headers = ["Answer", "Mode" if full else "Best mode", "Pass rate", "Mean score", "Guarded"]
    return Table(title, headers, rows, text_columns=2)


def _left_out(checked: CheckedSuite, findings: int, with_table: bool, width: int) -> list[str]:
    parts = [counted(findings, "finding")] if findings else []
    if checked.accepted:
        parts.append(counted(len(checked.accepted), "accepted warning"))
    if checked.baselines.agents:
        parts.append("the agents' other modes" if with_table else "the agents that do no work")
    return wrapped(f"Not shown: {', '.join(parts)}. --full prints all.", width, dim=True) if parts else []
