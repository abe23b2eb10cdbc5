import json
from pathlib import Path

import pytest

GOLD = '{"clarification": "Which pump, and over what time range?"}'
RUBRIC = {
    "required_terms": [
        {"concept": "machine", "any_of": ["pump", "blower"]},
        {"concept": "period", "any_of": ["time range", "shift"]},
    ]
}
RIGHT = '{"clarification": "Which blower, and on which shift?"}'
HALF = '{"clarification": "Which pumps?"}'
WRONG = '{"abstain": "Cannot tell."}'


def cases(name):
    lines = (Path(__file__).parents[1] / "cases" / name).read_text(encoding="utf-8").splitlines()
    return [pytest.param(case, id=case["name"]) for case in map(json.loads, lines)]


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_scenario(folder, gold=GOLD, rubric=None, question=None):
    files = {"groundtruth.txt": gold, "groundtruth_eval.json": None if rubric is None else json.dumps(rubric)}
    files["question.txt"] = question
    return write_files(folder, {name: text for name, text in files.items() if text is not None})


def trajectory(*messages, **fields):
    steps = [{"source": "agent", **(m if isinstance(m, dict) else {"message": m})} for m in messages]
    return json.dumps({"steps": steps, **fields})
