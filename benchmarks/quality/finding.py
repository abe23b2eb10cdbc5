"""How many of real models' worked solutions are paid, of the right ones and of the wrong ones."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from benchmarks.quality.data import Data
from grader import Scenario, grade, load_scenario
from grader.loading.folder import FOLDER_PREFIX, GOLD_FILE


def measure(data: Data, seed: int) -> Iterator[tuple[str, str]]:
    @cache
    def scenario_for(gold: str) -> Scenario:
        folder = data.scratch / f"{FOLDER_PREFIX}1"
        folder.mkdir(exist_ok=True)
        (folder / GOLD_FILE).write_text(gold, "utf-8")
        return load_scenario(folder)

    paid: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for row in data.rows("model-outputs.jsonl"):
        result = grade(scenario_for(row["gold"]), row["text"])
        paid[row["set"], "right" if row["correct"] else "wrong"].append(result.passed)
    for (name, label), passes in sorted(paid.items()):
        yield (
            f"{name}, {label} outputs paid",
            f"{sum(passes)} of {len(passes)} ({sum(passes) / len(passes):.1%})",
        )
