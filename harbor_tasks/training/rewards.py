"""The grader as a trainer's reward function."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, SupportsFloat

from grader import Scenario
from grader.answers.chat import reply_in
from grader.grading import grade_text
from grader.signature import Settings
from grader.trial.run_records import value_as_answer
from harbor_tasks.results.rescoring import Overrides
from task_generator.suite.saved_options import read_saved_options
from task_generator.suite.scenarios import Suite, UnknownScenarioError

Message = Mapping[str, Any]
Completion = str | Message | Sequence[Message]

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")


class RewardFunction:
    """What `reward_function` gives. It is a class so that it can be pickled."""

    def __init__(self, suite: Suite, settings: Settings) -> None:
        self.__name__ = "harbor_tasks"  # Trainers log each reward under its function's name.
        self.suite = suite
        self.settings = settings
        self._ids_by_number: dict[float, list[str]] = {}
        for one in filter(_NUMBER.fullmatch, suite.ids):
            self._ids_by_number.setdefault(float(one), []).append(one)

    def __call__(
        self, completions: Sequence[Completion], scenario_id: Sequence[str | float], **others: object
    ) -> list[float]:
        """The reward of each completion, for the scenario at the same place. `others` are ignored."""
        if (
            isinstance(completions, str)
            or isinstance(scenario_id, str)
            or len(completions) != len(scenario_id)
        ):
            raise ValueError("completions and scenario_id must be two lists of the same length")
        return [
            float(grade_text(self._scenario(one), _answer_in(completion), self.settings).reward)
            for completion, one in zip(completions, scenario_id, strict=True)
        ]

    def _scenario(self, given: str | float) -> Scenario:
        """A data set's loader may have turned the id `007` into 7, or into 7.0."""
        if isinstance(given, str):
            ids = [one for one in [self.suite.id_for(given)] if one in self.suite]
        else:
            ids = self._ids_by_number.get(float(given), []) if isinstance(given, SupportsFloat) else []
        if len(ids) != 1:
            fault = f"the scenarios {' and '.join(ids)}. Give ids as text" if ids else "no scenario"
            raise UnknownScenarioError(f"In {self.suite.root}, the id {given!r} stands for {fault}.")
        return self.suite.scenario(ids[0])


def reward_function(
    suite: str | os.PathLike[str],
    *,
    rule: str | None = None,
    threshold: float | None = None,
    reward: str | None = None,
    ignore_mode: bool = False,
) -> RewardFunction:
    """Make a function in TRL's form: `(completions, scenario_id, **others) -> list[float]`.

    A completion is a text or a list of chat messages. A scenario that is unknown or cannot be scored raises
    ScenarioError, and never earns 0. A setting that is not given comes from the suite's `harbor-tasks.toml`.

    Args:
        suite: A folder of scenarios. A pickled function reads it from the same absolute path.
        rule: `recall` (the default), `f1` or `extracted`.
        threshold: The lowest recall that passes. It changes no reward.
        reward: `guarded` (the default), or `score`, which also pays an answer that games the rubric.
        ignore_mode: Look for the concepts in the whole text, under any key or none.

    Raises:
        InputError: The folder is no suite, or its `harbor-tasks.toml` is not valid.
        ValueError: The rule, threshold or reward does not exist.

    Example:
        >>> reward = reward_function("harbor_tasks/examples/suite")
        >>> reward(['{"response": "Shaft misalignment."}', "No idea."], scenario_id=["105", 105])
        [0.5, 0.0]
    """
    saved = read_saved_options(suite).settings(Settings(reward="guarded"))
    settings = Overrides(rule, threshold, reward, ignore_mode).over(saved)
    settings.validate()
    return RewardFunction(Suite(os.path.abspath(suite)), settings)


def _answer_in(completion: Completion) -> str:
    """The text of the model's last message. A tool's output and the model's reasoning are no answer."""
    if isinstance(completion, str):
        return completion
    messages = [completion] if isinstance(completion, Mapping) else completion
    own = [message for message in messages if message.get("role", "assistant") == "assistant"]
    # Only that message, so that the rest of a long chat does not count towards the answer's size.
    last = {"role": "assistant", "content": own[-1].get("content") if own else None}
    return reply_in(value_as_answer([last]), gold=None)
