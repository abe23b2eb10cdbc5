"""Every feature that needs no Docker, through the command line and the Python API, small and large."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import harbor_tasks
from benchmarks.inputs import Inputs, write
from benchmarks.timing import CLI, Command, Measurement, measure
from grader import grade, load_scenario
from harbor_tasks.sheets import Columns, read_sheet, write_sheet
from task_generator import generate
from task_generator.suite.withheld import VERDICTS_FILE

FLOORS: Command = [sys.executable, Path(__file__).with_name("floors.py")]
_SCENARIOS = 200


def first_task(inputs: Inputs) -> tuple[Path, Path, str]:
    """A task's test.sh, its scenario, and an answer in the right mode."""
    generate(inputs.suite(35), inputs.folder / "tasks")
    scenario = inputs.suite(35) / "scenario_0"
    loaded = load_scenario(scenario)
    answers = (inputs.answer(loaded) for _ in range(100))
    answer = next(text for text in answers if text.startswith(f'{{"{loaded.mode}'))
    return inputs.folder / "tasks/car-0/tests/test.sh", scenario, answer


def one_answer(inputs: Inputs) -> Iterator[Measurement]:
    script, scenario, answer = first_task(inputs)
    file = write(inputs.folder / "logs/artifacts/answer.json", answer)
    bare = ("`python3 -I -S -c 'import json,re'`", ["python3", "-I", "-S", "-c", "import json,re"])
    yield measure(
        "`test.sh`, an answer file", [script, file.parents[1]], bare, target=3, turns=60, memory=True
    )
    steps = {"steps": [{"source": "agent", "message": f"Here it is: {answer}"}]}
    logs = write(inputs.folder / "spoken/agent/trajectory.json", json.dumps(steps)).parents[1]
    yield measure("`test.sh`, prose in a trajectory", [script, logs], bare, target=3, turns=60)
    click = ("`python -c 'import click'`", [sys.executable, "-c", "import click"])
    yield measure("`--help`", [*CLI, "--help"], click, target=1.8, turns=40)
    yield measure("`grade`", [*CLI, "grade", scenario, file], click, target=1.8, turns=40)
    yield measure("API: `load_scenario`", partial(load_scenario, scenario), turns=500)
    yield measure("API: `grade`", partial(grade, load_scenario(scenario), answer), turns=5000)


def rescoring(inputs: Inputs, count: int = 100_000) -> Iterator[Measurement]:
    answers, rows = inputs.answers(count, _SCENARIOS), inputs.folder / "rows.jsonl"
    command = [*CLI, "rescore", answers, "-s", inputs.suite(_SCENARIOS), "-o", rows]
    loop: Command = [*FLOORS, "split_lines", answers, inputs.folder / "floor.jsonl"]
    floor = ("Parse, split and write each line", loop)
    turns = 5 if count <= 100_000 else 1
    yield measure(f"`rescore -o`, {count:,} answers", command, floor, target=3.5, turns=turns, memory=True)


def generating(inputs: Inputs, count: int = 1000) -> Iterator[Measurement]:
    tasks, copy = inputs.folder / "many-tasks", inputs.folder / "many-tasks-copy"
    command = [*CLI, "generate", "-s", inputs.suite(count), "-o", tasks]
    copying: Command = ["cp", "-r", tasks, copy]
    floor = ("`cp -r` of the tasks", copying)
    trash = inputs.folder / "trash"
    trash.mkdir()

    def clear(*folders: Path) -> None:
        # Set aside, not deleted: ext4 is several times slower at making files just after many were deleted.
        for folder in filter(Path.exists, folders):
            folder.rename(trash / str(len(os.listdir(trash))))
        os.sync()

    turns = 3 if count <= 1000 else 1
    fresh = partial(clear, tasks, copy)
    yield measure(f"`generate`, {count:,} scenarios", command, floor, target=1.3, turns=turns, before=fresh)
    again = partial(clear, copy)
    yield measure("`generate` again, nothing changed", command, floor, target=0.8, turns=3, before=again)
    yield measure("API: `generate` again", partial(generate, inputs.suite(count), tasks), turns=turns)
    fresh()
    shutil.rmtree(trash)


