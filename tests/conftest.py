"""The outside tools that tests need. This file also loads on Python 3.9 with only pytest and hypothesis."""

import multiprocessing
import os
import shutil
from contextlib import closing

import pytest

SET_UP = "`.ci/run` sets it all up on Debian 12; docs/code.md shows how to use tools of your own."


def _refuse_skip(report):
    if report.skipped and os.environ.get("HARBOR_TASKS_NO_SKIPS") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[2]}\nA skip is a failure while HARBOR_TASKS_NO_SKIPS is set."
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test is marked by the tools that it asks for, so `-m "not containers"` misses none."""
    for item in items:
        for fixture, marker in (("engine", "containers"), ("chromium", "browser")):
            if fixture in getattr(item, "fixturenames", ()):
                item.add_marker(marker)


def pytest_terminal_summary(terminalreporter):
    """Say once what is missing, and not once for each test."""
    reasons = [report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])]
    for reason in dict.fromkeys(reasons):
        terminalreporter.write_line(f"{reasons.count(reason)} x {reason}", yellow=True)


@pytest.fixture(params=["fork", "spawn"])
def start_method(request):
    """How worker processes start: on Linux, and on macOS."""
    former = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method(request.param, force=True)
    yield request.param
    multiprocessing.set_start_method(former, force=True)


@pytest.fixture(scope="session")
def chromium():
    """The path of Chromium's executable."""
    named = os.environ.get("HARBOR_TASKS_CHROMIUM")
    names = [named] if named else ["chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip("No Chromium. Install it (apt install chromium) or set HARBOR_TASKS_CHROMIUM.")


@pytest.fixture(scope="session")
def engine():
    """A client of the Docker engine."""
    import docker

    try:
        client = docker.from_env()
    except docker.errors.DockerException:
        client = None
    with closing(client or pytest.skip(f"No Docker engine answers. {SET_UP}")):
        yield client


@pytest.fixture(scope="session")
def base_image(engine):
    """The name of a local image with python3, bash and tmux."""
    name = os.environ.get("HARBOR_TASKS_IMAGE")
    if not name or not engine.images.list(name):
        pytest.skip(f"HARBOR_TASKS_IMAGE names no image that the engine has. {SET_UP}")
    return name


@pytest.fixture(scope="session")
def harbor_executable(base_image):
    path = shutil.which(os.environ.get("HARBOR_TASKS_HARBOR", "harbor"))
    return path or pytest.skip(f"HARBOR_TASKS_HARBOR names no Harbor. {SET_UP}")
