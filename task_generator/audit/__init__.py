"""Audit a suite before any model runs: what cannot be scored, what leaks, and what pays for no work."""

from collections.abc import Iterable, Iterator

from grader.errors import UnsupportedScenarioError
from grader.signature import DEFAULT_RULE, DEFAULT_THRESHOLD
from task_generator.audit.findings import CodeAndMessage, Finding, finding
from task_generator.audit.leaks import leaks
from task_generator.audit.rubrics import rubric_warnings
from task_generator.audit.schema import other_faults
from task_generator.audit.slips import misspelt_mode, unknown_fields
from task_generator.suite.task_inputs import TaskInput

__all__ = ["Finding", "audit"]


def audit(
    sources: Iterable[TaskInput], rule: str = DEFAULT_RULE, threshold: float = DEFAULT_THRESHOLD
) -> list[Finding]:
    """Every finding, in the order of `sources`. A scenario's errors come before its warnings."""
    sources = list(sources)
    findings = {source.id: list(_faults(source)) for source in sources}
    for leak in leaks(sources):
        findings[leak.scenario_id].append(leak)
    for source in sources:
        findings[source.id] += [
            finding(source.id, *warning) for warning in _warnings(source, rule, threshold)
        ]
    return [each for group in findings.values() for each in group]


def _warnings(source: TaskInput, rule: str, threshold: float) -> Iterator[CodeAndMessage]:
    yield from (("data-left-out", message) for message in source.warnings)
    if source.scenario is not None:
        yield from misspelt_mode(source.scenario.gold)
        yield from unknown_fields(source.rubric)
        yield from rubric_warnings(source.scenario, rule, threshold)


def _faults(source: TaskInput) -> Iterator[Finding]:
    """Why a scenario was refused, and any more that the schemas find in its settings."""
    if source.error is None:
        return
    refusal = str(source.error)
    if isinstance(source.error, UnsupportedScenarioError):
        yield finding(source.id, "unsupported", refusal)
        return
    yield finding(source.id, "invalid", refusal)
    if source.scenario is None:  # Settings that load fit the schemas.
        yield from (finding(source.id, "invalid", fault) for fault in other_faults(source.folder, refusal))
