"""Real signals, full disks and rival runs. Each task stays whole, and the next run finishes the job."""

import itertools
import multiprocessing
import os
import resource
import shutil
import signal
import subprocess
import sys

import pytest

from harbor_tasks.cli import main
from task_generator.atomic import locked
from tests.task_generator.support import COMMAND, Project, contents, stamps


def tasks_of(project):
    return {name: contents(project.tasks / name) for name in project.names()}


class Update:
    """A run that is due, which will change car-1, remove structured-2 and add car-3."""

    def __init__(self, project):
        project.generate()
        self.project, self.old, self.old_files = project, tasks_of(project), contents(project.tasks)
        project.add(1, {"data/big.bin": bytes(300_000)}, question="Is it loud?")
        project.add(3)
        shutil.rmtree(project.suite / "scenario_2")
        wanted = Project(project.folder)
        wanted.tasks = project.folder / "wanted"
        wanted.generate()
        self.new, self.new_files = tasks_of(wanted), contents(wanted.tasks)

    def assert_tasks_are_whole(self):
        found = tasks_of(self.project)
        for name in {*found, *self.old, *self.new}:
            assert found.get(name) in (self.old.get(name), self.new.get(name)), name

    def assert_the_next_run_finishes(self):
        self.project.generate()
        assert contents(self.project.tasks) == self.new_files
        assert sorted(os.listdir(self.project.tasks)) == ["car-1", "car-3", "dataset.toml"]

    def run(self, prefix=(), **how):
        return subprocess.run(
            [*prefix, *COMMAND, *self.project.arguments], capture_output=True, text=True, **how
        )


def signal_before_step(arguments, number, step):
    """A step is each move of a file or folder, and every eighth other change to the disk."""
    steps, others = itertools.count(), itertools.count()

    def hook(event, details):
        is_change = event in ("os.mkdir", "os.remove", "os.rmdir") or (
            event == "open" and details[2] & os.O_CREAT
        )
        if (event == "os.rename" or (is_change and next(others) % 8 == 0)) and next(steps) == step:
            os.kill(os.getpid(), number)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.addaudithook(hook)
    main(["generate", *arguments])


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 1), (signal.SIGTERM, 143)]
)
def test_a_signal_at_any_step(project, number, status, capfd):
    update = Update(project)
    shutil.copytree(project.tasks, project.folder / "old")
    states = set()
    for step in itertools.count():
        process = multiprocessing.get_context("fork").Process(
            target=signal_before_step, args=(project.arguments, number, step)
        )
        process.start()
        process.join()
        if process.exitcode == 0:
            break
        assert process.exitcode == status
        assert number == signal.SIGKILL or not list(project.tasks.glob(".*"))
        update.assert_tasks_are_whole()
        states.add(tuple(project.names()))
        update.assert_the_next_run_finishes()
        shutil.rmtree(project.tasks)
        shutil.copytree(project.folder / "old", project.tasks)
    assert step > 20
    assert states == {("car-1", "structured-2"), ("car-1", "car-3", "structured-2"), ("car-1", "car-3")}
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT), (os.killpg, signal.SIGTERM)]
)
def test_a_signal_while_workers_write(project, send, number):
    for scenario_id in range(3, 121):
        project.add(scenario_id)
    command = [*COMMAND, *project.arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        while process.poll() is None and not list(project.tasks.glob(".*/new/*")):
            pass
        send(process.pid, number)
        errors = process.stderr.read()  # Ends only when the workers have, too.
    assert process.returncode and "Traceback" not in errors
    assert number == signal.SIGKILL or not list(project.tasks.glob(".*"))
    project.generate()
    project.generate("--check")
    assert len(os.listdir(project.tasks)) == 121


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder], capture_output=True
    ).returncode:
        pytest.skip("Only root can mount a small disk, on Linux.")
    yield folder
    subprocess.run(["umount", folder], check=True)


@pytest.mark.parametrize("free", [0, 50_000, 300_000, 600_000])
def test_a_full_disk_changes_nothing(project, small_disk, free):
    project.tasks = small_disk / "tasks"
    update = Update(project)
    (small_disk / "filler").write_bytes(bytes(shutil.disk_usage(small_disk).free - free))
    assert "No space left on device" in project.generate(status=1).stderr
    assert contents(project.tasks) == update.old_files
    (small_disk / "filler").unlink()
    update.assert_the_next_run_finishes()


def test_a_file_size_limit_changes_nothing(project):
    update = Update(project)
    done = update.run(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
    assert done.returncode == 1 and "File too large. No task was changed." in done.stderr
    assert contents(project.tasks) == update.old_files
    update.assert_the_next_run_finishes()


@pytest.mark.parametrize("folder", ["tasks", "tasks/car-1"])
def test_an_unwritable_output_is_named(project, folder):
    update = Update(project)
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
    (project.folder / folder).chmod(0o555)
    done = update.run(as_a_user)
    (project.folder / folder).chmod(0o755)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert str(project.folder / folder) in done.stderr and "Permission denied" in done.stderr
    update.assert_tasks_are_whole()
    update.assert_the_next_run_finishes()


def test_a_closed_pipe_does_not_stop_the_work(project):
    update = Update(project)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *project.arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
    assert contents(project.tasks) == update.new_files


def test_runs_at_once_take_turns(project):
    update = Update(project)
    before = stamps(project.tasks)
    command = [*COMMAND, *project.arguments]
    with locked(project.tasks, pytest.fail):
        rivals = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) for _ in range(2)]
        assert all(b"Waiting for another run" in rival.stderr.readline() for rival in rivals)
        assert stamps(project.tasks) == before
    reports = sorted(rival.communicate()[0] for rival in rivals)
    assert [rival.returncode for rival in rivals] == [0, 0]
    assert b"2 unchanged" in reports[0] and b"1 added, 1 changed, 1 removed" in reports[1]
    assert contents(project.tasks) == update.new_files


def test_runs_that_race_to_a_new_folder_leave_one_selection(project):
    rivals = [
        subprocess.Popen([*COMMAND, *project.arguments, "--category", name]) for name in ("car", "structured")
    ]
    assert sorted(rival.wait() for rival in rivals) == [0, 1]
    [name] = project.names()
    project.generate("--category", name.partition("-")[0], "--check")
