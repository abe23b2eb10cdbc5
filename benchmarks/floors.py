"""The least that a Python program could do with the same files. Run by path: it imports nothing of ours."""

import json
import os
import sys


def split_lines(source: str, target: str) -> None:
    with open(source, encoding="utf-8") as lines, open(target, "w", encoding="utf-8") as output:
        for line in lines:
            record = json.loads(line)
            record["words"] = len(record["answer"].lower().split())
            output.write(json.dumps(record) + "\n")


def parse_trials(job: str, *names: str) -> None:
    for trial in os.scandir(job):
        for name in names if trial.is_dir() else ():
            with open(f"{trial.path}/{name}", "rb") as file:
                data = file.read()
            if not name.endswith("answer.json"):
                json.loads(data)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
