"""Find our tasks in a folder, and read what it takes to try one."""

import tomllib
from collections.abc import Collection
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
class TaskFolder:
    """Unless its image `holds_tests`, the verifier runs in the agent's image, and is handed `tests/`."""

    folder: Path
    scenario: Scenario
    settings: Settings
    image: Dockerfile | str
    holds_tests: bool
    collect_commands: tuple[str, ...]
    user: str | None
    timeout: float

    @property
    def base_images(self) -> frozenset[str]:
        return frozenset([self.image]) if isinstance(self.image, str) else self.image.base_images


def find_tasks(root: Path, scenario_ids: Collection[str] = ()) -> tuple[list[Path], list[Path]]:
    """Find the tasks that carry our grader, and those that do not.

    Args:
        root: A folder that `generate` wrote, or one task.
        scenario_ids: If any are given, only their tasks are wanted, and each must have one.

    Example:
        ours, others = find_tasks(Path("tasks"), ["105"])
    """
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
    return (_of_scenarios(ours, scenario_ids, root), []) if scenario_ids else (ours, others)


def _of_scenarios(folders: list[Path], scenario_ids: Collection[str], root: Path) -> list[Path]:
    ids = {folder: _scenario_id(folder) for folder in folders}
    known = set(ids.values())
    wanted = {typed if typed in known else typed.removeprefix(FOLDER_PREFIX) for typed in scenario_ids}
    if unknown := sorted(wanted - known):
        raise InputError(
            f"{root} has no task for --scenario {', '.join(unknown)}. Check the id, or generate it."
        )
    return [folder for folder in folders if ids[folder] in wanted]


def _scenario_id(folder: Path) -> str | None:
    """From the name of the scenario's copy, so that a task with damaged settings is found too."""
    copies = (folder / "tests/scenarios").glob(f"{FOLDER_PREFIX}*")
    return next((copy.name.removeprefix(FOLDER_PREFIX) for copy in copies), None)


def _is_ours(folder: Path) -> bool:
    return (folder / "tests" / SETTINGS_FILE).exists() or (folder / "tests/grader/verifier.py").exists()


def read_task(folder: Path) -> TaskFolder:
    for name in ("instruction.md", "solution/solve.sh", "tests/test.sh"):
        if not (folder / name).is_file():
            raise InputError(f"{folder / name} is missing. {_AGAIN}")
    stored = read_task_settings(str(folder / "tests" / SETTINGS_FILE))
    path = folder / "task.toml"
    try:
        # As Harbor reads it: a byte order mark makes it skip the task.
        config = tomllib.loads(path.read_text(encoding="utf-8"))
        verifier, prebuilt = config["verifier"], config.get("environment", {}).get("docker_image")
        commands = [hook["command"] for hook in verifier.get("collect", [])]
        # A template's own hooks need the agent's services and what it left.
        own_commands = tuple(command for command in commands if COLLECTED_MARKER in command)
        timeout = float(verifier.get("timeout_sec", _HARBOR_TIMEOUT))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        fault = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path} is damaged: {fault}. {_AGAIN}") from error
    holds_tests = (folder / "tests/Dockerfile").is_file()
    return TaskFolder(
        folder=folder,
        scenario=load_scenario(folder / "tests" / "scenarios" / f"{FOLDER_PREFIX}{stored.scenario_id}"),
        settings=stored.settings,
        image=read_dockerfile(folder / "tests/Dockerfile") if holds_tests else _agent_image(folder, prebuilt),
        holds_tests=holds_tests,
        collect_commands=own_commands,
        user=str(verifier["user"]) if "user" in verifier else None,
        timeout=timeout,
    )


def _agent_image(folder: Path, prebuilt: object) -> Dockerfile | str:
    """Like Harbor, this prefers `docker_image` to a Dockerfile."""
    return str(prebuilt) if prebuilt else read_dockerfile(folder / "environment/Dockerfile")