def jobs(inputs: Inputs) -> Iterator[Measurement]:
    job, suite = inputs.job(10_000, _SCENARIOS), inputs.suite(_SCENARIOS)
    files: Command = [*FLOORS, "parse_trials", job, "result.json", "verifier/grade.json"]
    floor = ("Read and parse their files", files)
    yield measure("`inspect`, 10,000 trials", [*CLI, "inspect", job], floor, target=1.5, memory=True)
    floor = (floor[0], [*files, "artifacts/logs/artifacts/answer.json"])
    yield measure(
        "`rescore`, 10,000 trials", [*CLI, "rescore", job, "-s", suite], floor, target=1.5, memory=True
    )
    yield measure("API: `inspect`, 10,000 trials", partial(harbor_tasks.inspect, job), turns=3)
    yield measure("`inspect`, 100 trials", [*CLI, "inspect", inputs.job(100, _SCENARIOS)])


def _rows(answers: str | Path, suite: str | Path) -> None:
    harbor_tasks.rescore(answers, suite).rows()


def _rewards(inputs: Inputs, count: int) -> Measurement:
    records = list(inputs.records(count, _SCENARIOS))
    completions, ids = ([record[field] for record in records] for field in ("answer", "scenario_id"))
    reward = harbor_tasks.reward_function(inputs.suite(_SCENARIOS))
    return measure(f"API: `reward_function`, {count:,} answers", partial(reward, completions, ids), turns=3)


def others(inputs: Inputs) -> Iterator[Measurement]:
    yield measure(
        "`demo`",
        [*CLI, "demo", "-o", inputs.folder / "demo"],
        turns=3,
        before=partial(shutil.rmtree, inputs.folder / "demo", ignore_errors=True),
    )
    for count in (35, 1000):
        yield measure(f"`check`, {count:,} scenarios", [*CLI, "check", "-s", inputs.suite(count)])
        yield measure(
            f"API: `prompts`, {count:,} scenarios",
            partial(harbor_tasks.prompts, inputs.suite(count)),
            turns=3,
        )
        yield from _sheets(inputs, count)
    yield measure(
        "`generate` again, 35 scenarios",
        [*CLI, "generate", "-s", inputs.suite(35), "-o", inputs.folder / "tasks"],
    )
    for count in (1000, 10_000):
        source: Command = [inputs.answers(count, _SCENARIOS), "-s", inputs.suite(_SCENARIOS)]
        yield measure(f"`rescore`, {count:,} answers", [*CLI, "rescore", *source])
        report = [*CLI, "rescore", *source, "--html", inputs.folder / "report.html"]
        yield measure(f"`rescore --html`, {count:,} answers", report, turns=3, memory=True)
        yield measure(
            f"API: `rescore` and its rows, {count:,} answers", partial(_rows, *source[::2]), turns=3
        )
        yield _rewards(inputs, count)
        yield measure(f"`suggest`, {count:,} answers", [*CLI, "suggest", *source], turns=3, memory=True)


def reviewing(inputs: Inputs) -> Iterator[Measurement]:
    suite = shutil.copytree(inputs.suite(_SCENARIOS), inputs.folder / "judged-suite")
    store, sheet, filled = suite / VERDICTS_FILE, inputs.folder / "sample.csv", inputs.folder / "filled.csv"

    def forget() -> None:
        for path in store, sheet:
            path.unlink(missing_ok=True)

    for count in (1000, 100_000):
        source: Command = [inputs.answers(count, _SCENARIOS), "-s", suite]
        export = [*CLI, "review", *source, "--sample", "100", "--export", sheet]
        yield measure(f"`review --export`, {count:,} answers", export, turns=3, memory=True, before=forget)
        ids = [row.cells for row in read_sheet(sheet, Columns(["answer_id", "draw"]))]
        write_sheet(
            filled, ["answer_id", "draw", "correct"], [[row["answer_id"], row["draw"], "yes"] for row in ids]
        )
        importing: Command = [*CLI, "review", "-s", suite, "--import", filled]
        exported = partial(store.write_bytes, store.read_bytes())
        yield measure(f"`review --import`, {len(ids)} verdicts", importing, turns=3, before=exported)
        without = ("With no verdicts", [*CLI, "rescore", source[0], "-s", inputs.suite(_SCENARIOS)])
        yield measure(
            f"`rescore` with verdicts, {count:,} answers", [*CLI, "rescore", *source], without, turns=3
        )


def _sheets(inputs: Inputs, count: int) -> Iterator[Measurement]:
    sheet, imported = inputs.folder / "suite.xlsx", inputs.folder / "imported"
    export: Command = [*CLI, "export", "-s", inputs.suite(count), "-o", sheet]
    yield measure(f"`export` to .xlsx, {count:,} scenarios", export, turns=3)
    yield measure(
        f"`import` from .xlsx, {count:,} scenarios",
        [*CLI, "import", sheet, "-s", imported],
        turns=3,
        before=partial(shutil.rmtree, imported, ignore_errors=True),
    )
