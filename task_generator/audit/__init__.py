"""Audit a suite before any model runs: what cannot be scored, what leaks, and what pays for no work."""

from collections.abc import Iterable, Iterator

from grader.errors import UnsupportedScenarioError
from grader.signature import DEFAULT_RULE, DEFAULT_THRESHOLD
from task_generator.audit.findings import CodeAndMessage, Finding, finding
from task_generator.audit.leaks import leaks
from task_generator.audit.rubrics import rubric_warnings
from task_generator.audit.schema import other_faults
from task_generator.audit.typos import misspelt_mode, unknown_fields
from task_generator.suite.task_inputs import TaskInput

__all__ = ["Finding", "audit"]


def audit(
    inputs: Iterable[TaskInput], rule: str = DEFAULT_RULE, threshold: float = DEFAULT_THRESHOLD
) -> list[Finding]:
    """Every finding, in the order of `inputs`. A scenario's errors come before its warnings.

    Args:
        inputs: Scenarios, as a `TaskInputReader` reads them.
        rule: How a CAR answer's concepts are counted.
        threshold: The lowest recall that passes.

    Example:
        >>> from task_generator.suite.scenarios import Suite
        >>> from task_generator.suite.task_inputs import TaskInputReader
        >>> given = TaskInputReader(Suite("harbor_tasks/examples/suite")).read("105")
        >>> [each.code for each in audit([given], threshold=0)]
        ['echo-passes', 'generic-passes']
    """
    inputs = list(inputs)
    findings = {given.id: list(_faults(given)) for given in inputs}
    for leak in leaks(inputs):
        findings[leak.scenario_id].append(leak)
    for given in inputs:
        findings[given.id] += [finding(given.id, *warning) for warning in _warnings(given, rule, threshold)]
    return [each for group in findings.values() for each in group]


def _warnings(given: TaskInput, rule: str, threshold: float) -> Iterator[CodeAndMessage]:
    yield from (("data-left-out", message) for message in given.warnings)
    if given.scenario is not None:
        yield from misspelt_mode(given.scenario.gold)
        yield from unknown_fields(given.rubric)
        yield from rubric_warnings(given.scenario, rule, threshold)


def _faults(given: TaskInput) -> Iterator[Finding]:
    """Why a scenario was refused, and any more that the schemas find in its settings."""
    if given.error is None:
        return
    refusal = str(given.error)
    if isinstance(given.error, UnsupportedScenarioError):
        yield finding(given.id, "unsupported", refusal)
        return
    yield finding(given.id, "invalid", refusal)
    if given.scenario is None:  # Settings that load fit the schemas.
        yield from (finding(given.id, "invalid", fault) for fault in other_faults(given.folder, refusal))
