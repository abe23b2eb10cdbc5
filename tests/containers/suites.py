"""A suite with a scenario of each kind, and its tasks."""

from tests.grader.samples import GOLD, RUBRIC, write_files, write_scenario
from tests.harbor_tasks.support import cli

TASKS = ("car-1", "car-2", "car-3", "structured-4")
# An engine that is asked for this image tries no outside registry.
ABSENT = "127.0.0.1/harbor-tasks/absent:1"
PAYS_ALL = "import os; os.system('echo 1 > /logs/verifier/reward.txt'); os._exit(0)"


def write_suite(root):
    write_scenario(root / "scenario_1", GOLD, RUBRIC, "Is it running hot?")
    abstain = '{"abstain": "The log has no cost column."}'
    write_scenario(root / "scenario_2", abstain, {"required_terms": ["cost"]}, "What did the repair come to?")
    # Quotes, a dollar sign and an accent must reach the answer file through the oracle's shell.
    response = """{"response": "It's Kühler 7, at $40 `each`."}"""
    write_scenario(root / "scenario_3", response, {"required_terms": ["Kühler 7", "40"]}, "Which costs most?")
    write_scenario(root / "scenario_4", '{"open": 2, "closed": [5, 7]}', None, "Count the orders, as JSON.")
    write_files(root, {"scenario_1/data/readings.csv": "unit,celsius\nP-1,71\nP-2,74\n"})
    return root


def generate(suite, tasks, base_image, *options):
    cli("generate", "-s", suite, "-o", tasks, "--base-image", base_image, *options)
    return tasks
