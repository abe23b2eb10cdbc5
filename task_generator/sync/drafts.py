"""Turn a batch of the selection into tasks in memory, and compare each with the output folder."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from grader import Scenario, ScenarioError
from grader.answers.objects import MODES
from task_generator.assembly.builder import TaskBuilder
from task_generator.assembly.task import Task
from task_generator.audit import Finding, audit
from task_generator.generation_options import Options
from task_generator.suite.profile import ProfileEntry
from task_generator.suite.task_inputs import IncompleteScenarioError, TaskInput, TaskInputReader
from task_generator.sync.differences import ChangeKind, TaskChange, compare


class Draft(NamedTuple):
    """`task` is None when the output already holds it."""

    scenario_id: str
    digest: str
    change: TaskChange
    task: Task | None


class Drafts(NamedTuple):
    drafts: list[Draft]
    findings: list[Finding]
    warnings: list[str]
    # What each scenario lacks, by its id.
    missing: dict[str, str]


def draft(
    reader: TaskInputReader,
    builder: TaskBuilder,
    output: str,
    options: Options,
    categories: frozenset[str],
    entries: Iterable[ProfileEntry],
) -> Drafts:
    result = Drafts([], [], [], {})
    sources = []
    for entry in entries:
        source = reader.read(entry.id)
        scenario = source.scenario
        category = entry.category or source.category
        if categories and category not in categories and scenario:
            continue
        if isinstance(source.error, IncompleteScenarioError):
            result.missing[source.id] = str(source.error)
            continue
        if scenario and not source.error:
            try:
                result.warnings.extend(_mode_hints(source, scenario, category, builder))
                task = builder.task(source, scenario, category)
            except ScenarioError as error:
                source = source._replace(error=error)
            else:
                change = compare(output, task)
                result.drafts.append(
                    Draft(
                        source.id, task.digest, change, None if change.kind is ChangeKind.UNCHANGED else task
                    )
                )
        sources.append(builder.with_all_shown(source))
    result.findings.extend(audit(sources, options.rule, options.threshold))
    return result


def _mode_hints(source: TaskInput, scenario: Scenario, category: str, builder: TaskBuilder) -> list[str]:
    """A category or an id that is named after the right mode gives it away."""
    hints = []
    for field, label in ("category", category), ("id", source.id):
        if not scenario.mode or scenario.mode not in label.lower():
            continue
        if set(re.findall("[a-z]+", label.lower())).intersection(MODES) != {scenario.mode}:
            continue
        hint = f'The {field} "{label}" names the mode that is the right answer'
        if field in builder.placeholders_shown:
            raise ScenarioError(
                f"{source.folder}: {hint}, and the template shows it to the agent. "
                f"Rename it, or take {{{{ {field} }}}} out of the template."
            )
        hints.append(
            f"{hint}, and an agent can find its task's name among its container's mounts. Rename it."
        )
    return hints
