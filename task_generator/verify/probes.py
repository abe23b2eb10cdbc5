"""The answers that a verifier is tried with, and what each must earn."""

from collections.abc import Iterator

from grader import Scenario
from grader.signature import Settings
from task_generator.verify.driver import Probe, ProbeResult


def probes_for(scenario: Scenario, settings: Settings) -> list[Probe]:
    wrong = [Probe(*answer) for answer in scenario.wrong_answers(settings)]
    # The oracle is last: whatever it leaves behind cannot help the others.
    return [Probe("no answer"), *wrong, Probe("the oracle", is_oracle=True)]


def faults(probes: list[Probe], results: list[ProbeResult]) -> Iterator[str]:
    """Judge the results. They end at the first failure, which would only repeat for each probe."""
    for probe, result in zip(probes, results, strict=False):
        got = f"{probe.name.capitalize()} gets {result.reward:.3g}"
        if result.failure:
            yield f"With {probe.name}, {result.failure}.\n{result.output}"
        elif probe.is_oracle:
            if result.reward != 1 or not result.passed:
                yield f"{got} and {'passes' if result.passed else 'fails'}; it must get 1.0.\n{result.output}"
        elif result.passed:
            yield f"{got} and passes; it must not."
        elif result.reward >= 1 or (probe.earns_nothing and result.reward != 0):
            yield f"{got}; it must get {'0' if probe.earns_nothing else 'less than the oracle'}."
