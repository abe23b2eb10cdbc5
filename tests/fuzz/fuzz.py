"""Fuzz with atheris, outside CI: python -m tests.fuzz.fuzz answers|trajectories -max_total_time=600"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

from harbor_tasks.examples import ANSWERS

with atheris.instrument_imports(include=["grader"]):
    import importlib
    import pkgutil

    import grader
    from grader.answers.literals import read_literal
    from grader.answers.values import to_json
    from grader.explain import explanation
    from grader.trial.logs import find_final_answer

    for module in pkgutil.walk_packages(grader.__path__, "grader."):
        importlib.import_module(module.name)

CASES = Path(__file__).parents[1] / "cases"
GOLDS = [
    '{"clarification": "Which \'pump\'?"}',
    '{"response": "Pump P-1 is not 5"}',
    '{"a": [1]}',
    "[1]",
    "2.5",
    "B",
    "x y",
]


def check_answer(data):
    text = data.decode("utf-8", "surrogateescape")
    for scenario in scenarios:
        result = grader.grade(scenario, text)
        assert 0 <= result.guarded <= result.score <= 1
        json.dumps(result.to_dict(), allow_nan=False)
        "\n".join(explanation(result)).encode()
        for concept in result.to_dict()["concepts"] or ():
            assert not concept["span"] or 0 <= concept["span"][0] < concept["span"][1] <= len(result.text)
    try:
        expected = json.loads(text)
    except (ValueError, RecursionError):
        return
    if len(text) < 200 and "NaN" not in text:  # Our reader agrees with Python's on all JSON.
        assert json.loads(json.dumps(json.loads(to_json(read_literal(text, 0)[0])))) == json.loads(
            json.dumps(expected)
        )


def check_trajectory(data):
    (folder / "agent/trajectory.json").write_bytes(data)
    for scenario in scenarios[1::2]:
        found = find_final_answer(str(folder), scenario)
        assert 0 <= grader.grade(scenario, found.text).score <= 1


def load(number, gold):
    scenario = folder / f"scenario_{number}"
    scenario.mkdir()
    (scenario / "groundtruth.txt").write_text(gold)
    (scenario / "question.txt").write_text("Is pump P-1 running hot?")
    if number == 1:
        (scenario / "groundtruth_eval.json").write_text(
            '{"required_terms": ["pump", "P-1", 5, "1,000 kW", "水"]}'
        )
    return grader.load_scenario(scenario)


def seeds(kind):
    if kind == "answers":
        # Only the examples are long enough to reach the guard's search for piles.
        lines = (CASES / "grading.jsonl").read_text().splitlines() + ANSWERS.read_text().splitlines()
        return [json.loads(line)["answer"] for line in lines]
    return [
        text
        for line in (CASES / "logs.jsonl").read_text().splitlines()
        for text in json.loads(line)["files"].values()
    ]


if __name__ == "__main__":
    kind, *options = sys.argv[1:]
    folder = Path(tempfile.mkdtemp(prefix="harbor-tasks-fuzz-"))
    scenarios = [load(number, gold) for number, gold in enumerate(GOLDS)]
    for name in ("agent", "corpus"):
        (folder / name).mkdir()
    for number, seed in enumerate(seeds(kind)):
        (folder / "corpus" / str(number)).write_text(seed)
    arguments = [sys.argv[0], str(folder / "corpus"), f"-artifact_prefix={folder}/", "-timeout=5", *options]
    atheris.Setup(arguments, {"answers": check_answer, "trajectories": check_trajectory}[kind])
    atheris.Fuzz()
