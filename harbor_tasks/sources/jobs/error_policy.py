"""Whether a trial's reward counts, by Harbor's policy for each exception."""

from harbor_tasks.sources.jobs.harbor_files import TrialResult

_OF_THE_VERIFIER = frozenset(
    """AddTestsDirError DownloadVerifierDirError RewardFileEmptyError RewardFileNotFoundError
    VerifierOutputParseError VerifierTimeoutError""".split()  # noqa: SIM905
)
# Harbor starts no verifier after one of these. So if it did start one, the exception came from there.
_OF_A_SANDBOX = frozenset(
    """CancelledError EnvironmentStartTimeoutError GKEExecStreamClosedError GKEPodNotFoundError
    HealthcheckError MemoryLimitExceededError RuntimeRequestError SSHAccessError SandboxBuildFailedError
    SandboxLikelyOutOfMemoryError""".split()  # noqa: SIM905
)
_VOIDING = (_OF_THE_VERIFIER | _OF_A_SANDBOX).union(
    """APIConnectionError APIError APIResponseValidationError AgentAuthenticationError AgentSetupTimeoutError
    ApiConnectionClosedError ApiConnectionError ApiError ApiInternalServerError ApiOverloadedError
    ApiProviderResourceNotFoundError ApiRateLimitError ApiResponseStalledError ApiUsageLimitError
    AuthenticationError BadRequestError BudgetExceededError DspyImportError InternalServerError
    MissingExtraError ModelNotFoundError NetworkConnectionError NotFoundError PermissionDeniedError
    RateLimitError RegradeError ServiceOperationsUnsupportedError ServiceUnavailableError Timeout
    UnknownApiError UnprocessableEntityError UnsupportedModelParametersError UnsupportedParamsError
    VercelScopeError""".split()  # noqa: SIM905
)


def why_unscored(result: TrialResult) -> tuple[str | None, str | None]:
    """The reason and the detail, if Harbor's reward does not count. An agent's time-out or crash counts."""
    exception, rewards = result.exception, result.rewards
    if result.step_results:
        return "multi_step", "Trials with several steps are not supported."
    if rewards and (exception not in _VOIDING if result.reward_valid is None else result.reward_valid):
        return None, None
    if exception == "CancelledError" or not (exception or rewards or result.finished_at):
        return "unfinished", "The trial was stopped before it ended."
    if _was_not_to_be_verified(result) and lacks_only_a_grade(result):
        return "no_recorded_reward", "Verification was switched off. Use `rescore`."
    return "infrastructure_error", exception or "Harbor recorded no valid reward."


def lacks_only_a_grade(result: TrialResult) -> bool:
    """Whether the agent had its fair turn, and only the verifier failed or was switched off."""
    exception = result.exception
    if result.step_results or (result.rewards and exception not in _OF_THE_VERIFIER):
        return False
    if exception in _VOIDING:
        return exception in _OF_THE_VERIFIER or (exception in _OF_A_SANDBOX and result.verifier is not None)
    if exception is None and _was_not_to_be_verified(result):
        return result.finished_at is not None
    return bool(result.verifier or (result.agent_execution and result.agent_execution.finished_at))


def _was_not_to_be_verified(result: TrialResult) -> bool:
    config = result.config
    return bool(config and config.verifier and config.verifier.disable and not config.install_only)
