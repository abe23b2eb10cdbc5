import json
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from grader import ScenarioError, load_scenario
from grader.scenario import method_name
from tests.grader.samples import GOLD, RUBRIC, write_files, write_scenario

ROOT = Path(__file__).parents[2]


@pytest.fixture
def scenario_of(tmp_path):
    def load(gold=GOLD, rubric=None, question=None):
        return load_scenario(write_scenario(tmp_path / "scenario_1", gold, rubric, question))

    return load


class Task:
    """A task's tests/ folder, and the logs that its test.sh reads."""

    def __init__(self, folder):
        self.tests, self.logs = folder / "the task" / "tests", folder / "logs"
        self.scenario = write_scenario(self.tests / "scenarios" / "scenario_1", GOLD, RUBRIC)
        shutil.copytree(ROOT / "grader", self.tests / "grader", ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "task_generator" / "templates" / "test.sh", self.tests)
        self.configure()
        self.logs.mkdir()

    def configure(self, **changes):
        settings = {"format": 1, "scenario_id": "1", "rule": "recall", "threshold": 0.5, "reward": "score"}
        (self.tests / "grading.json").write_text(
            json.dumps({**settings, "method": "grader.methods.car.CarScenario", **changes})
        )

    def run(self, files=None, wrapper=()):
        """Like `generate`, this names the method of the scenario as it now is."""
        with suppress(ScenarioError):
            path, method = self.tests / "grading.json", method_name(load_scenario(self.scenario))
            path.write_text(re.sub(r'"method": ".*?"', f'"method": "{method}"', path.read_text()))
        write_files(self.logs, files or {})
        path = f"{Path(sys.executable).parent}:/usr/bin:/bin"
        command = [*wrapper, self.tests / "test.sh", self.logs]
        return subprocess.run(command, capture_output=True, encoding="utf-8", env={"PATH": path}, timeout=60)

    def output(self, name):
        return json.loads((self.logs / "verifier" / name).read_bytes())


@pytest.fixture
def task(tmp_path):
    return Task(tmp_path)
