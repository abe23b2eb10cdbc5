"""`tests/grading.json`: which scenario a task grades, and how."""

import json
from typing import NamedTuple

from grader.errors import InputError
from grader.signature import Settings
from grader.text.files import read_text

SETTINGS_FILE = "grading.json"
_FORMAT = 1


class TaskSettings(NamedTuple):
    """`method` is the dotted name of the scenario's class. The first release's tasks name none.

    With `passed_in_reward`, `reward.json` has `passed` beside `reward`.
    """

    scenario_id: str
    settings: Settings
    method: str = ""
    passed_in_reward: bool = False

    def to_json(self) -> str:
        return json.dumps(
            {
                "format": _FORMAT,
                "scenario_id": self.scenario_id,
                "rule": self.settings.rule,
                "threshold": abs(float(self.settings.threshold)),
                "reward": self.settings.reward,
                "method": self.method,
                "passed_in_reward": self.passed_in_reward,
            }
        )


def read_task_settings(path: str) -> TaskSettings:
    try:
        stored = json.loads(read_text(path))
        settings = Settings(stored["rule"], stored["threshold"], stored["reward"])
        settings.validate()
        return TaskSettings(
            str(stored["scenario_id"]),
            settings,
            stored.get("method", ""),
            bool(stored.get("passed_in_reward")),
        )
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged ({error!r}). Generate the task again.") from error
