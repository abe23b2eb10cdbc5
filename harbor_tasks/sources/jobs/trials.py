"""Read one trial as a saved answer."""

import os
from collections.abc import Container

from grader.text.printable import one_line
from grader.trial.paths import ANSWER_FILE, COLLECTED_LOGS
from harbor_tasks.sources.bare_grades import bare_grade
from harbor_tasks.sources.jobs.error_policy import lacks_only_a_grade, why_unscored
from harbor_tasks.sources.jobs.harbor_files import (
    TrialConfig,
    TrialResult,
    read_if_sound,
    read_json,
    read_trial_grade,
)
from harbor_tasks.sources.jobs.setups import configured_run
from harbor_tasks.sources.jobs.siblings import siblings_of
from harbor_tasks.sources.jobs.task_names import ASSETOPSBENCH, category_and_id
from harbor_tasks.sources.runs import Run
from harbor_tasks.sources.saved import SavedAnswer, Usage, unreadable
from harbor_tasks.sources.typed_numbers import as_count, as_number

_TRACES_OF_OUR_TASKS = (
    "verifier/grade.json",
    f"artifacts/logs/artifacts/{ANSWER_FILE}",
    f"artifacts/logs/artifacts/{COLLECTED_LOGS}",
)


def read_trial(folder: str, run: Run | None, known_ids: Container[str]) -> SavedAnswer:
    """`run` is given where it depends on other jobs. By default it is what the trial's config says."""
    try:
        result = read_json(f"{folder}/result.json", TrialResult)
        if result is not None:
            return _finished(folder, result, run or run_of(result.config, result), known_ids)
        saved = SavedAnswer("", Run(), folder, unscored="unfinished", detail="The trial has no result.json.")
    except (OSError, ValueError) as error:
        saved = unreadable(folder, f"result.json cannot be read: {getattr(error, 'strerror', None) or error}")
    config = read_if_sound(f"{folder}/config.json", TrialConfig)
    saved.run = run or run_of(config, None)
    name = task_name_of(folder, config)
    saved.category, saved.scenario_id = category_and_id(name, config, folder, known_ids)
    return saved


def run_of(config: TrialConfig | None, result: TrialResult | None) -> Run:
    """What a trial's own files say of its run."""
    run = configured_run(config) if config else Run()
    info = result and result.agent_info
    if not run.model and info and info.model_info:
        run = run._replace(model=info.model_info.name or "")
    if not run.agent and (info or config):
        # Harbor leaves defaults out of config.json, and its default agent is the oracle.
        run = run._replace(agent=(info and info.name) or "oracle")
    return run


def task_name_of(folder: str, config: TrialConfig | None) -> str:
    """For a trial with no result. Its folder's name is the last resort, since Harbor shortens it."""
    stated = config and (config.task.name or os.path.basename((config.task.path or "").rstrip("/")))
    return stated or os.path.basename(folder).rpartition("__")[0]


def _finished(folder: str, result: TrialResult, run: Run, known_ids: Container[str]) -> SavedAnswer:
    saved = SavedAnswer("", run, folder, logs=folder)
    if spent := result.agent_result:
        tokens = as_count(spent.n_input_tokens), as_count(spent.n_output_tokens)
        saved.usage = Usage(*tokens, as_number(spent.cost_usd))
    saved.unscored, saved.detail = why_unscored(result)
    task = result.task_name.rpartition("/")[2]
    grade, stored = read_trial_grade(folder) or (None, None)
    if grade:
        saved.scenario_id = grade.scenario_id
        saved.category = task.removesuffix(f"-{saved.scenario_id}")
    elif saved.unscored or _has_a_scenario(folder, result):
        saved.category, saved.scenario_id = category_and_id(
            result.task_name, result.config, folder, known_ids
        )
    else:
        saved.scenario_id = task
    if saved.unscored:
        if lacks_only_a_grade(result):
            saved.awaits_grading, saved.job_signature = True, siblings_of(folder).signature
        return saved
    rewards = result.rewards
    reward = next(iter(rewards.values())) if len(rewards) == 1 else rewards.get("reward")
    # Harbor's own record has the last word over a grade.json that disagrees with it.
    if grade and stored and grade.reward == reward:
        saved.recorded, saved.question = grade, stored.question
        saved.text, saved.source = stored.answer, stored.source
    elif len(rewards) > 1 and "reward" not in rewards:
        names = one_line(", ".join(rewards))
        saved.detail = f"The rewards have several keys ({names}), and none is called reward."
    else:
        saved.recorded = bare_grade(reward, rewards.get("passed"))
    return saved


def _has_a_scenario(folder: str, result: TrialResult) -> bool:
    """Whether a verified trial is of a task of ours or of AssetOpsBench's, and not someone else's."""
    return (
        result.task_name.startswith(ASSETOPSBENCH)
        or result.rewards.keys() == {"reward", "passed"}
        or any(os.path.lexists(f"{folder}/{name}") for name in _TRACES_OF_OUR_TASKS)
    )
