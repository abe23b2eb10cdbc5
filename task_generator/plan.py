"""Work out all that a run would change, and refuse it whole if any scenario is at fault."""

import os
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from task_generator.audit import Finding
from task_generator.changes import Change, removal
from task_generator.dataset import DATASET_FILE, update_dataset
from task_generator.drafts import Draft, draft
from task_generator.layout import Layout
from task_generator.options import Options
from task_generator.selection import select
from task_generator.suite import Suite, natural_order
from task_generator.task import Task
from task_generator.template import CONFIG, ENVIRONMENT, read_template
from task_generator.workers import Progress, in_shares


class Plan(NamedTuple):
    """`changes` has every task, selected or removed. `tasks` and `dataset` are what must be written."""

    changes: list[Change]
    tasks: list[Task]
    dataset: str | None
    skipped_missing: list[str]
    skipped_unsupported: list[str]
    rubric_warnings: list[Finding]
    warnings: list[str]


def make_plan(root: Path, output: Path, options: Options, progress: Progress) -> Plan:
    suite = Suite(root)
    template = read_template(options.template, suite.ids)
    if not template.uses_our_image:
        suite = Suite(root, with_shared=False)
    _refuse_output_in(output, {"the suite": root, "the template": template.folder / ENVIRONMENT})
    selection = select(suite, options)
    work = partial(draft, suite, Layout(template, options), str(output), options, selection.categories)
    with progress("Reading", len(selection.entries)) as advance:
        shares = in_shares(work, selection.entries, advance)
    findings = list(dict.fromkeys(finding for share in shares for finding in share.findings))
    _refuse_faults(root, findings, selection.missing, options)
    drafts = [each for share in shares for each in share.drafts]
    drafts.sort(key=lambda each: natural_order(each.change.name))
    if not drafts:
        raise InputError(
            f"No scenario of {root} is left to generate, so {output} was not touched. "
            "Check --profile, --category and what was skipped."
        )
    warnings = [
        *template.warnings,
        *[warning for share in shares for warning in share.warnings],
        *_repeats(drafts),
    ]
    removals, others = _unselected(output, drafts)
    if others:
        warnings.append(
            f"{output} also holds tasks that we did not write ({len(others)}, such as {others[0]}). "
            "Harbor runs those too."
        )
    changes = [each.change for each in drafts] + removals
    names = {change.name for change in changes}
    categories = tuple({each.change.name.removesuffix(each.scenario_id) for each in drafts})
    dataset = update_dataset(
        output / DATASET_FILE,
        options.dataset,
        {f"{options.org}/{each.change.name}": each.digest for each in drafts},
        # One of ours may have been deleted by hand.
        lambda name: (
            name in names or (name.startswith(categories) and not os.path.lexists(f"{output}/{name}"))
        ),
        options.overwrite,
    )
    if dataset.old_name not in (None, options.dataset):
        warnings.append(
            f"{DATASET_FILE} was named {dataset.old_name}. To keep that name, pass it as --dataset-name."
        )
    return Plan(
        changes,
        [each.task for each in drafts if each.task],
        dataset.text,
        selection.missing,
        [finding.scenario_id for finding in findings if finding.code == "unsupported"],
        [finding for finding in findings if finding.severity == "warning"],
        list(dict.fromkeys(warnings)),
    )


def _refuse_output_in(output: Path, sources: dict[str, Path]) -> None:
    for what, folder in sources.items():
        if Path(os.path.realpath(output)).is_relative_to(os.path.realpath(folder)):
            raise InputError(
                f"{output} is inside {what}, where tasks and their answers could pass for data. "
                f"Give --output-dir a folder outside {folder}."
            )


def _refuse_faults(root: Path, findings: list[Finding], missing: list[str], options: Options) -> None:
    errors = [finding for finding in findings if finding.severity == "error"]
    lines = [f"  {error.code}: {error.message}" for error in errors if error.code != "unsupported"]
    unsupported = [f"  unsupported: {error.message}" for error in errors if error.code == "unsupported"]
    if unsupported and not options.skip_unsupported:
        lines += [*unsupported, "  To leave out what is unsupported, pass --skip-unsupported."]
    if missing and not options.skip_missing:
        lines.append(
            f"  missing: {options.profile} lists ids with no folder in {root}: {', '.join(missing)}\n"
            "  To leave out what is missing, pass --skip-missing."
        )
    if lines:
        raise InputError("\n".join(["Nothing was written, because of these scenarios.", *lines]))


def _repeats(drafts: list[Draft]) -> list[str]:
    """Refuse two tasks of one name, and warn of two tasks of one scenario."""
    seen: dict[str, Draft] = {}
    for each in drafts:
        if (other := seen.setdefault(each.change.name.lower(), each)) is not each:
            raise InputError(
                f"Scenarios {other.scenario_id} and {each.scenario_id} would both be the task "
                f"{each.change.name}. Rename one of them, or its category."
            )
    return [
        f"Scenario {scenario_id} is in {count} categories, so it counts {count} times in a mean."
        for scenario_id, count in Counter(each.scenario_id for each in drafts).items()
        if count > 1
    ]


def _unselected(output: Path, drafts: list[Draft]) -> tuple[list[Change], list[str]]:
    """Our tasks that are no longer wanted, and the names of other people's."""
    selected = {each.change.name.lower(): each.change.name for each in drafts}
    present = set(os.listdir(output)) if output.exists() else set()
    removals, others = [], []
    for name in sorted(present.difference(selected.values()), key=natural_order):
        twin = selected.get(name.lower())
        if twin and twin not in present and os.path.lexists(output / twin):
            continue  # The same folder, on a file system that ignores case.
        if change := removal(str(output), name):
            removals.append(change)
        elif os.path.exists(f"{output}/{name}/{CONFIG}"):
            others.append(name)
    return removals, others
