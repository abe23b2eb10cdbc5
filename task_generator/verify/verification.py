"""Try many tasks at once, and clear up however the run ends."""

import io
import json
import os
import signal
import tarfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from docker.errors import APIError
from requests import RequestException

from grader.errors import InputError
from task_generator.verify.driver import Probe, ProbeResult
from task_generator.verify.engine import Engine
from task_generator.verify.probes import faults, probes_for
from task_generator.verify.task_folders import TaskFolder, read_task

# The work is the engine's, and much of it is waiting on the disk.
_WORKERS = min(16, 3 * (os.cpu_count() or 1))
_DRIVER = ["python3", "-I", "-S", "/verify/driver.py", "/verify/plan.json"]
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Verification:
    """A task with no faults is sound."""

    folder: Path
    faults: tuple[str, ...]


def verify_tasks(
    folders: list[Path], advance: Callable[[int], None] = lambda _steps: None
) -> list[Verification]:
    """Try each task, and give their verifications in the same order.

    Args:
        folders: Tasks that `generate` wrote.
        advance: Called with the number of tasks that have just finished.

    Raises:
        InputError: No engine answers, or it lacks a base image.

    Example:
        ours, _ = find_tasks(Path("tasks"))
        broken = [each.folder for each in verify_tasks(ours) if each.faults]
    """
    tasks, finished = [], {}
    for folder in folders:
        try:
            tasks.append(read_task(folder))
        except (InputError, OSError) as error:
            finished[folder] = Verification(folder, (str(error),))
            advance(1)
    try:
        with closing(Engine(_WORKERS + 1)) as engine:
            engine.require({image for task in tasks for image in task.base_images})
            finished |= {each.folder: each for each in _try_all(engine, tasks, advance)}
    except RequestException as error:
        raise InputError(f"The Docker engine failed: {getattr(error, 'explanation', error)}") from error
    return [finished[folder] for folder in folders]


def _try_all(engine: Engine, tasks: list[TaskFolder], advance: Callable[[int], None]) -> list[Verification]:
    finished = []
    waiting = tasks[::-1]
    running: set[Future[Verification]] = set()
    with _deferred_interrupt() as interrupts, ThreadPoolExecutor(_WORKERS) as pool:
        try:
            while (waiting or running) and not interrupts:
                while waiting and len(running) < _WORKERS:
                    running.add(pool.submit(_try_one, engine, waiting.pop()))
                done, running = wait(running, _POLL_SECONDS, "FIRST_COMPLETED")
                finished += [future.result() for future in done]
                advance(len(done))
        finally:
            while running:
                engine.abort()
                running = wait(running, _POLL_SECONDS).not_done
            engine.clear()
    return finished


@contextmanager
def _deferred_interrupt() -> Iterator[list[int]]:
    """Note each Ctrl-C or kill and raise it only on leaving, so that none cuts the clear-up short."""
    received: list[int] = []
    handlers = {}
    if threading.current_thread() is threading.main_thread():
        for number in _STOP_SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN:
                handlers[number] = signal.signal(number, lambda caught, _frame: received.append(caught))
    try:
        yield received
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if received:
        raise KeyboardInterrupt


def _try_one(engine: Engine, task: TaskFolder) -> Verification:
    probes = probes_for(task.scenario, task.settings)
    try:
        with nullcontext(task.image) if isinstance(task.image, str) else engine.built(task.image) as image:
            status, output = engine.run(image, _DRIVER, _archive(task, probes), task.user)
        if status:
            raise InputError(f"Its container ended with status {status}.\n{output.decode(errors='replace')}")
        found = list(faults(probes, [ProbeResult(*fields) for fields in json.loads(output)]))
    except APIError as error:
        found = [f"Docker cannot run its verifier: {error.explanation}"]
    except RequestException:
        raise  # The engine is gone, which is no fault of this task.
    except (InputError, OSError) as error:
        found = [str(error)]
    return Verification(task.folder, tuple(fault.strip() for fault in found))


def _archive(task: TaskFolder, probes: list[Probe]) -> bytes:
    """All that the image lacks, open to whichever user it has."""
    plan = probes, task.collect_commands, task.timeout
    contents = {
        "logs": None,
        "verify": None,
        "verify/driver.py": files(__package__).joinpath("driver.py").read_bytes(),
        "verify/plan.json": json.dumps(plan).encode(),
    }
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name in ["solution"] if task.holds_tests else ["solution", "tests"]:
            archive.add(task.folder / name, name, filter=_open_to_all)
        for name, content in contents.items():
            entry = _open_to_all(tarfile.TarInfo(name))
            entry.type, entry.size = (tarfile.REGTYPE, len(content)) if content else (tarfile.DIRTYPE, 0)
            archive.addfile(entry, io.BytesIO(content or b""))
    return buffer.getvalue()


def _open_to_all(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.mode, entry.uid, entry.gid = 0o777, 0, 0
    return entry
