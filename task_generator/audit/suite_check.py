"""All that `harbor-tasks check` finds out about a suite."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from grader.signature import Settings
from grader.text.printable import one_line
from task_generator.audit import audit
from task_generator.audit.baselines import Baselines, baselines
from task_generator.audit.findings import Finding, finding
from task_generator.audit.typos import misnamed_folders
from task_generator.parallel import Progress, no_progress
from task_generator.suite.saved_options import read_saved_options
from task_generator.suite.scenarios import Suite, natural_order
from task_generator.suite.selection import select
from task_generator.suite.task_inputs import TaskInputReader


class CheckedSuite(NamedTuple):
    """`accepted` are the warnings that `harbor-tasks.toml` lists, and are not among `findings`.

    `unused_acceptances` are its pairs of an id and a code that match no warning.
    """

    ids: list[str]
    findings: list[Finding]
    accepted: list[Finding]
    unused_acceptances: list[tuple[str, str]]
    categories: dict[str, int]
    baselines: Baselines

    def fails(self, strict: bool) -> bool:
        return any(strict or each.severity == "error" for each in self.findings)

    def to_dict(self) -> dict[str, object]:
        return {
            "findings": [each._asdict() for each in self.findings],
            "accepted": [each._asdict() for each in self.accepted],
            "categories": self.categories,
            "baselines": self.baselines.to_dict(),
        }


def check_suite(
    suite: Suite,
    settings: Settings,
    *,
    scenarios: Sequence[str] = (),
    profile: Path | None = None,
    more_findings: Iterable[Finding] = (),
    progress: Progress = no_progress,
    workers: int = 1,
) -> CheckedSuite:
    """Audit a suite, and score the agents that do no work.

    Args:
        suite: The suite.
        settings: The rule and the threshold, which decide what passes.
        scenarios: Check only these ids.
        profile: With no `scenarios`, check only those that this profile names.
        more_findings: Another audit's findings, which are selected and accepted like the rest.
        progress: Makes a progress bar.
        workers: The most processes to start for a large suite.

    Example:
        >>> check_suite(Suite("harbor_tasks/examples/suite"), Settings(), scenarios=["105"]).findings
        []
    """
    ids, findings = _selected(suite, scenarios, profile)
    reader = TaskInputReader(suite)
    inputs = [reader.read(scenario_id) for scenario_id in ids]
    chosen = set(ids)
    findings += audit(inputs, settings.rule, settings.threshold)
    findings += [each for each in more_findings if each.scenario_id in chosen]
    findings.sort(key=lambda each: natural_order(each.scenario_id))
    loaded = [given.scenario for given in inputs if given.scenario is not None]
    with progress("Checking", len(loaded)) as advance:
        idle_scores = baselines(loaded, settings, workers, advance)
    acceptances = read_saved_options(suite.root).accepted
    accepted = [each for each in findings if each.is_among(acceptances)]
    unused = acceptances - {(each.scenario_id, each.code) for each in accepted}
    return CheckedSuite(
        ids=ids,
        findings=[each for each in findings if not each.is_among(acceptances)],
        accepted=accepted,
        unused_acceptances=sorted(pair for pair in unused if pair[0] in chosen or len(ids) == len(suite.ids)),
        categories=dict(Counter(filter(None, map(suite.category, ids)))),
        baselines=idle_scores,
    )


def _selected(
    suite: Suite, scenarios: Sequence[str], profile: Path | None
) -> tuple[list[str], list[Finding]]:
    """The ids to check, and the findings about scenarios that are not there to be checked."""
    if scenarios:
        ids = list(dict.fromkeys(map(suite.id_for, scenarios)))
        if unknown := [scenario_id for scenario_id in ids if scenario_id not in suite]:
            raise InputError(
                f"{suite.root} has no scenario {one_line(', '.join(unknown))}. Correct --scenario."
            )
        return ids, []
    selection = select(suite, profile)
    if not selection.entries and not selection.missing:
        raise InputError(f"{profile} names no scenario, so nothing was checked. List their ids in it.")
    missing = [
        finding(scenario_id, "invalid", f"{why} Add it, or take it out of the profile.")
        for scenario_id, why in selection.missing.items()
    ]
    return list(dict.fromkeys(entry.id for entry in selection.entries)), [*missing, *misnamed_folders(suite)]
