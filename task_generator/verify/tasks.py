"""Find our tasks in a folder, and read what it takes to try one."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from grader import Scenario, load_scenario
from grader.errors import InputError
from grader.loading.folder import FOLDER_PREFIX
from grader.signature import Settings
from grader.task_settings import SETTINGS_FILE, read_task_settings
from grader.trial.paths import COLLECTED_MARKER
from task_generator.verify.dockerfile import Dockerfile, read_dockerfile

_HARBOR_TIMEOUT = 600.0
_AGAIN = "Generate the task again, with --overwrite."


@dataclass(frozen=True)
class Task:
    folder: Path
    scenario: Scenario
    settings: Settings
    dockerfile: Dockerfile
    collect_commands: tuple[str, ...]
    user: str | None
    timeout: float


def find_tasks(root: Path) -> tuple[list[Path], list[Path]]:
    """The tasks at or directly under `root`: those that carry our grader, and the others."""
    if not root.is_dir():
        raise InputError(f"{root} is not a folder. Name the folder that `generate` wrote.")
    is_task = (root / "task.toml").exists() or _is_ours(root)
    folders = [root] if is_task else sorted(path for path in root.iterdir() if not path.name.startswith("."))
    ours: list[Path] = []
    others: list[Path] = []
    for folder in folders:
        if _is_ours(folder):
            ours.append(folder)
        elif (folder / "task.toml").exists():
            others.append(folder)
    if not ours:
        raise InputError(f"{root} holds no task that `generate` wrote. Name its output folder, or one task.")
    return ours, others


def _is_ours(folder: Path) -> bool:
    return (folder / "tests" / SETTINGS_FILE).exists() or (folder / "tests/grader/verifier.py").exists()


def read_task(folder: Path) -> Task:
    for name in ("instruction.md", "solution/solve.sh", "tests/test.sh", "tests/Dockerfile"):
        if not (folder / name).is_file():
            raise InputError(f"{folder / name} is missing. {_AGAIN}")
    scenario_id, settings, _ = read_task_settings(str(folder / "tests" / SETTINGS_FILE))
    path = folder / "task.toml"
    try:
        # As Harbor reads it: a byte order mark makes it skip the task.
        verifier = tomllib.loads(path.read_text(encoding="utf-8"))["verifier"]
        commands = [hook["command"] for hook in verifier.get("collect", [])]
        # A template's own hooks need the agent's image.
        own_commands = tuple(command for command in commands if COLLECTED_MARKER in command)
        timeout = float(verifier.get("timeout_sec", _HARBOR_TIMEOUT))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        fault = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path} is damaged: {fault}. {_AGAIN}") from error
    return Task(
        folder=folder,
        scenario=load_scenario(folder / "tests" / "scenarios" / f"{FOLDER_PREFIX}{scenario_id}"),
        settings=settings,
        dockerfile=read_dockerfile(folder / "tests" / "Dockerfile"),
        collect_commands=own_commands,
        user=str(verifier["user"]) if "user" in verifier else None,
        timeout=timeout,
    )
