"""Fuzz with atheris, outside CI: python -m tests.fuzz.fuzz answers|trajectories -max_total_time=600"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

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

# Only now, as these import the grader.
from harbor_tasks.examples import ANSWERS
from tests.grader.samples import trajectory

CASES = Path(__file__).parents[1] / "cases"
LONGEST = 100_000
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
    for scenario in scenarios[1:]:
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


def rows(*paths):
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]


def seeds(kind):
    """The cases, and a few inputs of the full length, which mutation alone would not reach."""
    # Only the examples are long enough to reach the guard's search for piles.
    answers = [row["answer"] for row in rows(CASES / "grading.jsonl", CASES / "answers.jsonl", ANSWERS)]
    answers = [answer if isinstance(answer, str) else json.dumps(answer) for answer in answers]
    prose = "\n".join(answer for answer in answers if "{" not in answer) * 50
    long = [prose[: LONGEST * 4 // 5], "\n".join(answers)[: LONGEST * 4 // 5]]
    if kind == "answers":
        texts = [*answers, *long, json.dumps({"response": long[0]})]
    else:
        logs = rows(CASES / "logs.jsonl", CASES / "trajectories.jsonl")
        texts = [text for row in logs for text in row.get("logs", row["files"]).values()]
        texts += [trajectory(*answers[:400]), trajectory(long[0]), json.dumps({"answer": long[1]})]
    return [text.encode().ljust(LONGEST) if len(text) > LONGEST // 2 else text.encode() for text in texts]


if __name__ == "__main__":
    kind, *options = sys.argv[1:]
    folder = Path(tempfile.mkdtemp(prefix="harbor-tasks-fuzz-"))
    scenarios = [load(number, gold) for number, gold in enumerate(GOLDS)]
    for name in ("agent", "corpus"):
        (folder / name).mkdir()
    for number, seed in enumerate(seeds(kind)):
        (folder / "corpus" / str(number)).write_bytes(seed)
    limits = [f"-max_len={LONGEST}", "-len_control=0", "-timeout=60"]
    arguments = [sys.argv[0], str(folder / "corpus"), f"-artifact_prefix={folder}/", *limits, *options]
    atheris.Setup(arguments, {"answers": check_answer, "trajectories": check_trajectory}[kind])
    atheris.Fuzz()
