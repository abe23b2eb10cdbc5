"""The parts of Harbor's files that are read. Older releases leave out what they lack or hold by default."""

from typing import TypeVar

import msgspec
from msgspec import Raw, Struct, field

from grader import Grade
from grader.text.files import decode
from harbor_tasks.sources.grade_json import GradeJson, as_grade

T = TypeVar("T")

_NULL = Raw(b"null")


class TaskReference(Struct):
    name: str | None = None
    path: str | None = None
    version: str | None = None


class SourceTrial(Struct):
    """The trial that a regrade took its answer from. Only a lock has its task."""

    trial_id: str | None = None
    path: str | None = None
    task: TaskReference | None = None


class Verifier(Struct):
    disable: bool = False


class TrialConfig(Struct):
    """A trial's `config.json`. The set-up stays unparsed, since most trials of a job share theirs."""

    task: TaskReference = field(default_factory=TaskReference)
    job_id: str | None = None
    source_trial: SourceTrial | None = None
    verifier: Verifier | None = None
    install_only: bool = False
    agent: Raw = _NULL
    user_agent: Raw = _NULL
    environment: Raw = _NULL
    extra_instructions: Raw = _NULL
    extra_instruction_paths: Raw = _NULL
    timeout_multiplier: float | None = None
    agent_timeout_multiplier: float | None = None


class Model(Struct):
    name: str | None = None


class AgentInfo(Struct):
    name: str | None = None
    version: str | None = None
    model_info: Model | None = None


class AgentResult(Struct):
    n_input_tokens: object = None
    n_output_tokens: object = None
    cost_usd: object = None


class VerifierResult(Struct):
    rewards: dict[str, object] | None = None


class ExceptionInfo(Struct):
    exception_type: str | None = None


class Phase(Struct):
    finished_at: str | None = None


class TrialResult(Struct):
    """A trial's `result.json`. `reward_valid` is there from 0.26 on."""

    task_name: str
    id: str | int | None = None
    config: TrialConfig | None = None
    agent_info: AgentInfo | None = None
    agent_result: AgentResult | None = None
    verifier_result: VerifierResult | None = None
    exception_info: ExceptionInfo | None = None
    reward_valid: bool | None = None
    step_results: list[Raw] | None = None
    agent_execution: Phase | None = None
    verifier: Phase | None = None
    finished_at: str | None = None

    @property
    def rewards(self) -> dict[str, object]:
        return (self.verifier_result and self.verifier_result.rewards) or {}

    @property
    def exception(self) -> str | None:
        return self.exception_info.exception_type if self.exception_info else None


class LockedFile(Struct):
    digest: str = ""
    name: str = ""


class TrialLock(Struct):
    """A trial's `lock.json`, which has digests of the host's files where the config has their paths."""

    task: TaskReference = field(default_factory=TaskReference)
    source_trial: SourceTrial | None = None
    skills: list[LockedFile] | None = None
    extra_instructions: list[LockedFile] | None = None
    extra_docker_compose: list[LockedFile] | None = None
    user_persona: LockedFile | None = None
    user_prompt_template: LockedFile | None = None
    bridge_prompt: LockedFile | None = None
    bridge_inputs: dict[str, LockedFile] | None = None


class SourceJob(Struct):
    action: str = ""
    job_id: str | None = None
    path: str | None = None


class JobConfig(Struct):
    source_jobs: list[SourceJob] | None = None


class JobResult(Struct):
    id: str | None = None


def read_json(path: str, shape: type[T]) -> T | None:
    """None if there is no such file. Raises ValueError or OSError if it is damaged."""
    try:
        with open(path, "rb", buffering=0) as file:
            return msgspec.json.decode(decode(file.read()), type=shape)
    except FileNotFoundError:
        return None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def read_if_sound(path: str, shape: type[T]) -> T | None:
    try:
        return read_json(path, shape)
    except (OSError, ValueError):
        return None


def read_trial_grade(folder: str) -> tuple[Grade, GradeJson] | None:
    stored = read_if_sound(f"{folder}/verifier/grade.json", GradeJson)
    try:
        return (as_grade(stored), stored) if stored else None
    except ValueError:
        return None
