"""Reports made by the command line, opened in real Chromium."""

import pytest
from playwright.sync_api import sync_playwright

from harbor_tasks import examples
from tests.harbor_tasks.report.real_size import write_benchmark
from tests.harbor_tasks.support import cli, make_suite, write_lines

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]


def written(command, folder):
    cli(*command, "--html", folder / "report.html")
    return folder / "report.html"


@pytest.fixture(scope="package")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails if the page asks for any other address, or logs anything."""
    pages, faults = [], []

    def visit(path, fragment="", **options):
        page = browser.new_page(**options)
        pages.append(page)
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(path.as_uri() + fragment)
        return page

    visit.faults = faults
    yield visit
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def report_of(visit, tmp_path):
    def report_of(*arguments, **options):
        return visit(written(arguments, tmp_path), **options)

    return report_of


@pytest.fixture(scope="package")
def example_command():
    return "rescore", examples.ANSWERS, "-s", examples.SUITE, "--before-rule", "extracted"


@pytest.fixture(scope="package")
def example(example_command, tmp_path_factory):
    return written(example_command, tmp_path_factory.mktemp("example"))


@pytest.fixture
def suite(tmp_path):
    return make_suite(tmp_path / "suite")


@pytest.fixture(scope="package")
def large_command(tmp_path_factory):
    return *write_benchmark(tmp_path_factory.mktemp("large")), "--threshold", 0.667, "--before-threshold", 0.5


@pytest.fixture(scope="package")
def large(large_command, tmp_path_factory):
    return written(large_command, tmp_path_factory.mktemp("large"))


@pytest.fixture
def report_on(report_of, suite, tmp_path):
    def report_on(*records, options=()):
        return report_of("rescore", write_lines(tmp_path / "a.jsonl", *records), "-s", suite, *options)

    return report_on
