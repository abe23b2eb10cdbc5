"""Run real Harbor, and read its jobs: it exits 0 when trials fail, so only their results tell."""

import json
import os
import subprocess
from dataclasses import dataclass
from itertools import count
from pathlib import Path

ENVIRONMENT = {
    "HARBOR_TELEMETRY": "0",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "OPENAI_API_KEY": "for-the-mock-model",
    "PYTHONPATH": str(Path(__file__).parent),
    "COLUMNS": "200",
}
ORACLE, NOP = {"name": "oracle"}, {"name": "nop"}


def scripted(label, script):
    return {"import_path": "scripted_agent:Scripted", "model_name": label, "kwargs": {"script": script}}


def terminus(model, api_base, **settings):
    settings = {"api_base": api_base, "record_terminal_session": False, **settings}
    return {"name": "terminus-2", "model_name": f"openai/{model}", "kwargs": settings}


@dataclass
class Trial:
    folder: Path
    result: dict

    @property
    def rewards(self):
        assert self.result["exception_info"] is None, self.result["exception_info"]
        assert self.result["reward_valid"]
        return self.result["verifier_result"]["rewards"]

    @property
    def grade(self):
        return json.loads((self.folder / "verifier" / "grade.json").read_bytes())

    @property
    def action(self):
        """What `--diff` did for this trial."""
        return (self.result["config"].get("source_trial") or {"action": "rerun"})["action"]

    @property
    def output(self):
        """What a scripted agent printed."""
        return self.result["agent_result"]["metadata"]["output"]


class Job:
    """`trials` is keyed by the agent's model, or else its name, and the task's name without its org."""

    def __init__(self, folder):
        self.folder, self.trials = folder, {}
        for path in sorted(folder.glob("*/result.json")):
            result = json.loads(path.read_bytes())
            agent = (result["config"]["agent"]["model_name"] or result["agent_info"]["name"]).split("/")[-1]
            key = agent, result["task_name"].split("/")[-1]
            assert key not in self.trials
            self.trials[key] = Trial(path.parent, result)

    def rewards(self):
        """Those that count."""
        counted = {key: trial for key, trial in self.trials.items() if trial.result["reward_valid"]}
        return {key: trial.rewards["reward"] for key, trial in counted.items()}


class Harbor:
    def __init__(self, executable, folder):
        self._executable, self._folder, self._numbers = executable, folder, count(1)

    def call(self, *arguments, environment=None, statuses=(0,)):
        done = subprocess.run(
            [self._executable, *map(str, arguments)],
            cwd=self._folder,
            env={**os.environ, **ENVIRONMENT, **(environment or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert done.returncode in statuses, done.stdout + done.stderr
        return done.stdout

    def run(self, tasks, agents, *options, environment=None):
        config = self._folder / f"config-{next(self._numbers)}.json"
        config.write_text(json.dumps({"agents": agents}))
        return self._job("run", "-c", config, "-p", tasks, "--yes", "-q", *options, environment=environment)

    def regrade(self, job, tasks):
        return self._job("job", "regrade", job.folder, "-p", tasks)

    def _job(self, *arguments, environment=None):
        job = self._folder / "jobs" / f"job-{next(self._numbers)}"
        self.call(*arguments, "-o", job.parent, "--job-name", job.name, environment=environment)
        return Job(job)
