"""Inputs made from a seed, out of the example suite's scenarios and sentences."""

import json
import random
import re
import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader import Scenario, grade, load_scenario
from grader.answers.objects import MODES
from grader.answers.values import children, searchable_text
from harbor_tasks import examples

_RUNS = [f"run-{letter}" for letter in "abcde"]
_WRAPPINGS = ("{}",) * 8 + ("```json\n{}\n```", "I checked the records first.\n{}")


class Inputs:
    """Makes each input once, under `folder`. `texts` is JSON Lines whose `text` fields give the sentences."""

    def __init__(self, folder: Path, seed: int, texts: Path | None = None) -> None:
        self.folder = folder
        self.random = random.Random(seed)
        self._examples = sorted(examples.SUITE.glob("scenario_*"))
        self._scenarios = [load_scenario(path) for path in self._examples]
        said = [searchable_text(children(s.gold)[0]) for s in self._scenarios if s.mode]
        by_id = {scenario.id: scenario for scenario in self._scenarios}
        for record in map(json.loads, examples.ANSWERS.read_text(encoding="utf-8").splitlines()):
            if record["model"] == "careful":
                said.append(grade(by_id[str(record["scenario_id"])], record["answer"]).text or "")
        if texts:
            said = [json.loads(line)["text"] for line in texts.read_bytes().splitlines()]
        self._sentences = [
            sentence for text in said for sentence in re.split(r"(?<=[.?]) ", text) if sentence
        ]

    def suite(self, size: int) -> Path:
        root = self.folder / f"suite-{size}"
        if not root.exists():
            shutil.copytree(examples.SUITE / "shared", root / "shared")
            for number in range(size):
                folder = shutil.copytree(
                    self._examples[number % len(self._examples)], root / f"scenario_{number}"
                )
                with open(folder / "question.txt", "a", encoding="utf-8") as question:
                    question.write(f"Ticket {self.random.getrandbits(32)}.\n")
        return root

    def answer(self, scenario: Scenario) -> str:
        """About 500 characters, never the same twice; one in five is wrapped, one in seven in any mode."""
        gold = searchable_text(children(scenario.gold)[0]) if scenario.mode else ""
        parts = [gold] if self.random.random() < 0.6 else []
        while (length := sum(map(len, parts))) < 400:
            parts.insert(
                self.random.randint(0, len(parts)), self.random.choice(self._sentences)[: 520 - length]
            )
        text = f"{' '.join(parts)} See note {self.random.getrandbits(40)}."
        if not scenario.mode:
            return f"{text}\nAnswer: {scenario.right_answer}"
        mode = self.random.choice(MODES) if self.random.random() < 1 / 7 else scenario.mode
        return self.random.choice(_WRAPPINGS).format(json.dumps({mode: text}, ensure_ascii=False))

    def records(self, count: int, scenarios: int) -> Iterator[dict[str, Any]]:
        for _ in range(count):
            number = self.random.randrange(scenarios)
            answer = self.answer(self._scenarios[number % len(self._scenarios)])
            yield {"scenario_id": str(number), "model": self.random.choice(_RUNS), "answer": answer}

    def answers(self, count: int, scenarios: int) -> Path:
        path = self.folder / f"answers-{count}-{scenarios}.jsonl"
        if not path.exists():
            with open(path, "w", encoding="utf-8") as file:
                file.writelines(json.dumps(record) + "\n" for record in self.records(count, scenarios))
        return path

    def job(self, trials: int, scenarios: int) -> Path:
        """Copies of a real trial's result.json, each with its own answer and grade."""
        job = self.folder / f"job-{trials}"
        if job.exists():
            return job
        result = json.loads(Path(__file__).with_name("trial-result.json").read_bytes())
        loaded = {str(n): load_scenario(self.suite(scenarios) / f"scenario_{n}") for n in range(scenarios)}
        for number, record in enumerate(self.records(trials, scenarios)):
            scenario, answer = loaded[record["scenario_id"]], record["answer"]
            graded = grade(scenario, answer)
            name = f"car-{scenario.id}__{number:07}"
            result |= {
                "id": str(uuid.UUID(int=number)),
                "task_name": f"local/car-{scenario.id}",
                "trial_name": name,
            }
            result["config"]["agent"]["model_name"] = record["model"]
            rewards = {"reward": graded.score, "passed": int(graded.passed), "guarded": graded.guarded}
            result["verifier_result"] = {"rewards": rewards}
            whole = graded.to_dict() | {
                "answer": answer,
                "source": "artifacts/answer.json",
                "question": scenario.question,
            }
            write(job / name / "result.json", json.dumps(result, indent=4))
            write(job / name / "verifier/grade.json", json.dumps(whole))
            write(job / name / "artifacts/logs/artifacts/answer.json", answer)
        write(job / "result.json", json.dumps({"n_total_trials": trials}))
        return job

    def trajectory(self, megabytes: int, answer: str) -> Path:
        """Logs whose answer is in the first of many steps, so that every step is searched."""
        logs = self.folder / f"logs-{megabytes}"
        steps: list[dict[str, object]] = [{"source": "agent", "message": answer}]
        for _ in range(megabytes * 100):
            output = " ".join(self.random.choices(self._sentences, k=200))[:9500]
            message = f'{self.random.choice(self._sentences)} The tool gave {{"rows": 3}}. {output[:380]}'
            steps.append(
                {"source": "agent", "message": message, "observation": {"results": [{"content": output}]}}
            )
        write(logs / "agent/trajectory.json", json.dumps({"steps": steps}))
        return logs


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path
