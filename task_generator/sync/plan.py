"""Work out all that a run would change, and refuse it whole if any scenario is at fault."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from grader.text.counting import counted
from task_generator.assembly.builder import TaskBuilder
from task_generator.assembly.task import Task
from task_generator.audit import Finding
from task_generator.audit.grouping import with_each_fix_once
from task_generator.audit.typos import misnamed_folders
from task_generator.generation_options import Options
from task_generator.parallel import Progress, in_batches
from task_generator.suite.saved_options import read_saved_options
from task_generator.suite.scenarios import Suite, natural_order
from task_generator.suite.selection import select
from task_generator.suite.task_inputs import TaskInputReader
from task_generator.sync.dataset import DATASET_FILE, DatasetUpdate, update_dataset
from task_generator.sync.differences import ChangeKind, TaskChange, unselected
from task_generator.sync.drafts import Draft, Drafts, draft
from task_generator.sync.generation_report import GenerationReport
from task_generator.sync.overlap import refuse_output_among_data, refuse_output_in_sources
from task_generator.templating.template import ENVIRONMENT, read_template


class Plan(NamedTuple):
    """`tasks` and `dataset` are what must be written."""

    report: GenerationReport
    tasks: list[Task]
    dataset: str | None


def make_plan(root: Path, output: Path, options: Options, progress: Progress, workers: int) -> Plan:
    drafts, findings, warnings, missing = _draft_all(root, output, options, progress, workers)
    _refuse_faults(findings, missing, options)
    if not drafts:
        raise InputError(
            f"No scenario of {root} is selected, so {output} was not touched. "
            "Check --profile, --category and what was skipped."
        )
    _refuse_equal_names(drafts)
    tasks = [each.task for each in drafts if each.task]
    refuse_output_among_data(output, root, tasks)
    removals, others = unselected(str(output), [each.change.name for each in drafts])
    dataset = _dataset(output, drafts, removals, options)
    changes = [each.change for each in drafts] + removals
    report = GenerationReport(
        output=output,
        changes=changes,
        dataset_changed=dataset.text is not None,
        losses=list(_losses(changes, dataset, options)),
        skipped_missing=list(missing),
        skipped_unsupported=[finding.scenario_id for finding in findings if finding.code == "unsupported"],
        audit_warnings=[finding for finding in findings if finding.severity == "warning"],
        warnings=[*_output_warnings(output, drafts, others), *warnings],
        only_checked=options.check,
    )
    return Plan(report, tasks, dataset.text)


def _draft_all(root: Path, output: Path, options: Options, progress: Progress, workers: int) -> Drafts:
    suite = Suite(root)
    template = read_template(options.template, suite.ids)
    reader = TaskInputReader(suite, with_shared=template.uses_our_image)
    refuse_output_in_sources(output, suite, template.folder / ENVIRONMENT)
    selection = select(suite, options.profile, options.categories)
    work = partial(draft, reader, TaskBuilder(template, options), str(output), options, selection.categories)
    with progress("Reading", len(selection.entries)) as advance:
        batches = in_batches(work, selection.entries, workers, advance)
    drafts = [each for batch in batches for each in batch.drafts]
    findings = [*misnamed_folders(suite), *[finding for batch in batches for finding in batch.findings]]
    accepted = read_saved_options(root).accepted
    return Drafts(
        sorted(drafts, key=lambda each: natural_order(each.change.name)),
        [finding for finding in dict.fromkeys(findings) if not finding.is_among(accepted)],
        list(dict.fromkeys(template.warnings + [warning for batch in batches for warning in batch.warnings])),
        selection.missing | {name: why for batch in batches for name, why in batch.missing.items()},
    )


def _refuse_faults(findings: list[Finding], missing: dict[str, str], options: Options) -> None:
    errors = [finding for finding in findings if finding.severity == "error"]
    lines = [f"  {error.code}: {error.message}" for error in errors if error.code != "unsupported"]
    unsupported = [f"  unsupported: {error.message}" for error in errors if error.code == "unsupported"]
    hints = []
    if missing and not options.skip_missing:
        lines += [f"  missing: {why}" for why in missing.values()]
        hints.append("To leave out what is missing, pass --skip-missing.")
    if unsupported and not options.skip_unsupported:
        lines += unsupported
        hints.append("To leave out what is unsupported, pass --skip-unsupported.")
    if lines:
        opening = "Nothing was written, because of these scenarios:"
        raise InputError("\n".join([opening, *with_each_fix_once(lines), *hints]))


def _refuse_equal_names(drafts: list[Draft]) -> None:
    seen: dict[str, Draft] = {}
    for each in drafts:
        if (other := seen.setdefault(each.change.name.lower(), each)) is not each:
            raise InputError(
                f"Scenarios {other.scenario_id} and {each.scenario_id} would both be the task "
                f"{each.change.name}. Rename one of them, or its category."
            )


def _dataset(
    output: Path, drafts: list[Draft], removals: list[TaskChange], options: Options
) -> DatasetUpdate:
    names = {each.change.name for each in drafts} | {change.name for change in removals}
    categories = tuple({each.change.name.removesuffix(each.scenario_id) for each in drafts})

    def is_ours(name: str) -> bool:
        """Or was, until its folder was deleted by hand."""
        return name in names or (name.startswith(categories) and not os.path.lexists(f"{output}/{name}"))

    digests = {f"{options.org}/{each.change.name}": each.digest for each in drafts}
    return update_dataset(output / DATASET_FILE, options.dataset, digests, is_ours, options.overwrite)


def _losses(changes: list[TaskChange], dataset: DatasetUpdate, options: Options) -> Iterator[str]:
    yield from (f"{change.name} {change.loss}" for change in changes if change.loss)
    kinds = Counter(change.kind for change in changes)
    if kinds.keys() == {ChangeKind.ADDED, ChangeKind.REMOVED}:
        tasks = counted(kinds[ChangeKind.REMOVED], "task")
        yield f"all that generate wrote there before ({tasks}), as none of it is selected"
    if dataset.old_name:
        yield f"the dataset's name {dataset.old_name}, as --dataset-name is now {options.dataset}"


def _output_warnings(output: Path, drafts: list[Draft], others: list[str]) -> Iterator[str]:
    if others:
        yield f"Harbor also runs the tasks in {output} that are not ours: {len(others)}, such as {others[0]}."
    if "__" in output.resolve().name:
        yield f"Harbor loses a job's metrics when the folder's name holds `__`. Rename {output}."
    for scenario_id, count in Counter(each.scenario_id for each in drafts).items():
        if count > 1:
            yield f"Scenario {scenario_id} is in {count} categories, so it counts {count} times in a mean."
