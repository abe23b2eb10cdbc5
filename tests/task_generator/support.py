"""A maintainer's folder, with a suite, a template and tasks, and the command run in it."""

import json
import os
import subprocess
import sys
import tomllib

from task_generator.suite.scenarios import Suite
from task_generator.suite.task_inputs import TaskInputReader
from tests.grader.samples import GOLD, RUBRIC, write_files
from tests.harbor_tasks.support import cli

COMMAND = [sys.executable, "-m", "harbor_tasks", "generate"]
QUESTION = "Is it running hot?\n"


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.suite, self.tasks = folder / "suite", folder / "tasks"

    def add(self, scenario_id, files=None, gold=GOLD, question=QUESTION):
        """A CAR scenario, unless it has another gold. A file that is None is left out."""
        own = {"question.txt": question, "groundtruth.txt": gold}
        if gold == GOLD:
            own["groundtruth_eval.json"] = json.dumps(RUBRIC)
        own = {name: text for name, text in (own | (files or {})).items() if text is not None}
        return write_files(self.suite / f"scenario_{scenario_id}", own)

    def profile(self, text):
        return "--profile", write_files(self.folder, {"profile": text}) / "profile"

    def template(self, files):
        return "--template", write_files(self.folder / "template", files)

    @property
    def arguments(self):
        return ["-s", str(self.suite), "-o", str(self.tasks)]

    def generate(self, *options, status=0):
        return cli("generate", *self.arguments, *options, status=status)

    def refusal(self, *options):
        """The message of a run that fails and changes nothing."""
        before = stamps(self.folder)
        message = self.generate(*options, status=1).stderr
        assert stamps(self.folder) == before
        return message

    def names(self):
        return sorted(path.name for path in self.tasks.iterdir() if path.is_dir() and path.name[0] != ".")

    def read(self, path):
        return (self.tasks / path).read_bytes().decode()

    def toml(self, path):
        return tomllib.loads(self.read(path))

    def data(self, scenario_id=1):
        """The files that a CAR scenario's agent is given."""
        folder = self.tasks / f"car-{scenario_id}/environment/scenario_{scenario_id}"
        return {name: content for name, (content, _) in contents(folder).items()}


def reward(task, logs, answer):
    """The `reward.json` that a task's own `test.sh` writes for an answer."""
    write_files(logs, {"artifacts/answer.json": answer})
    subprocess.run([task / "tests/test.sh", logs], check=True)
    return json.loads((logs / "verifier/reward.json").read_bytes())


def contents(folder):
    """Each file's bytes, and whether it can be run."""
    found = {}
    for parent, _, names in os.walk(folder):
        for name in names:
            with open(path := f"{parent}/{name}", "rb") as file:
                found[path.removeprefix(f"{folder}/")] = file.read(), bool(os.stat(path).st_mode & 0o100)
    return found


def stamps(folder):
    """Changes when anything under `folder` is written, even with the same bytes."""
    statuses = {path: path.lstat() for path in folder.rglob("*")}
    return {
        path: (status.st_ino, status.st_mtime_ns, status.st_ctime_ns) for path, status in statuses.items()
    }


def read_task_inputs(root):
    reader = TaskInputReader(Suite(root))
    return [reader.read(scenario_id) for scenario_id in reader.suite.ids]
