"""Try many tasks at once, and clear up however the run ends."""

import io
import json
import os
import signal
import tarfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path

from docker.errors import APIError
from requests import RequestException

from grader.errors import InputError
from task_generator.verify.engine import Engine
from task_generator.verify.probes import Probe, faults, probes_for
from task_generator.verify.tasks import Task, read_task

# The work is the engine's, and much of it is waiting on the disk.
_WORKERS = min(16, 3 * (os.cpu_count() or 1))
_DRIVER = ["python3", "-I", "-S", "/verify/driver.py", "/verify/plan.json"]
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Verdict:
    """A task with no faults is sound."""

    folder: Path
    faults: tuple[str, ...]


def verify_tasks(folders: list[Path], advance: Callable[[int], None] = lambda _steps: None) -> list[Verdict]:
    """Return a verdict for each task, in order. Raise InputError with no engine or no base image."""
    tasks, verdicts = [], {}
    for folder in folders:
        try:
            tasks.append(read_task(folder))
        except (InputError, OSError) as error:
            verdicts[folder] = Verdict(folder, (str(error),))
            advance(1)
    try:
        with closing(Engine(_WORKERS + 1)) as engine:
            engine.require({image for task in tasks for image in task.dockerfile.base_images})
            verdicts |= {verdict.folder: verdict for verdict in _try_all(engine, tasks, advance)}
    except RequestException as error:
        raise InputError(f"The Docker engine failed: {getattr(error, 'explanation', error)}") from error
    return [verdicts[folder] for folder in folders]


def _try_all(engine: Engine, tasks: list[Task], advance: Callable[[int], None]) -> list[Verdict]:
    verdicts = []
    waiting = tasks[::-1]
    running: set[Future[Verdict]] = set()
    with _deferred_interrupt() as interrupts, ThreadPoolExecutor(_WORKERS) as pool:
        try:
            while (waiting or running) and not interrupts:
                while waiting and len(running) < _WORKERS:
                    running.add(pool.submit(_try_one, engine, waiting.pop()))
                done, running = wait(running, _POLL_SECONDS, "FIRST_COMPLETED")
                verdicts += [future.result() for future in done]
                advance(len(done))
        finally:
            while running:
                engine.abort()
                running = wait(running, _POLL_SECONDS).not_done
            engine.clear()
    return verdicts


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


def _try_one(engine: Engine, task: Task) -> Verdict:
    probes = probes_for(task.scenario, task.settings)
    try:
        with engine.image(task.dockerfile) as image:
            status, output = engine.run(image, _DRIVER, _archive(task, probes), task.user)
        if status:
            raise InputError(f"Its container ended with status {status}.\n{output.decode(errors='replace')}")
        found = list(faults(probes, json.loads(output)))
    except APIError as error:
        found = [f"Docker cannot run its verifier: {error.explanation}"]
    except RequestException:
        raise  # The engine is gone, which is no fault of this task.
    except (InputError, OSError) as error:
        found = [str(error)]
    return Verdict(task.folder, tuple(fault.strip() for fault in found))


def _archive(task: Task, probes: list[Probe]) -> bytes:
    """The driver, its plan, the oracle and an empty /logs, all open to whichever user the image has."""
    plan = {
        "probes": [asdict(probe) for probe in probes],
        "collect_commands": task.collect_commands,
        "timeout": task.timeout,
    }
    contents = {
        "logs": None,
        "verify": None,
        "verify/driver.py": files(__package__).joinpath("driver.py").read_bytes(),
        "verify/plan.json": json.dumps(plan).encode(),
    }
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.add(task.folder / "solution", "solution", filter=_open_to_all)
        for name, content in contents.items():
            entry = _open_to_all(tarfile.TarInfo(name))
            entry.type, entry.size = (tarfile.REGTYPE, len(content)) if content else (tarfile.DIRTYPE, 0)
            archive.addfile(entry, io.BytesIO(content or b""))
    return buffer.getvalue()


def _open_to_all(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.mode, entry.uid, entry.gid = 0o777, 0, 0
    return entry
