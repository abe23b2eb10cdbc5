"""Ten times the usual input, and answers made to be slow."""

import json
from collections.abc import Iterator
from functools import partial

from benchmarks import paths
from benchmarks.inputs import Inputs, write
from benchmarks.timing import CLI, Measurement, measure
from grader import grade, load_scenario

_GOLDS = ('{"response": "Pump P-101 has 5 faults"}', '{"a": 1}', "[1]", "27", "B", "FC220")
_UNITS = (
    *("x {", "{", "[", "(", '"', '{"', "['", '{"a":', "{}", '{"a":1} ', "[1,", "<think>", "</think>"),
    *("\n", "pump ", "no pump, ", "9", "1,000", "é", "水", "Answer:\n"),
    *("<", "<a", "<|", "[THINK]", "◁/think▷", "<|channel|>final", "</s>", "analysis", '{"a":"..."} ', "[1] "),
    *("answer: ", "the answer to ", "answer is not 1 ", "\\boxed{", "\\boxed{1}", "<answer>"),
    *("1 ", "1 or ", "1.", "Pump 1 ", "1+", "A ", "(A) ", "A-", "A. x\n", "not ", "a", "a1", " ", "*", "#"),
    *("**a", "*a ", "_a ", "`a", "$", "$ ", "$1 ", "\\$", "\\text{", "1. a\n", "1.0", "1.0 ", "a¹"),
    *("¹", "1%-", "#### 1\n", "```", "~~a", "not be ", "A (", "\\boxed{1} or ", "- [ ] ", "‑"),
)


def growth(inputs: Inputs) -> Iterator[Measurement]:
    yield from paths.rescoring(inputs, 1_000_000)
    yield from paths.generating(inputs, 10_000)
    yield measure("`check`, 10,000 scenarios", [*CLI, "check", "-s", inputs.suite(10_000)], turns=1)
    script, _, answer = paths.first_task(inputs)
    tenth = ("10 MB", [script, inputs.trajectory(10, answer)])
    yield measure(
        "`test.sh`, a 100 MB trajectory",
        [script, inputs.trajectory(100, answer)],
        tenth,
        target=11,
        turns=3,
        memory=True,
    )

    def with_forms(count: int) -> None:
        grade(load_scenario(inputs.folder / f"scenario_{count}"), answer)

    for count in (100, 1000):
        forms = [
            f"{inputs.random.choice(answer.split())} part {inputs.random.random()}" for _ in range(count)
        ]
        write(inputs.folder / f"scenario_{count}/groundtruth.txt", answer)
        write(
            inputs.folder / f"scenario_{count}/groundtruth_eval.json",
            json.dumps({"required_terms": [{"any_of": forms}]}),
        )
    yield measure(
        "Load and grade, 1,000 forms",
        partial(with_forms, 1000),
        ("100 forms", partial(with_forms, 100)),
        target=11,
        turns=21,
    )


def degenerate(inputs: Inputs) -> Iterator[Measurement]:
    """The slowest of many 500 KB answers, for each kind of gold."""
    for number, gold in enumerate(_GOLDS):
        folder = write(inputs.folder / f"golds/scenario_{number}/groundtruth.txt", gold).parent
        if number == 0:
            write(folder / "groundtruth_eval.json", '{"required_terms": ["pump", "P-101", "5"]}')
        scenario = load_scenario(folder)
        timings = []
        for unit in _UNITS:
            text = unit * (500_000 // len(unit.encode()))
            response = json.dumps({"response": text}, ensure_ascii=False)
            for answer in (text, f"B 1 [1] [1] Answer: 1 {text}x", f'{{"a":{text}}}', response):
                label = f"500 KB of `{unit!r}`, the worst for the gold `{gold}`"
                timings.append(measure(label, partial(grade, scenario, answer), turns=1))
        yield max(timings, key=lambda timing: timing.seconds)
