"""Read a trial of a Harbor job, from 0.20 on."""

import os
from collections.abc import Container
from functools import lru_cache
from typing import Any

import msgspec

from grader import Grade
from harbor_tasks.sources.grade_json import GradeJson, read_grade
from harbor_tasks.sources.recorded import bare_grade
from harbor_tasks.sources.runs import Run, safe_settings
from harbor_tasks.sources.saved import SavedAnswer, Usage, as_number, read_object, unreadable

# Before 0.26 a trial has no `reward_valid`. These exceptions void a reward in Harbor's error policy.
_VOIDING = frozenset(
    """APIConnectionError APIError APIResponseValidationError AddTestsDirError AgentAuthenticationError
    AgentSetupTimeoutError ApiConnectionClosedError ApiConnectionError ApiError ApiInternalServerError
    ApiOverloadedError ApiProviderResourceNotFoundError ApiRateLimitError ApiResponseStalledError
    ApiUsageLimitError AuthenticationError BadRequestError BudgetExceededError CancelledError
    DownloadVerifierDirError DspyImportError EnvironmentStartTimeoutError GKEExecStreamClosedError
    GKEPodNotFoundError HealthcheckError InternalServerError MemoryLimitExceededError MissingExtraError
    ModelNotFoundError NetworkConnectionError NotFoundError PermissionDeniedError RateLimitError RegradeError
    RewardFileEmptyError RewardFileNotFoundError RuntimeRequestError SSHAccessError SandboxBuildFailedError
    SandboxLikelyOutOfMemoryError ServiceOperationsUnsupportedError ServiceUnavailableError Timeout
    UnknownApiError UnprocessableEntityError UnsupportedModelParametersError UnsupportedParamsError
    VercelScopeError VerifierOutputParseError VerifierTimeoutError""".split()  # noqa: SIM905
)
_USAGE = ("n_input_tokens", "n_output_tokens", "cost_usd")
# A result.json of another shape than Harbor's.
DAMAGE = (OSError, ValueError, TypeError, AttributeError, KeyError)


def read_trial(folder: str, known_ids: Container[str]) -> SavedAnswer:
    try:
        result = read_object(f"{folder}/result.json")
        if result is not None:
            return _finished(folder, result, known_ids)
        saved = SavedAnswer("", Run(), folder, unscored="unfinished", detail="The trial has no result.json.")
    except DAMAGE as error:
        saved = unreadable(folder, f"result.json cannot be read: {getattr(error, 'strerror', None) or error}")
    task = os.path.basename(folder).rpartition("__")[0]
    try:
        config = read_object(f"{folder}/config.json")
        if config is not None:
            # Harbor leaves defaults out of this file, and its default agent is the oracle.
            saved.run = _run(config.get("agent") or {"name": "oracle"}, {})
            task = os.path.basename(config["task"].get("path") or "") or task
    except DAMAGE:
        pass  # It is unscored either way; this only said whose it was.
    saved.category, saved.scenario_id = split_task_name(task, known_ids)
    return saved


def why_unscored(result: dict[str, Any]) -> tuple[str | None, str | None]:
    """The reason and the detail, if Harbor's reward does not count. An agent's time-out or crash counts."""
    exception = (result.get("exception_info") or {}).get("exception_type")
    if result.get("step_results"):
        return "multi_step", "Trials with several steps are not supported."
    has_reward = bool((result.get("verifier_result") or {}).get("rewards"))
    if has_reward and result.get("reward_valid", exception not in _VOIDING):
        return None, None
    if exception == "CancelledError" or not (exception or has_reward or result.get("finished_at")):
        return "unfinished", "The trial was stopped before it ended."
    return "infrastructure_error", str(exception or "Harbor recorded no valid reward.")


def split_task_name(name: str, known_ids: Container[str]) -> tuple[str | None, str]:
    """Cut `org/<category>-<id>` in two. Either half may hold hyphens."""
    parts = name.rpartition("/")[2].split("-")
    cuts = [1] if parts[0] in ("car", "structured") else range(1, len(parts))
    cut = next((at for at in cuts if "-".join(parts[at:]) in known_ids), cuts[-1] if cuts else 0)
    return "-".join(parts[:cut]) or None, "-".join(parts[cut:])


def _finished(folder: str, result: dict[str, Any], known_ids: Container[str]) -> SavedAnswer:
    run = _run((result.get("config") or {}).get("agent") or {}, result.get("agent_info") or {})
    spent = result.get("agent_result") or {}
    usage = Usage(*[as_number(spent.get(name)) for name in _USAGE])
    saved = SavedAnswer("", run, folder, usage=usage, logs=folder)
    saved.unscored, saved.detail = why_unscored(result)
    task = result["task_name"].rpartition("/")[2]
    grade, stored = _read_grade(folder) or (None, None)
    if grade is None:
        saved.category, saved.scenario_id = split_task_name(task, known_ids)
    else:
        saved.scenario_id = grade.scenario_id
        saved.category = task.removesuffix(f"-{saved.scenario_id}")
    if saved.unscored is None:
        rewards = result["verifier_result"]["rewards"]
        reward = next(iter(rewards.values())) if len(rewards) == 1 else rewards.get("reward")
        # Harbor's own record has the last word over a grade.json that disagrees with it.
        if grade and stored and grade.reward == reward:
            saved.recorded, saved.question = grade, stored.question
            saved.text, saved.source = stored.answer, stored.source
        else:
            saved.recorded = bare_grade(reward, rewards.get("passed"))
    return saved


def _read_grade(folder: str) -> tuple[Grade, GradeJson] | None:
    try:
        return read_grade(read_object(f"{folder}/verifier/grade.json"))
    except (OSError, ValueError):
        return None


def _run(agent: dict[str, Any], info: dict[str, Any]) -> Run:
    model = agent.get("model_name") or (info.get("model_info") or {}).get("name")
    name = agent.get("name") or agent.get("import_path") or info.get("name")
    kwargs = agent.get("kwargs")
    return Run(str(model or ""), str(name or ""), _settings(msgspec.json.encode(kwargs)) if kwargs else ())


@lru_cache
def _settings(kwargs: bytes) -> tuple[tuple[str, str], ...]:
    return safe_settings(msgspec.json.decode(kwargs))
