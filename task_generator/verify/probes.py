"""The answers that a verifier is tried with, and what each must earn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from grader import Scenario
from grader.signature import Settings


@dataclass(frozen=True)
class Probe:
    """`answer` goes in the answer file. With None there is no file, unless the oracle writes one."""

    name: str
    answer: str | None = None
    earns_nothing: bool = True
    is_oracle: bool = False


def probes_for(scenario: Scenario, settings: Settings) -> list[Probe]:
    wrong = [Probe(*answer) for answer in scenario.wrong_answers(settings)]
    # The oracle is last: whatever it leaves behind cannot help the others.
    return [Probe("no answer"), *wrong, Probe("the oracle", is_oracle=True)]


def faults(probes: list[Probe], outcomes: list[dict[str, Any]]) -> Iterator[str]:
    """Judge the driver's outcomes. A fault that would only repeat for each probe is told once."""
    for probe, outcome in zip(probes, outcomes, strict=False):
        rewards, output = outcome["rewards"], outcome["output"].strip()
        if outcome["failure"]:
            yield f"With {probe.name}, {outcome['failure']}.\n{output}"
            return
        got = f"{probe.name.capitalize()} gets {rewards['reward']:.3g}"
        if probe.is_oracle:
            if rewards["reward"] != 1 or not rewards["passed"]:
                yield f"{got} and {'passes' if rewards['passed'] else 'fails'}; it must get 1.0.\n{output}"
        elif rewards["passed"]:
            yield f"{got} and passes; it must not."
        elif rewards["reward"] >= 1 or (probe.earns_nothing and rewards["reward"] != 0):
            yield f"{got}; it must get {'0' if probe.earns_nothing else 'less than the oracle'}."
