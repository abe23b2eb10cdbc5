"""The tools that users would pick instead, on the same answers. They live in an environment of their own."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.containers import setting
from benchmarks.inputs import Inputs, write
from benchmarks.paths import first_task
from benchmarks.timing import CLI, Command, Measurement, measure, run
from grader import load_scenario


def peers(inputs: Inputs) -> Iterator[Measurement]:
    tools = Path(setting("HARBOR_TASKS_PEERS"), "bin")
    yield _against_rewardkit(inputs, tools)
    yield _against_inspect(inputs, tools)


def _against_rewardkit(inputs: Inputs, tools: Path) -> Measurement:
    script, scenario, answer = first_task(inputs)
    work = write(inputs.folder / "peer-logs/artifacts/answer.json", answer).parent
    checks = ["from rewardkit import criteria"]
    for concept in load_scenario(scenario).required or ():
        pattern = rf"(?i)\b(?:{'|'.join(re.escape(form.text) for form in concept.forms)})s?\b"
        checks.append(f"criteria.file_contains_regex('answer.json', {pattern!r}, name={concept.name!r})")
    tests = write(inputs.folder / "rewardkit/checks.py", "\n".join(checks)).parent
    theirs: Command = [tools / "rewardkit", tests, "--workspace", work, "--output", tests / "reward.json"]
    return measure("`test.sh`, one answer", [script, work.parent], ("harbor-rewardkit", theirs), target=0.5)


def _against_inspect(inputs: Inputs, tools: Path) -> Measurement:
    answers, suite = inputs.answers(1000, 35), inputs.suite(35)
    scenarios = {str(number): load_scenario(suite / f"scenario_{number}") for number in range(35)}
    samples = []
    for record in map(json.loads, answers.read_text(encoding="utf-8").splitlines()):
        loaded = scenarios[record["scenario_id"]]
        forms = [form.text for concept in loaded.required or () for form in concept.forms]
        samples.append({"input": loaded.question, "target": forms or loaded.gold_text, "metadata": record})
    logs = inputs.folder / "inspect-logs"
    samples_file = write(inputs.folder / "samples.json", json.dumps(samples))
    run([tools / "python", Path(__file__).with_name("inspect_log.py"), samples_file, logs])
    options = ["--scorer", "includes", "--action", "overwrite", "--overwrite"]
    theirs: Command = [tools / "inspect", "score", next(logs.glob("*.eval")), *options]
    ours = [*CLI, "rescore", answers, "-s", suite, "-o", inputs.folder / "rows.jsonl"]
    return measure("`rescore -o`, 1,000 answers", ours, ("`inspect score`", theirs), target=0.5, turns=3)
