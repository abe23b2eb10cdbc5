"""All that `harbor-tasks check` says about a suite, as data and as text."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.text.printable import printable
from task_generator.audit import audit
from task_generator.audit.baselines import Baselines, baselines
from task_generator.audit.findings import Finding, finding
from task_generator.suite.scenarios import natural_order
from task_generator.suite.task_inputs import TaskInput

_AGENTS = {"stock": "A stock answer", "echo": "The question echoed", "every-form": "Every form listed"}


class Report(NamedTuple):
    scenarios: int
    findings: list[Finding]
    baselines: Baselines

    def fails(self, strict: bool) -> bool:
        return any(strict or each.severity == "error" for each in self.findings)

    def to_dict(self) -> dict[str, object]:
        return {"findings": [each._asdict() for each in self.findings], "baselines": self.baselines}

    def lines(self) -> Iterator[str]:
        """The findings come last, where a terminal leaves them in view."""
        modes = ", ".join(f"{count} {mode}" for mode, count in self.baselines["modes"].items())
        yield f"Modes: {modes}\n"
        if self.baselines["agents"]:
            yield f"Agents that do no work, on the CAR scenarios ({self.baselines['signature']}):"
            yield f"  {'Answer':<21}{'Mode':<14}{'Pass rate':>9}{'Mean score':>12}{'Guarded':>9}"
            for row in self.baselines["agents"]:
                yield (
                    f"  {_AGENTS[row['agent']]:<21}{row['mode']:<14}"
                    f"{row['pass_rate']:>9.1%}{row['mean_score']:>12.3f}{row['mean_guarded']:>9.3f}"
                )
            yield ""
        for each in self.findings:
            line = f"scenario_{each.scenario_id}: {each.severity} [{each.code}] {each.message}"
            yield printable(line).replace("\n", "\\n")
        errors = sum(each.severity == "error" for each in self.findings)
        totals = f"{_count(errors, 'error')}, {_count(len(self.findings) - errors, 'warning')}"
        yield f"{_count(self.scenarios, 'scenario')}: {totals}."


def check(
    sources: Sequence[TaskInput], rule: str, threshold: float, advance: Callable[[int], None] = lambda _: None
) -> Report:
    """The audit, the reader's warnings about data files, and the baselines."""
    findings = audit(sources, rule, threshold)
    findings += [finding(source.id, "data-left-out", text) for source in sources for text in source.warnings]
    findings.sort(key=lambda each: natural_order(each.scenario_id))
    scenarios = [source.scenario for source in sources if source.scenario is not None]
    return Report(len(sources), findings, baselines(scenarios, rule, threshold, advance))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
