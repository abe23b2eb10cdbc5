"""What a run of `generate` did, or with `check` would do."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from task_generator.audit import Finding
from task_generator.sync.dataset import DATASET_FILE
from task_generator.sync.differences import ADDED, REMOVED, RERUN, RESCORE, UNCHANGED, UPDATED, Change

_HEADINGS = {
    ADDED: "added",
    RERUN: "changed, run the agent again",
    RESCORE: "changed, re-score only",
    UPDATED: "changed, results still hold",
    REMOVED: "removed",
}
_MOST_NAMES = 20
_MOST_WARNINGS = 20


class Report(NamedTuple):
    output: Path
    changes: list[Change]
    dataset_changed: bool
    skipped_missing: list[str]
    skipped_unsupported: list[str]
    rubric_warnings: list[Finding]
    warnings: list[str]
    only_checked: bool

    @property
    def tasks(self) -> list[Path]:
        """The folder of every selected task."""
        return [self.output / change.name for change in self.changes if change.kind != REMOVED]

    @property
    def was_stale(self) -> bool:
        return self.dataset_changed or any(change.kind != UNCHANGED for change in self.changes)

    def names(self, kind: str) -> list[str]:
        return [change.name for change in self.changes if change.kind == kind]

    def lines(self) -> list[str]:
        counts = Counter(change.kind for change in self.changes)
        total = len(self.changes) - counts[REMOVED]
        tally = (
            f"{counts[ADDED]} added, {counts[RERUN] + counts[RESCORE] + counts[UPDATED]} changed, "
            f"{counts[REMOVED]} removed, {counts[UNCHANGED]} unchanged"
        )
        is_pending = self.only_checked and self.was_stale
        lines = [f"{total} task{'s' * (total != 1)} in {self.output}: {'would be ' * is_pending}{tally}."]
        lines += [
            f"  {heading}: {_some(self.names(kind))}" for kind, heading in _HEADINGS.items() if counts[kind]
        ]
        if self.dataset_changed:
            lines.append(f"  {'stale' if is_pending else 'wrote'}: {DATASET_FILE}")
        losses = [f"{change.name} {change.loss}" for change in self.changes if change.loss]
        if losses:
            lines.append(f"  {'needs --overwrite' if is_pending else 'overwritten'}: {_some(losses)}")
        for why, ids in ("missing", self.skipped_missing), ("unsupported", self.skipped_unsupported):
            if ids:
                lines.append(f"  skipped {len(ids)} {why}: {_some(ids)}")
        return lines

    def warning_lines(self) -> list[str]:
        lines = self.warnings[:_MOST_WARNINGS]
        if more := len(self.warnings) - len(lines):
            lines.append(f"{more} more like these are not shown.")
        if codes := Counter(finding.code for finding in self.rubric_warnings):
            tally = ", ".join(f"{count} {code}" for code, count in codes.most_common())
            lines.append(
                f"The rubrics have weak spots: {tally}. `harbor-tasks check` lists each with its fix."
            )
        return lines


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")
