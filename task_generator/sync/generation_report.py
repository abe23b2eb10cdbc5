"""What a run of `generate` did, or with `check` would do."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from grader.text.counting import counted, first_few
from task_generator.audit import Finding
from task_generator.audit.grouping import with_each_fix_once
from task_generator.sync.dataset import DATASET_FILE
from task_generator.sync.differences import ChangeKind, TaskChange

_MOST_NAMES = 20
_MOST_ALIKE = 5
# These say that something is not in the tasks, so they are spelt out. Other codes are only counted.
_LEFT_OUT = ("misnamed-folder", "data-left-out")


class GenerationReport(NamedTuple):
    """`losses` are what the run destroys, for which it needs `overwrite`. Each is a sentence."""

    output: Path
    changes: list[TaskChange]
    dataset_changed: bool
    losses: list[str]
    skipped_missing: list[str]
    skipped_unsupported: list[str]
    audit_warnings: list[Finding]
    warnings: list[str]
    only_checked: bool

    @property
    def tasks(self) -> list[Path]:
        """The folder of every selected task."""
        return [self.output / change.name for change in self.changes if change.kind is not ChangeKind.REMOVED]

    @property
    def was_stale(self) -> bool:
        return self.dataset_changed or any(change.kind is not ChangeKind.UNCHANGED for change in self.changes)

    def names(self, kind: ChangeKind) -> list[str]:
        return [change.name for change in self.changes if change.kind is kind]

    def lines(self) -> list[str]:
        """What the command prints."""
        added, removed, unchanged = (
            len(self.names(kind)) for kind in (ChangeKind.ADDED, ChangeKind.REMOVED, ChangeKind.UNCHANGED)
        )
        changed = len(self.changes) - added - removed - unchanged
        tally = f"{added} added, {changed} changed, {removed} removed, {unchanged} unchanged"
        is_pending = self.only_checked and self.was_stale
        total = counted(len(self.changes) - removed, "task")
        lines = [f"{total} in {self.output}: {'would be ' if is_pending else ''}{tally}."]
        for kind in ChangeKind:
            if kind is not ChangeKind.UNCHANGED and (names := self.names(kind)):
                lines.append(f"  {kind.value}: {_some(names)}")
        if self.dataset_changed:
            lines.append(f"  {'stale' if is_pending else 'wrote'}: {DATASET_FILE}")
        if self.losses:
            lines.append(f"  {'needs --overwrite' if is_pending else 'overwritten'}: {_some(self.losses)}")
        for why, ids in ("missing", self.skipped_missing), ("unsupported", self.skipped_unsupported):
            if ids:
                lines.append(f"  skipped {len(ids)} {why}: {_some(ids)}")
        return lines

    def warning_lines(self) -> list[str]:
        left_out = [finding.message for finding in self.audit_warnings if finding.code in _LEFT_OUT]
        lines = list(with_each_fix_once([*self.warnings, *left_out], _MOST_ALIKE))
        if codes := Counter(finding.code for finding in self.audit_warnings):
            tally = ", ".join(f"{count} {code}" for code, count in codes.most_common())
            lines.append(f"The suite has weak spots: {tally}. `harbor-tasks check` lists each with its fix.")
        return lines


def _some(names: list[str]) -> str:
    return first_few(names, _MOST_NAMES)
