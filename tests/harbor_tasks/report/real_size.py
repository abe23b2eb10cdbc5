"""A suite and answers of a real benchmark's size: 150 scenarios, 12 runs with long names, 9,000 answers."""

import json
from random import Random

from tests.grader.samples import write_scenario
from tests.harbor_tasks.support import record, write_lines

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 420, "height": 800}
A4_INSIDE_MARGINS = {"width": 718, "height": 1030}
RUNS = [
    "openrouter/meta-llama/llama-4-maverick-17b-128e-instruct",
    "openrouter/meta-llama/llama-4-maverick-17b-128e-instruct-fp8",
    "openrouter/meta-llama/llama-4-scout-17b-16e-instruct",
    "together_ai/meta-llama/llama-4-maverick-17b-128e-instruct",
    "openrouter/meta-llama/llama-3.3-70b-instruct",
    "openrouter/meta-llama/llama-3.1-70b-instruct",
    "openrouter/mistralai/mistral-small-3.2-24b-instruct-2506",
    "openrouter/mistralai/mistral-small-3.1-24b-instruct-2503",
    "openrouter/qwen/qwen3-235b-a22b-thinking-2507",
    "openrouter/qwen/qwen3-235b-a22b-instruct-2507",
    "watsonx/ibm/granite-3-3-8b-instruct (reasoning_effort=high)",
    "watsonx/ibm/granite-3-3-8b-instruct (reasoning_effort=low)",
]
SCENARIOS, ATTEMPTS = 150, 5
MODES = ("response", "clarification", "abstain")
CATEGORIES = ("diagnosis", "work-orders", "sensors", "forecasting")
RUBRIC = {
    "required_terms": [
        {"concept": "machine", "any_of": ["pump", "blower"]},
        {"concept": "period", "any_of": ["time range", "shift"]},
        {"concept": "reading", "any_of": ["vibration"]},
    ]
}
# For each concept: words that cover it, and words that do not.
WORDINGS = [
    ("The pump is in the register.", "The unit is in the register."),
    ("The log names one shift.", "The log doesn’t give the time-ranging."),
    ("Its vibration was measured.", "It was looked at."),
]


def asks(text):
    return json.dumps({"clarification": text})


def write_benchmark(folder):
    """Return the arguments of `rescore`. Later runs and later scenarios score lower."""
    random, records = Random(0), []
    for number in range(1, SCENARIOS + 1):
        mode, category = MODES[number % 3], CATEGORIES[number % 4]
        gold = json.dumps({mode: " ".join(right for right, _ in WORDINGS)})
        question = f"Has the bearing of P-{100 + number} been running rough since it was last serviced?"
        write_scenario(folder / f"suite/scenario_{number}", gold, RUBRIC, question)
        for rank, run in enumerate(RUNS):
            skill = 0.97 - 0.04 * rank - 0.002 * number
            for _ in range(ATTEMPTS):
                text = " ".join(wording[random.random() > skill] for wording in WORDINGS)
                chosen = mode if random.random() < skill + 0.2 else random.choice(MODES)
                records.append(record(number, json.dumps({chosen: text}), run, category=category))
    return "rescore", write_lines(folder / "answers.jsonl", *records), "-s", folder / "suite"
