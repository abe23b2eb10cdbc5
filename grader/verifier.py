"""Grade a trial inside its verifier, and write the files that Harbor reads."""

from __future__ import annotations

import json
import os
import sys

from grader.errors import InputError
from grader.explain import explanation
from grader.grading import grade_text
from grader.loading.folder import FOLDER_PREFIX, ScenarioFolder
from grader.reward_details import reward_details
from grader.scenario import method_named
from grader.task_settings import SETTINGS_FILE, read_task_settings
from grader.text.printable import printable
from grader.trial.logs import find_final_answer
from grader.trial.paths import COLLECTED_LOGS

# The reward comes last: once it is there, so is the rest.
_OUTPUTS = ("grade.json", "reward-details.json", "reward.json")
_OUT_OF_MEMORY = (
    "No reward, because the verifier ran out of memory. Raise memory_mb under [verifier.environment] in "
    "task.toml, or grade the trial with `harbor-tasks rescore`."
)


def main(tests_folder: str, arguments: list[str]) -> int:
    """A bad answer earns 0. A broken task, or too little memory, earns no reward at all, and returns 1."""
    logs = arguments[0] if arguments else "/logs"
    try:
        for name in (*_OUTPUTS, "reward.txt", "reward.partial"):
            _remove(os.path.join(logs, "verifier", name))
        lines = _verify(tests_folder, logs, run_by_harbor=not arguments)
    except (InputError, OSError) as error:
        print(f"No reward, because the task is broken: {printable(str(error))}", file=sys.stderr)
        return 1
    except MemoryError:
        print(_OUT_OF_MEMORY, file=sys.stderr)
        return 1
    print("\n".join(lines))
    return 0


def _verify(tests_folder: str, logs: str, run_by_harbor: bool) -> list[str]:
    if not os.path.isdir(logs):
        raise InputError(f"{logs} is not a folder. Usage: test.sh [LOGS_DIR]")
    task = read_task_settings(os.path.join(tests_folder, SETTINGS_FILE))
    source = os.path.join(tests_folder, "scenarios", FOLDER_PREFIX + task.scenario_id)
    scenario = method_named(task.method)(ScenarioFolder(source))
    answer = find_final_answer(logs, scenario)
    if run_by_harbor and not answer.is_complete:
        raise InputError(
            f"there is no answer file, and the agent's logs were not copied to artifacts/{COLLECTED_LOGS}. "
            "Check [[verifier.collect]] in task.toml: it needs sh and cp in the agent's image."
        )
    result = grade_text(scenario, answer.text, task.settings, answer.too_large)
    # Of several keys, Harbor headlines the first in the alphabet, and counts a trial once for each.
    rewards = {"reward": result.reward}
    if task.passed_in_reward:
        rewards["passed"] = int(result.passed)
    documents = (
        {
            **result.to_dict(),
            "answer": None if result.reason == "too_large" else answer.text,
            "source": answer.source,
            "question": scenario.question,
        },
        reward_details(result),
        rewards,
    )
    folder = os.path.join(logs, "verifier")
    os.makedirs(folder, exist_ok=True)
    partial = os.path.join(folder, "reward.partial")
    for name, document in zip(_OUTPUTS, documents):
        with open(partial, "xb") as file:
            file.write(_encodable(document) + b"\n")
        os.replace(partial, os.path.join(folder, name))
    return [
        f"Reward {result.reward:.3f}. Answer from: {printable(answer.source or 'nowhere')}",
        *explanation(result),
    ]


def _encodable(document: object) -> bytes:
    """UTF-8 JSON. A lone surrogate, which strict readers refuse, becomes one `?`, so spans hold."""
    return json.dumps(document, ensure_ascii=False).encode("utf-8", "replace")


def _remove(path: str) -> None:
    if os.path.isdir(path) and not os.path.islink(path):
        import shutil

        shutil.rmtree(path)
    elif os.path.lexists(path):
        os.remove(path)
